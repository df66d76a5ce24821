// Takes a seat, waits for the GM if it is taken, and finds this phone's own seat again.

import { onTap, showToast, send } from "./requests.js";
import { randomId, recall, remember, SEAT, TABLE } from "./storage.js";

const PHONE = "sr54-phone"; // what this phone calls itself when it asks for a taken seat
const CHOOSING = "#choose"; // on the table's link: stay on the list of seats
const ADDING = "#second"; // the same, to play one more character
const ASK_AGAIN_MS = 1200;

const phone = recall(PHONE) || remember(PHONE, randomId());

function goToSeat(secret) {
  remember(TABLE, location.pathname);
  location.replace(`../s/${secret}`);
}

// Resolves to the state of this phone's own seat, or to null if it has none any more.
async function ownSeat() {
  const reply = recall(SEAT) && (await fetch(`../s/${recall(SEAT)}/state`).catch(() => null));
  return reply && reply.ok ? reply.json() : null;
}

function playsHere(state, id) {
  return Boolean(state) && [state.you, ...(state.held ?? [])].some((one) => one.id === id);
}

function showWaiting(message) {
  const notice = document.getElementById("seat-asked");
  notice.textContent = message;
  notice.hidden = !message;
}

// Requests a seat until the GM has answered, or until `isWanted` says that another seat was tapped.
async function askFor(seat, isWanted) {
  while (isWanted()) {
    const present = location.hash === ADDING ? "keeping" : "leaving";
    const reply = await send("sit", { seat, phone, [present]: recall(SEAT) });
    if (reply?.link) {
      goToSeat(remember(SEAT, reply.link.split("/").pop()));
      return;
    }
    if (reply && !reply.waiting) {
      showWaiting("");
      showToast(reply.message);
      return;
    }
    showWaiting(reply?.message ?? document.getElementById("toast").dataset.unsent);
    await new Promise((wake) => setTimeout(wake, ASK_AGAIN_MS));
  }
}

export async function sitOnTap() {
  const own = ownSeat();
  let wanted = null;
  let asking = Promise.resolve(); // one request at a time, or two quick taps would take two seats
  onTap("[data-seat]", async ({ dataset }) => {
    const { seat } = dataset;
    const isAnothers = dataset.confirm && !playsHere(await own, seat);
    if (seat === wanted || (isAnothers && !confirm(dataset.confirm))) {
      return;
    }
    wanted = seat;
    asking = asking.then(() => askFor(seat, () => wanted === seat));
    await asking;
    wanted = wanted === seat ? null : wanted;
  });
  if (!(await own)) {
    return;
  }
  if (![CHOOSING, ADDING].includes(location.hash)) {
    goToSeat(recall(SEAT));
    return;
  }
  const back = document.getElementById("to-my-seat");
  back.href = `../s/${recall(SEAT)}`;
  back.hidden = false;
}

export function rememberThisSeat() {
  remember(SEAT, location.pathname.split("/").pop());
}

// Shows the links back to the list of seats, if this phone came from there.
// A seat's page is never told the table's link.
export function showLinkToSeats() {
  const table = recall(TABLE);
  for (const [id, hash] of [["to-the-seats", CHOOSING], ["to-a-second-seat", ADDING]]) {
    const link = document.getElementById(id);
    if (link && table && table !== location.pathname) {
      link.href = table + hash;
      link.hidden = false;
    }
  }
}
