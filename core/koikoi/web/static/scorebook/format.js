// Small pieces of text that the scorebook's parts share.

import { msg } from "../common/messages.js";

/** @param {import("./types.js").Question} question */
export function idOf({ key, whose, id }) {
  return `${key} ${whose} ${id}`;
}

/**
 * What a question is about, whoever it is asked of.
 * @param {import("./types.js").Question} question
 */
export function topicOf({ key, id }) {
  return `${key === "hand_sizes" ? "cards_left" : key} ${id}`;
}

/**
 * Two people who play for points alone are shown nothing about money.
 * @param {import("./types.js").Match} match
 */
export function isPlain({ players, price, terms }) {
  return players.length === 2 && !price && !terms.balance;
}

/** @param {number} match Its index */
export function matchTitle(match) {
  return msg("Match {number}", { number: match + 1 });
}

/** @param {import("./types.js").Question} question */
export function fullLabel({ label, who }) {
  return who ? labelled(label, who) : label;
}

/**
 * @param {string} label
 * @param {string} text
 */
export function labelled(label, text) {
  return msg("{label}: {text}", { context: "a label and its text", label, text });
}

/**
 * @param {import("./types.js").Match} match
 * @param {number[]} points By seat
 */
export function changesInWords({ sides }, points) {
  const changes = sides.flatMap(({ name, seats: [seat = 0] }) =>
    points[seat] ? `${name}\u00a0${signed(points[seat])}` : [],
  );
  return changes.join(" · ") || msg("Nobody scores");
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : plain(points);
}

/** @param {number} points */
export function plain(points) {
  return String(points).replace("-", "−");
}
