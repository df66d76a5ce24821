// Where the player is on the page: a tab, and maybe a move's form. The browser's Back retraces it.

const HOME = { tab: "fight", form: null, depth: 0 };

let onChange = () => {};

export function place() {
  return history.state ?? HOME;
}

function show() {
  const { tab, form } = place();
  document.body.dataset.tab = tab;
  document.body.classList.toggle("in-form", Boolean(form));
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", button.dataset.tab === tab);
  }
  onChange(form);
  scrollTo(0, 0);
}

// Goes to a place, as one step further for Back if it `isDeeper`.
function goTo(tab, form, isDeeper) {
  const state = { tab, form, depth: place().depth + isDeeper };
  history[isDeeper ? "pushState" : "replaceState"](state, "");
  show();
}

export function showTab(tab) {
  goTo(tab, null, place().depth === 0 && tab !== HOME.tab);
}

export function openForm(move) {
  goTo("act", move, true);
}

export function closeForm() {
  if (place().form) {
    history.back();
  }
}

// Shows the present place, and from now on calls `listener` with its move each time it changes.
export function startNavigation(listener) {
  onChange = listener;
  addEventListener("popstate", show);
  for (const button of document.querySelectorAll("nav button")) {
    button.addEventListener("click", () => showTab(button.dataset.tab));
  }
  show();
}
