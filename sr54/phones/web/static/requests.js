// Sends requests to this page's link, and shows why one has failed.

const TIMEOUT_MS = 8000;
const TOAST_MS = 7000;

// The page's link. The page of a sheet is one step below it.
export const LINK = location.pathname.replace(/\/sheet$/, "");

const toast = document.getElementById("toast");
let toastTimer = 0;
let character = "";

export function showToast(message) {
  toast.textContent = message;
  toast.hidden = !message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

// Makes later requests be those of this character or spirit, of the several that a phone plays.
export function playAs(id) {
  character = id;
}

export function urlOf(route, query = {}) {
  const parameters = new URLSearchParams(character ? { ...query, as: character } : query);
  return `${LINK}/${route}?${parameters}`;
}

export function fetchInTime(url, options = {}, milliseconds = TIMEOUT_MS) {
  const controller = new AbortController(); // iOS 15 has no `AbortSignal.timeout`
  setTimeout(() => controller.abort(), milliseconds);
  return fetch(url, { ...options, signal: controller.signal });
}

// Safari does not send a request again when an idle connection has closed under it, so this does.
// Every route can be sent twice safely.
function fetchFromLink(route, options) {
  const attempt = () => fetchInTime(urlOf(route), options);
  return attempt().catch((error) => (error.name === "TypeError" ? attempt() : Promise.reject(error)));
}

function asJson(body) {
  const headers = { "content-type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body) };
}

// Returns the reply's text, or null once the player has been told what went wrong.
export async function request(route, options = {}) {
  try {
    const reply = await fetchFromLink(route, options);
    const text = await reply.text();
    if (reply.ok) {
      return text;
    }
    showToast(JSON.parse(text).message);
  } catch {
    showToast(toast.dataset.unsent);
  }
  return null;
}

export function post(route, body) {
  showToast("");
  return request(route, asJson(body));
}

// Returns the reply's JSON whatever its status, or null if none came. It tells the player nothing.
export function send(route, body) {
  return fetchFromLink(route, asJson(body)).then((reply) => reply.json()).catch(() => null);
}

// Calls `action` with any element of `selector` that is tapped, now or after an update.
export function onTap(selector, action) {
  document.addEventListener("click", (event) => {
    const tapped = event.target.closest(selector);
    if (tapped) {
      action(tapped);
    }
  });
}
