// The draft as text. Behind the box lies a copy of its lines, which carries numbers and marks.

import { byId, el, fill } from "../common/dom.js";

/** @import { Problem } from "./types.js" */

export const textBox = byId("text", HTMLTextAreaElement);
const backdrop = byId("lines");

let isComposing = false;

for (const type of ["compositionstart", "compositionend"]) {
  textBox.addEventListener(type, () => {
    isComposing = type === "compositionstart";
  });
}
// The lines give the box its height, so they must grow with a word that is being composed.
textBox.addEventListener("input", () => isComposing && showText(textBox.value));

/** @param {string} text */
export function showText(text) {
  // To write in the box would end the composition. What is typed comes first, as it always does.
  if (isComposing && text !== textBox.value) return;
  // Lines that a control has just written light up, which teaches what each line is for.
  const isWritten = textBox.value !== "" && textBox.value !== text;
  const before = new Set(isWritten ? textBox.value.split("\n") : []);
  if (textBox.value !== text) textBox.value = text;
  const lines = text.split("\n");
  fill(
    backdrop,
    lines.map((line) => el("div", { class: isWritten && !before.has(line) && "fresh" }, line)),
  );
  const scroller = backdrop.closest(".text");
  const fresh = backdrop.querySelector(".fresh");
  if (scroller && fresh instanceof HTMLElement) {
    scroller.scrollTop = fresh.offsetTop - scroller.clientHeight / 2;
  }
}

/** @param {Problem[]} problems */
export function markLines(problems) {
  for (const line of backdrop.children) line.classList.remove("error", "warning");
  for (const { line, severity } of problems) backdrop.children[line - 1]?.classList.add(severity);
}

/** @param {number} line From 1 */
export function goToLine(line) {
  byId("show-text").click();
  const above = textBox.value.split("\n").slice(0, line - 1);
  const start = above.reduce((sum, text) => sum + text.length + 1, 0);
  textBox.focus({ preventScroll: true });
  textBox.setSelectionRange(start, start);
  backdrop.children[line - 1]?.scrollIntoView({ block: "center" });
}
