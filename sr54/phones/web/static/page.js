// Starts the page: the live parts, the tabs, and what each button sends.

import { answerOnTap } from "./answers.js";
import { startLiveUpdates } from "./live.js";
import { proposeOnTap, refreshOpenForm } from "./moves.js";
import { showLinkToSeats, rememberThisSeat, sitOnTap } from "./seats.js";

let wasAlerted = false;

function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", button.dataset.tab === tab);
  }
  scrollTo(0, 0);
}

function markTheTurn(banner) {
  for (const row of document.querySelectorAll(".order > li")) {
    row.setAttribute("aria-current", row.dataset.id === banner.dataset.turn);
  }
}

// Shows in the title that it is this player's turn or roll, and vibrates once (not on iPhones).
function alertPlayer() {
  const call = document.querySelector(".ask:not(.answered) h2, .yours h1");
  document.title = call ? `► ${call.textContent}` : "SR54";
  if (call && !wasAlerted && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.([80, 60, 80]);
  }
  wasAlerted = Boolean(call);
}

function afterUpdate(changed) {
  const banner = document.querySelector(".banner");
  if (banner.lang !== document.documentElement.lang) {
    location.reload();
  }
  if (changed.includes("banner") && banner.dataset.stage === "ended") {
    showTab("fight"); // where the summary is
  }
  markTheTurn(banner);
  alertPlayer();
  if (["order", "matrix", "moves"].some((part) => changed.includes(part))) {
    refreshOpenForm();
  }
}

for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", () => showTab(button.dataset.tab));
}
if (document.body.classList.contains("seated")) {
  answerOnTap();
  proposeOnTap();
  rememberThisSeat();
  showLinkToSeats();
} else {
  sitOnTap();
}
afterUpdate([]);
startLiveUpdates(afterUpdate);
