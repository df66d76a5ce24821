// Starts the page: the live parts, the tabs, and what each button sends.

import { answerOnTap } from "./answers.js";
import { reconnect, startLiveUpdates } from "./live.js";
import { clearTurn, isBuildingATurn, loadForm, proposeOnTap } from "./moves.js";
import { place, showTab, startNavigation } from "./places.js";
import { onTap, playAs, urlOf } from "./requests.js";
import { showLinkToSeats, rememberThisSeat, sitOnTap } from "./seats.js";
import { runTimer } from "./timer.js";

const isSeated = document.body.classList.contains("seated");
let wasAlerted = false;
let lastTurn = null;
let lastStage = null;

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

function switchTo(id) {
  clearTurn();
  playAs(id);
  reconnect();
}

// When a turn of this phone's begins, shows the moves of whoever has it, unless that would disturb.
function followTheTurn(banner) {
  const { turn } = banner.dataset;
  const hasBegun = turn !== lastTurn && banner.classList.contains("yours");
  lastTurn = turn;
  if (!hasBegun || isBuildingATurn()) {
    return;
  }
  if (place().tab === "fight") {
    showTab("act");
  }
  if (document.querySelector(".vitals").dataset.id !== turn) {
    switchTo(turn);
  }
}

function updateSeat(changed, banner) {
  if (changed.includes("vitals")) {
    playAs(document.querySelector(".vitals").dataset.id); // the one asked for may have left
  }
  document.body.classList.toggle("is-asked", Boolean(document.querySelector(".ask:not(.offer)")));
  if (lastStage === "under_way" && banner.dataset.stage !== lastStage) {
    showTab("fight"); // where the summary is
  }
  lastStage = banner.dataset.stage;
  followTheTurn(banner);
  if (isBuildingATurn() && changed.some((part) => part !== "asked")) {
    loadForm(place().form);
  }
}

function afterUpdate(changed) {
  const banner = document.querySelector(".banner");
  if (banner.lang !== document.documentElement.lang) {
    location.reload();
  }
  markTheTurn(banner);
  runTimer();
  alertPlayer();
  if (isSeated) {
    updateSeat(changed, banner);
  }
}

onTap("[data-open]", (button) => location.assign(urlOf(button.dataset.open)));
if (isSeated) {
  onTap("[data-print]", () => print());
  answerOnTap();
  proposeOnTap();
  onTap("[data-as]", (button) => switchTo(button.dataset.as));
  rememberThisSeat();
  showLinkToSeats();
  startNavigation(loadForm);
} else {
  sitOnTap();
}
afterUpdate([]);
startLiveUpdates(afterUpdate);
document.body.classList.remove("loading");
