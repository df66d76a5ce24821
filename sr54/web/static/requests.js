// Sends requests to this page's link, and shows why one has failed.

const PATIENCE_MS = 8000;
const TOAST_MS = 7000;

const toast = document.getElementById("toast");
let toastTimer = 0;

function say(message) {
  toast.textContent = message;
  toast.hidden = !message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

// Gives the reply's text, or null once the player has been told what went wrong.
export async function request(route, options = {}) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(`${location.pathname}/${route}`, { ...options, signal });
    const text = await reply.text();
    if (reply.ok) {
      return text;
    }
    say(JSON.parse(text).message);
  } catch {
    say(toast.dataset.unsent);
  }
  return null;
}

export function post(route, body) {
  say("");
  const headers = { "content-type": "application/json" };
  return request(route, { method: "POST", headers, body: JSON.stringify(body) });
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
