// Keeps the second half of a double tap or click from doing harm, on every page.
// It goes by time and place, because iOS reports each tap as a first click.

import { recall, remember } from "./local-storage.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 32;
const CONTROLS = "button, a, input, select, textarea, summary, label";
/** Controls that are meant to be pressed in quick succession. Any other acts once. */
const REPEATABLE =
  "[data-repeats], .stepper button, [aria-pressed], input, select, textarea, summary, label";

/** @typedef {{time: number, x: number, y: number, control?: Element | null}} Tap */

/** @type {Tap | null} The latest that was let through, which may have opened this page */
let last = JSON.parse(recall("last tap") ?? "null");

/**
 * @param {MouseEvent} event
 * @returns {Tap}
 */
function tapOf({ timeStamp, clientX, clientY, target }) {
  const time = performance.timeOrigin + timeStamp;
  return { time, x: clientX, y: clientY, control: controlOf(target) };
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  return target instanceof Element ? (target.closest(CONTROLS) ?? target) : null;
}

/**
 * A control that has been drawn again is known by its `data-key`.
 * @param {Tap["control"]} one
 * @param {Tap["control"]} other
 */
function isSame(one, other) {
  const key = one?.getAttribute("data-key");
  return one === other || Boolean(key && key === other?.getAttribute("data-key"));
}

/** @param {Tap} tap */
function isAccident({ time, x, y, control }) {
  if (!last || Math.abs(time - last.time) > DOUBLE_TAP_MS) return false;
  if (Math.hypot(x - last.x, y - last.y) > DOUBLE_TAP_PX) return false;
  if (isSame(control, last.control)) {
    return Boolean(control?.matches(CONTROLS) && !control.matches(REPEATABLE));
  }
  // A neighbour may be tapped at once, unless the page has changed under the finger.
  return !isSame(controlOf(document.elementFromPoint(last.x, last.y)), last.control);
}

/** @param {MouseEvent} event */
function guard(event) {
  // A click that comes from the keyboard or from a script has a `detail` of 0.
  if (event.detail === 0) return;
  const tap = tapOf(event);
  if (isAccident(tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    last = tap;
  }
}

// A list opens, and a field takes the focus, before there is any click.
window.addEventListener("mousedown", guard, true);
window.addEventListener("click", guard, true);
window.addEventListener("pagehide", () => {
  remember("last tap", JSON.stringify(last, ["time", "x", "y"]));
});
