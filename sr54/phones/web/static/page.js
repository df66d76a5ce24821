// Starts the page: the live parts, the tabs, and what each button sends.

import { answerOnTap } from "./answers.js";
import { follow } from "./live.js";
import { proposeOnTap, renewOpenForm } from "./moves.js";
import { offerTheSeats, rememberThisSeat, sitOnTap } from "./seats.js";

let wasCalled = false;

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

// Buzzes once when the table starts to wait for this player. An iPhone cannot.
function callThePlayer() {
  const call = document.querySelector(".ask:not(.answered) h2, .yours h1");
  document.title = call ? `► ${call.textContent}` : "SR54";
  if (call && !wasCalled && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.([80, 60, 80]);
  }
  wasCalled = Boolean(call);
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
  callThePlayer();
  if (["order", "matrix", "moves"].some((part) => changed.includes(part))) {
    renewOpenForm();
  }
}

for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", () => showTab(button.dataset.tab));
}
if (document.body.classList.contains("seated")) {
  answerOnTap();
  proposeOnTap();
  rememberThisSeat();
  offerTheSeats();
} else {
  sitOnTap();
}
afterUpdate([]);
follow(afterUpdate);
