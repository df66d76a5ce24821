// Counts a timed turn down in the banner, by the server's clock.

const TICK_MS = 250;

let serverIsAhead = 0;
let nextTick = 0;

export function setServerTime(now) {
  serverIsAhead = now - Date.now();
}

// Shows what is left of the turn, and goes on doing so until it is over or no longer timed.
export function runTimer() {
  clearTimeout(nextTick);
  const timer = document.querySelector(".timer");
  if (!timer) {
    return;
  }
  const left = Math.ceil((timer.dataset.ends - serverIsAhead - Date.now()) / 1000);
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  timer.textContent = left > 0 ? clock : timer.dataset.up;
  if (left > 0) {
    nextTick = setTimeout(runTimer, TICK_MS);
  }
}
