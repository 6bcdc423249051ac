// While an input method composes a word, Enter, Escape, the arrows and the letters are its own.
// This keeps them from every key handler, on every page.

// Safari ends the composition before it sends the Enter that did so, which only this code tells.
const TAKEN_BY_IME = 229;

window.addEventListener(
  "keydown",
  (event) => {
    if (event.isComposing || event.keyCode === TAKEN_BY_IME) event.stopImmediatePropagation();
  },
  true,
);
