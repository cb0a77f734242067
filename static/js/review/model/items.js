/** What holds for facts and frames alike. */

/** @import { Anchor, Item } from "../types.js" */

/** @param {number} token @returns {Anchor} */
export const anchorAt = (token) => ({ token, sort: "", copy: 0 });

/** The anchor without its sort: "4", or "4.1" for a copy. @param {Anchor} anchor */
export const hostOf = ({ token, copy }) => (copy ? `${token}.${copy}` : `${token}`);

/** What marks a copy: plays′, plays′′. @param {Anchor} anchor */
export const primes = ({ copy }) => "′".repeat(Math.min(copy, 3));

/** Two items are the same when their labels and tokens are. @param {Item} item */
export const keyOf = (item) =>
  [item.label, ...item.anchors.map((each) => (each ? hostOf(each) : "_"))].join(" ");

/** @param {Item} item */
export const tokensOf = (item) => item.anchors.flatMap((anchor) => (anchor ? [anchor.token] : []));

/** @param {Item[]} items @param {Item[]} others */
export function without(items, others) {
  const keys = new Set(others.map(keyOf));
  return items.filter((item) => !keys.has(keyOf(item)));
}

/** @param {Item[]} items */
export const distinct = (items) => [...new Map(items.map((item) => [keyOf(item), item])).values()];

/** Whether two lists would be saved as the same, sorts included. @param {Item[]} one @param {Item[]} other */
export function identical(one, other) {
  /** @param {Item[]} items */
  const spelled = (items) => items.map((item) => keyOf(item) + item.anchors.map((each) => each?.sort)).sort();
  return spelled(one).join("\n") === spelled(other).join("\n");
}

/** @param {Item} item @param {number} index @param {number | null} token @returns {Item} */
export function withAnchor(item, index, token, copy = 0) {
  const length = Math.max(item.anchors.length, index + 1);
  const anchors = Array.from({ length }, (_, place) => item.anchors[place] ?? null);
  anchors[index] = token ? { ...anchorAt(token), copy } : null;
  return { label: item.label, anchors: [anchors[0] ?? item.anchors[0], ...anchors.slice(1)] };
}
