// Opens a move's form, keeps it in step with what is picked, and proposes it to the GM.

import { onTap, post, request } from "./requests.js";

const formContainer = document.getElementById("move");
let unconfirmed = null;

function currentForm() {
  return formContainer?.querySelector("form");
}

// Hides the icons that the chosen Matrix action cannot target.
function filterIcons(form, action) {
  const kinds = action.dataset.kinds.split(" ");
  for (const icon of form.querySelectorAll("[name=target]")) {
    icon.disabled = icon.parentElement.hidden = !kinds.includes(icon.dataset.kinds);
  }
  const targets = form.querySelector(".targets");
  if (targets) {
    targets.hidden = !action.dataset.kinds;
  }
}

// Shows the options of what is picked, and lets it take one target or several.
function syncForm(form) {
  const picked = form.querySelector(".choices :checked");
  for (const options of form.querySelectorAll("[data-for]")) {
    options.hidden = options.disabled = options.dataset.for !== picked.value;
  }
  // The modes of all weapons share a name, so only one of them can be checked.
  const modes = [...form.querySelectorAll("[data-for] [type=radio]:enabled")];
  if (modes.length && !modes.some((mode) => mode.checked)) {
    modes[0].checked = true;
  }
  const many = form.querySelector("[data-many]:checked:enabled");
  for (const target of form.querySelectorAll("[name=targets]")) {
    target.type = many ? "checkbox" : "radio";
  }
  if (picked?.name === "action") {
    filterIcons(form, picked);
  }
  form.classList.toggle("helpful", Boolean(picked?.closest(".ours")));
}

function commandOf(form) {
  const command = { do: form.dataset.do };
  for (const input of form.querySelectorAll("input:enabled")) {
    const [name, key] = input.name.split(".");
    if (key) {
      command[name] = { ...command[name], [key]: input.valueAsNumber };
    } else if (input.type === "number") {
      command[name] = input.valueAsNumber;
    } else if (input.type === "text") {
      command[name] = input.value;
    } else if (input.checked && name === "targets") {
      command.targets = [...(command.targets ?? []), { id: input.value }];
    } else if (input.checked && input.value) {
      command[name] = input.type === "checkbox" || input.value;
    }
  }
  return command;
}

// Sends a move to the GM. It keeps its id until it is accepted, so that a retry counts once.
async function propose(command) {
  if (JSON.stringify(command) !== JSON.stringify(unconfirmed?.command)) {
    unconfirmed = { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), command };
  }
  if ((await post("propose", unconfirmed)) !== null) {
    unconfirmed = null;
    closeForm();
  }
}

function closeForm() {
  formContainer.replaceChildren();
  document.getElementById("moves").hidden = false;
  scrollTo(0, 0);
}

async function showForm(move) {
  const html = await request(`moves/${move}`);
  if (html !== null) {
    formContainer.innerHTML = html;
    document.getElementById("moves").hidden = true;
    syncForm(currentForm());
    currentForm().querySelector("[name=text]")?.focus();
  }
}

// Reloads the open form's targets and keeps its ticks, or closes it if its move is gone.
export async function refreshOpenForm() {
  const form = currentForm();
  if (form && !document.querySelector(`[data-form=${form.dataset.do}]`)) {
    closeForm();
    return;
  }
  const targets = form?.querySelector(".targets");
  const html = targets && (await request(`moves/${form.dataset.do}`));
  const fresh = html && document.createRange().createContextualFragment(html);
  if (!fresh?.querySelector(".targets") || form !== currentForm()) {
    return;
  }
  const ticked = [...targets.querySelectorAll(":checked")].map((target) => target.value);
  targets.replaceChildren(...fresh.querySelector(".targets").children);
  syncForm(form);
  for (const target of targets.querySelectorAll("input")) {
    target.checked = ticked.includes(target.value);
  }
}

export function proposeOnTap() {
  onTap("[data-form]", (button) => showForm(button.dataset.form));
  onTap("[data-move]", (button) => propose({ do: button.dataset.move }));
  onTap("[data-close]", closeForm);
  onTap("[data-withdraw]", (button) => post("withdraw", { id: button.dataset.withdraw }));
  onTap("[data-step]", (button) => {
    button.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
  });
  formContainer.addEventListener("change", ({ target }) => {
    syncForm(currentForm());
    if (target.closest(".choices")) {
      currentForm().querySelector(".targets")?.scrollIntoView({ block: "center" });
    }
  });
  formContainer.addEventListener("submit", (event) => {
    event.preventDefault();
    propose(commandOf(currentForm()));
  });
}
