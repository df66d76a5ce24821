// Builds a turn from one or several moves, shows its pool, and proposes it to the GM.

import { carryOver, moveOf, syncForm } from "./forms.js";
import { closeForm, openForm, place } from "./places.js";
import { onTap, post, request, send, showToast } from "./requests.js";
import { randomId } from "./storage.js";

const byId = (id) => document.getElementById(id);

let added = []; // the moves that were set aside with "Add more"
let endsTheTurn = null; // as it was ticked then
let formHtml = "";
let unconfirmed = null;
let latestPreview = 0;

function currentForm() {
  return byId("move-form");
}

export function isBuildingATurn() {
  return Boolean(place().form || added.length);
}

// Returns the turn as it stands: the moves set aside, the open form's, and its ticked extras.
function turnSoFar() {
  const form = currentForm();
  const extras = [...byId("extras").querySelectorAll(":checked")];
  return [...added, ...(form ? [moveOf(form)] : []), ...extras.map((one) => JSON.parse(one.value))];
}

function asRequest([command, ...then]) {
  const isRepeated = (move) => move.do === "step_in" && added.some((one) => one.do === move.do);
  return { command, then: then.filter((move) => added.includes(move) || !isRepeated(move)) };
}

// Shows the turn in words with its pool, or why it is not possible. Resolves to whether it is.
async function preview() {
  const [parts, number] = [turnSoFar(), ++latestPreview];
  byId("turn").hidden = !parts.length;
  const reply = parts.length && (await send("preview", asRequest(parts)));
  if (reply && number === latestPreview) {
    const replaces = byId("preview-replaces");
    byId("preview").classList.toggle("caution", !reply.parts);
    byId("preview-dice").textContent = reply.dice ?? "";
    byId("preview-parts").textContent = reply.parts?.join(" · ") ?? reply.message;
    byId("preview-why").textContent = reply.why ?? "";
    replaces.textContent = reply.replaces ? `${replaces.dataset.text} ${reply.replaces}` : "";
  }
  return Boolean(reply?.parts);
}

export function clearTurn() {
  [added, endsTheTurn] = [[], null];
  closeForm();
  preview();
}

// Sends a turn to the GM. It keeps its id until it is accepted, so that a retry counts once.
async function propose(parts) {
  const turn = asRequest(parts);
  if (JSON.stringify(turn) !== JSON.stringify(unconfirmed?.turn)) {
    unconfirmed = { id: randomId(), turn };
  }
  if ((await post("propose", { id: unconfirmed.id, ...turn })) !== null) {
    unconfirmed = null;
    clearTurn();
  }
}

async function addMore() {
  const move = moveOf(currentForm());
  if (!(await preview())) {
    showToast(byId("preview-parts").textContent);
  } else if (currentForm()) {
    endsTheTurn = byId("extras").querySelector("[name=next]")?.checked;
    added.push(move);
    currentForm().remove();
    closeForm();
  }
}

function putForm(html) {
  const fresh = document.createRange().createContextualFragment(html);
  const [old, form, extras] = [currentForm(), ...fresh.children];
  const focused = old?.contains(document.activeElement) && document.activeElement.name;
  for (const extra of extras.querySelectorAll("input")) {
    const before = byId("extras").querySelector(`[name=${extra.name}]`)?.checked;
    extra.checked = before ?? (extra.checked || (extra.name === "next" && Boolean(endsTheTurn)));
  }
  byId("move").replaceChildren(form);
  byId("extras").replaceChildren(extras);
  if (old) {
    carryOver(old, form);
  }
  syncForm(form);
  form.querySelector(focused ? `[type=text][name="${focused}"]` : ".lead [type=text]")?.focus();
}

// Loads a move's form, or loads it again if the fight has changed. With no move, it removes it.
export async function loadForm(move) {
  const isOffered = document.querySelector(`[data-form=${move}]`);
  const html = move && isOffered && (await request(`moves/${move}`));
  if (move !== place().form) {
    return;
  }
  if (!move) {
    byId("move").replaceChildren();
    byId("extras").replaceChildren();
  } else if (!isOffered || !(html || currentForm())) {
    closeForm();
  } else if (html && (html !== formHtml || !currentForm())) {
    formHtml = html;
    putForm(html);
  }
  preview();
}

export function proposeOnTap() {
  onTap("[data-form]", (button) => openForm(button.dataset.form));
  onTap("[data-parts]", (button) => propose([...added, ...JSON.parse(button.dataset.parts)]));
  onTap("[data-propose]", () => propose(turnSoFar()));
  onTap("[data-add]", addMore);
  onTap("[data-back]", closeForm);
  onTap("[data-clear]", clearTurn);
  onTap("[data-withdraw]", (button) => post("withdraw", { id: button.dataset.withdraw }));
  onTap("[data-dismiss]", (button) => button.closest(".proposal").remove());
  onTap("[data-step]", (button) => {
    button.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
    preview();
  });
  byId("extras").addEventListener("change", preview);
  byId("move").addEventListener("input", () => {
    syncForm(currentForm());
    preview();
  });
  byId("move").addEventListener("submit", (event) => {
    event.preventDefault();
    propose(turnSoFar());
  });
}
