// Reads a move's form, and keeps it in step with what is picked. It knows no move in particular.

// Shows only what goes with the first field's choice, and lets the move take one target or several.
export function syncForm(form) {
  const lead = form.querySelector(".lead select");
  for (const part of form.querySelectorAll("[data-only]")) {
    part.hidden = !part.dataset.only.split(" ").includes(String(lead.selectedIndex));
  }
  for (const targets of form.querySelectorAll(".targets:not([data-only])")) {
    targets.hidden = !targets.querySelector("label:not([hidden])");
  }
  for (const control of form.querySelectorAll("input, select")) {
    control.disabled = Boolean(control.closest("[hidden]"));
  }
  for (const select of form.querySelectorAll("select")) {
    select.nextElementSibling.textContent = select.selectedOptions[0].dataset.detail;
  }
  const takesMany = picked(form).some((choice) => "many" in choice.dataset);
  for (const target of form.querySelectorAll(".targets input")) {
    target.type = takesMany ? "checkbox" : "radio";
  }
  form.classList.toggle("helpful", Boolean(lead && "ours" in lead.selectedOptions[0].dataset));
}

// Returns the ticked inputs and the selected options that are on show.
function picked(form) {
  return [...form.querySelectorAll("input:checked:enabled, select:enabled :checked")];
}

function typed(form) {
  return [...form.querySelectorAll("[type=number]:enabled, [type=text]:enabled")];
}

// Returns the move that a form stands for. Lists that several choices give are joined.
export function moveOf(form) {
  const move = { do: form.dataset.do };
  for (const choice of picked(form)) {
    for (const [name, value] of Object.entries(JSON.parse(choice.value))) {
      move[name] = Array.isArray(value) ? [...(move[name] ?? []), ...value] : value;
    }
  }
  for (const input of typed(form)) {
    const [name, key] = input.name.split(".");
    const value = input.type === "number" ? input.valueAsNumber || 0 : input.value;
    move[name] = key ? { ...move[name], [key]: value } : value;
  }
  return move;
}

function keyOf(choice) {
  return `${choice.closest("fieldset").dataset.label} ${choice.value}`;
}

// Gives a fresh form all that was picked and typed in an older one, as far as it still has it.
export function carryOver(old, fresh) {
  const wasPicked = picked(old).map(keyOf);
  for (const option of fresh.querySelectorAll("option")) {
    option.selected ||= wasPicked.includes(keyOf(option));
  }
  syncForm(fresh);
  for (const input of fresh.querySelectorAll("[type=radio], [type=checkbox]")) {
    input.checked = wasPicked.includes(keyOf(input));
  }
  for (const input of typed(old)) {
    for (const same of typed(fresh).filter((other) => other.name === input.name)) {
      same.value = input.value;
    }
  }
}
