// Updates elements while replacing and moving as little as possible.

import { el, fill, keepingFocus } from "../common/dom.js";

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
  keepingFocus(parent, () => {
    for (const [place, child] of fresh.entries()) {
      if (old[place]?.outerHTML !== child.outerHTML) old[place]?.replaceWith(child);
    }
  });
}

/**
 * Keep an element from ever getting shorter than it is now, which would move what is around it.
 * @param {HTMLElement} element
 */
export function holdHeight(element) {
  element.style.minHeight = `${element.getBoundingClientRect().height}px`;
}
