// Brings elements up to date with as little change as will do.

import { el, fill } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */

/**
 * Like `fill`, but a child that would be the same is left alone, so that a tap under way keeps its
 * button and a field keeps its caret. It keeps its listeners too, so these must not go stale.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function redraw(parent, children) {
  const fresh = [...el("div", {}, children).children];
  const old = [...parent.children];
  if (old.length !== fresh.length) return fill(parent, fresh);
  const key = document.activeElement?.getAttribute("data-key");
  const hadFocus = parent.contains(document.activeElement);
  for (const [place, child] of fresh.entries()) {
    if (old[place]?.outerHTML !== child.outerHTML) old[place]?.replaceWith(child);
  }
  if (hadFocus && key && !parent.contains(document.activeElement)) {
    const twin = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  }
}

/**
 * Keep an element from ever getting shorter than it is now, which would move what is around it.
 * @param {HTMLElement} element
 */
export function holdHeight(element) {
  element.style.minHeight = `${element.getBoundingClientRect().height}px`;
}
