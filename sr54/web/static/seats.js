// Takes a seat, and remembers the way back to the list of them.

import { onTap, post } from "./requests.js";

const TABLE = "sr54-table";

export function sitOnTap() {
  let sitting = false; // a second tap would take the seat from the first
  onTap("[data-seat]", async ({ dataset }) => {
    if (sitting || (dataset.confirm && !confirm(dataset.confirm))) {
      return;
    }
    sitting = true;
    const reply = await post("sit", { seat: dataset.seat });
    if (reply === null) {
      sitting = false;
      return;
    }
    const secret = JSON.parse(reply).link.split("/").pop();
    location.replace(`../s/${secret}`);
    sessionStorage.setItem(TABLE, location.pathname);
  });
}

// A seat's page is never told the table's link, so only a tab that came from it can go back.
export function offerTheSeats() {
  const table = sessionStorage.getItem(TABLE);
  const link = document.getElementById("to-the-seats");
  if (table && table !== location.pathname) {
    link.href = table;
    link.hidden = false;
  }
}
