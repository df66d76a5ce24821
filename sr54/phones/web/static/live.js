// Keeps the page's parts up to date from the event stream, and says when it cannot.

import { fetchInTime, urlOf } from "./requests.js";
import { setServerTime } from "./timer.js";

const SILENCE_MS = 15000; // three of the server's beats
const RETRY_MS = 1500;
const CONNECTING_MS = 2000;

const shown = new Map();
let versionShown = document.body.dataset.version; // until the first update
let stream = null;
let timer = 0;
let staleTimer = 0;
let afterUpdate = () => {};

function setStale(stale) {
  clearTimeout(staleTimer);
  document.getElementById("stale").hidden = !stale;
  document.body.classList.toggle("stale", stale);
}

function closeStream() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function restartTimer(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function replaceKeepingFolds(part, html) {
  const unfolded = [...part.querySelectorAll("details[id][open]")].map((fold) => fold.id);
  part.innerHTML = html;
  for (const fold of part.querySelectorAll("details[id]")) {
    fold.open = unfolded.includes(fold.id);
  }
}

// Replaces the parts that have changed. The others keep their focus.
function updateParts(event) {
  setStale(false);
  restartTimer(SILENCE_MS, retry);
  const changed = [];
  const { now, ...parts } = JSON.parse(event.data);
  versionShown = "";
  if (now) {
    setServerTime(now);
  }
  for (const [id, html] of Object.entries(parts)) {
    const part = document.getElementById(id);
    if (part && shown.get(id) !== html) {
      replaceKeepingFolds(part, html);
      shown.set(id, html);
      changed.push(id);
    }
  }
  afterUpdate(changed);
}

// Reloads the page if its link no longer works. A failed stream does not say why it failed.
async function reloadIfLinkIsDead() {
  const reply = await fetchInTime(`${location.pathname}/state`, {}, RETRY_MS).catch(() => null);
  if (reply?.status === 404 && reply.headers.get("content-type") === "application/json") {
    location.reload();
  }
}

function retry() {
  closeStream();
  setStale(true);
  restartTimer(RETRY_MS, connect);
  reloadIfLinkIsDead();
}

function connect() {
  closeStream();
  // A browser has six connections, and hidden tabs must not use them up.
  if (document.hidden) {
    return;
  }
  clearTimeout(staleTimer);
  staleTimer = setTimeout(() => setStale(true), CONNECTING_MS);
  restartTimer(SILENCE_MS, retry);
  stream = new EventSource(urlOf("events", { html: versionShown }));
  stream.onmessage = updateParts;
  stream.onerror = retry;
}

// Starts a stream that begins with the whole page, for when another character is played.
export function reconnect() {
  versionShown = "";
  connect();
}

// Keeps the page up to date, and calls `listener` with the ids of the parts that change.
// An iPhone's stream dies silently while it sleeps, so each waking starts a new one.
export function startLiveUpdates(listener) {
  afterUpdate = listener;
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", retry);
  addEventListener("pagehide", closeStream);
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
