// The page on which a player writes their sheet. What is typed is kept until the GM accepts it.

import { fetchInTime, LINK, playAs, post, send, showToast, urlOf } from "./requests.js";
import { randomId, recall, remember, SEAT, TABLE } from "./storage.js";

const ASK_AGAIN_MS = 1500;
const DRAFT = `sr54-draft-${document.body.dataset.person}`;
const byId = (id) => document.getElementById(id);
const form = byId("sheet-form");
const isSeated = Boolean(document.body.dataset.person);

// `start` is what the form is filled in from, and `fields` what was typed over that.
// `sent` is the fields as they were sent under `id`, until the GM has answered.
const blankDraft = () => ({ id: randomId(), start: {}, fields: {}, sent: null });
let draft = JSON.parse(recall(DRAFT) || "null") ?? blankDraft();

function keep(changes) {
  draft = { ...draft, ...changes };
  remember(DRAFT, JSON.stringify(draft));
}

function fill(values) {
  for (const [name, value] of Object.entries(values)) {
    const control = form.elements.namedItem(name);
    if (control?.type === "checkbox") {
      control.checked = Boolean(value);
    } else if (control) {
      control.value = value;
    } else {
      delete draft.fields[name];
    }
  }
}

// Shows the form for a start. Resolves to whether the tracker took that start.
async function loadForm(start) {
  const html = await post("sheet/form", start);
  if (html !== null) {
    form.innerHTML = html;
    for (const area of form.querySelectorAll("textarea")) {
      area.value = JSON.parse(area.dataset.text);
    }
  }
  return html !== null;
}

async function startFrom(start) {
  const isWanted = !Object.keys(draft.fields).length || confirm(form.dataset.confirm);
  if (isWanted && (await loadForm(start))) {
    keep({ start, fields: {} });
    showState(draft.sent ? "waiting" : "");
  }
  showStart();
}

function showStart() {
  byId("file").value = "";
  if (byId("stock")) {
    byId("stock").value = draft.start.stock ?? "";
  }
}

async function upload({ target }) {
  const [file] = target.files;
  if (file?.size > Number(target.dataset.most)) {
    showToast(target.dataset.tooBig);
    showStart();
  } else if (file) {
    startFrom({ file: await file.text(), file_name: file.name });
  }
}

function noteTyping({ target }) {
  const value = target.type === "checkbox" && !target.checked ? "" : target.value;
  const fills = JSON.parse(target.selectedOptions?.[0].dataset.fills ?? "{}");
  fill(fills);
  target.removeAttribute("aria-invalid");
  target.parentElement.querySelector(".error")?.replaceChildren();
  keep({ fields: { ...draft.fields, ...fills, [target.name]: value } });
}

// Puts each message beside its field, and goes to the first.
function showErrors(errors) {
  for (const place of form.querySelectorAll(".error")) {
    const control = place.previousElementSibling;
    place.textContent = errors[control.name] ?? "";
    control.setAttribute("aria-invalid", control.name in errors);
    control.closest("details").open ||= control.name in errors;
  }
  const first = form.querySelector("[aria-invalid=true]");
  first?.focus();
  first?.scrollIntoView({ block: "center" });
}

function showState(state) {
  for (const message of document.querySelectorAll("[data-state]")) {
    message.hidden = message.dataset.state !== state;
  }
}

async function sendSheet() {
  const { id, start, fields } = draft;
  const reply = await send("sheet", { id, ...start, fields });
  showToast(reply ? (reply.message ?? "") : byId("toast").dataset.unsent);
  showErrors(reply?.errors ?? {});
  if (reply && !reply.message) {
    keep({ sent: fields });
    showState("waiting");
  }
}

function goToSeat(link) {
  remember(TABLE, LINK);
  location.replace(`../../s/${remember(SEAT, link.split("/").pop())}`);
}

// Drops what the GM has accepted from the draft, and keeps what was typed since it was sent.
function dropAccepted() {
  const typedSince = Object.entries(draft.fields).filter(([name, text]) => draft.sent[name] !== text);
  keep({ ...blankDraft(), fields: isSeated ? Object.fromEntries(typedSince) : {} });
}

// Asks what became of the sheet that was sent. Resolves to whether it has just been accepted.
async function followSentSheet() {
  const asking = draft.sent && fetchInTime(urlOf("sheet/state", { id: draft.id }));
  const reply = await asking?.then((answer) => answer.ok && answer.json()).catch(() => null);
  if (!reply) {
    return false;
  }
  showState(reply.state);
  if (reply.state === "accepted") {
    dropAccepted();
  } else if (reply.state !== "waiting" && reply.state !== "opened") {
    keep({ sent: null });
  }
  if (reply.link) {
    goToSeat(reply.link);
  }
  return reply.state === "accepted";
}

async function showDraft() {
  if (await loadForm(draft.start)) {
    fill(draft.fields);
  }
  showStart();
}

// Keeps the seat counted as present, and says when the table needs this player.
async function watchTheTable() {
  const reply = await fetchInTime(urlOf("state")).catch(() => null);
  const state = reply?.ok && (await reply.json().catch(() => null));
  const isAsked = state && state.asked.some((question) => question.hits == null);
  byId("called").hidden = !(isAsked || (state && state.turn && state.turn === state.you.id));
}

async function watchForAnswer() {
  if (await followSentSheet()) {
    if (isSeated && !Object.keys(draft.fields).length) {
      location.assign(LINK);
    }
    await showDraft();
  }
  if (isSeated) {
    await watchTheTable();
  }
  setTimeout(watchForAnswer, ASK_AGAIN_MS);
}

playAs(new URLSearchParams(location.search).get("as") ?? "");
form.addEventListener("input", noteTyping);
form.addEventListener("submit", (event) => event.preventDefault());
byId("stock")?.addEventListener("change", ({ target }) => startFrom({ stock: target.value }));
byId("file").addEventListener("change", upload);
byId("discard").addEventListener("click", () => startFrom({}));
byId("send").addEventListener("click", sendSheet);
for (const id of ["leave", "called"]) {
  byId(id).addEventListener("click", () => location.assign(LINK));
}
document.body.classList.remove("loading");
showDraft().then(() => {
  // A start that was chosen before the draft was shown would be lost.
  for (const control of document.querySelectorAll("#start :disabled")) {
    control.disabled = false;
  }
  watchForAnswer();
});
