// Answers the GM's questions: hits, the tracker's roll, Edge, and the split of net hits.

import { onTap, post } from "./requests.js";

function answerOf({ hits, roll, edge, drain, time }) {
  if (hits !== undefined) {
    return { hits: Number(hits) };
  }
  if (roll !== undefined) {
    return { roll: true };
  }
  if (edge !== undefined) {
    return { edge };
  }
  return { spend: { drain: Number(drain), time: Number(time) } };
}

export function answerOnTap() {
  onTap(".ask button", async (button) => {
    const id = button.closest(".ask").dataset.id;
    button.classList.add("sending");
    await post("answer", { id, ...answerOf(button.dataset) });
    button.classList.remove("sending");
  });
}
