// Small pieces of text that the scorebook's parts share.

import { capitalised } from "../common/text.js";

/** @param {import("./types.js").Question} question */
export function fullLabel({ label, who }) {
  return who ? `${label}: ${who}` : label;
}

/**
 * @param {import("./types.js").Match} match
 * @param {number[]} points By seat
 */
export function changesInWords({ sides }, points) {
  const changes = sides.flatMap(({ name, seats: [seat = 0] }) =>
    points[seat] ? `${name}\u00a0${signed(points[seat])}` : [],
  );
  return changes.join(" · ") || "Nobody scores";
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : plain(points);
}

/** @param {number} points */
export function plain(points) {
  return String(points).replace("-", "−");
}

/**
 * Make a sentence of a clause from the library, with a capital and a full stop.
 * @param {string} clause
 * @param {string[]} names Those that keep their own first letter
 */
export function asSentence(clause, names) {
  const isName = names.some((name) => clause.startsWith(`${name} `));
  const start = isName ? clause : capitalised(clause);
  return /[.?!]$/.test(start) ? start : `${start}.`;
}
