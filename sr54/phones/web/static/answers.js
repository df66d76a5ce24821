// Answers the GM's questions: hits, the tracker's roll, Edge, a counterspell, and the split.

import { onTap, post } from "./requests.js";

function choiceOf({ hits, roll, edge, counter, drain, time }) {
  if (counter !== undefined) {
    return { counter: counter === "true" };
  }
  if (hits !== undefined) {
    return { hits: Number(hits) };
  }
  if (roll !== undefined) {
    return { roll: true };
  }
  if (edge !== undefined) {
    return { edge };
  }
  return drain === undefined ? {} : { spend: { drain: Number(drain), time: Number(time) } };
}

// Returns the answer that a button sends. `data-final`, on it or on its group, makes it final.
function answerOf(button) {
  const final = button.closest("[data-final]")?.dataset.final;
  return { ...choiceOf(button.dataset), ...(final && { final: final === "true" }) };
}

export function answerOnTap() {
  onTap(".ask button", async (button) => {
    const id = button.closest(".ask").dataset.id;
    button.classList.add("sending");
    await post("answer", { id, ...answerOf(button) });
    button.classList.remove("sending");
  });
}
