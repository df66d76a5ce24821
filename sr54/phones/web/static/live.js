// Keeps the page's parts up to date from the event stream, and says when it cannot.

const SILENCE_MS = 15000; // three of the server's beats
const RETRY_MS = 1500;
const CONNECTING_MS = 2000;

const shown = new Map();
let stream = null;
let timer = 0;
let staleTimer = 0;
let afterUpdate = () => {};

function setStale(stale) {
  clearTimeout(staleTimer);
  document.getElementById("stale").hidden = !stale;
  document.body.classList.toggle("stale", stale);
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

// A part that is sent again unchanged is left alone, with its focus and its open folds.
function takeParts(event) {
  setStale(false);
  after(SILENCE_MS, retry);
  const changed = [];
  for (const [id, html] of Object.entries(JSON.parse(event.data))) {
    const part = document.getElementById(id);
    if (part && shown.get(id) !== html) {
      part.innerHTML = html;
      shown.set(id, html);
      changed.push(id);
    }
  }
  afterUpdate(changed);
}

// A stream does not tell why it failed, so ask whether the link is dead.
async function leaveIfGone() {
  const reply = await fetch(`${location.pathname}/state`, { signal: AbortSignal.timeout(RETRY_MS) })
    .catch(() => null);
  if (reply?.status === 404 && reply.headers.get("content-type") === "application/json") {
    location.reload();
  }
}

function retry() {
  hangUp();
  setStale(true);
  after(RETRY_MS, connect);
  leaveIfGone();
}

function connect() {
  hangUp();
  // A browser has six connections, and hidden tabs must not use them up.
  if (document.hidden) {
    return;
  }
  clearTimeout(staleTimer);
  staleTimer = setTimeout(() => setStale(true), CONNECTING_MS);
  after(SILENCE_MS, retry);
  stream = new EventSource(`${location.pathname}/events?html`);
  stream.onmessage = takeParts;
  stream.onerror = retry;
}

// An iPhone's stream dies in silence while it sleeps, so each waking starts a new one.
export function follow(listener) {
  afterUpdate = listener;
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", retry);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
