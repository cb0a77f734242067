/** Deciding a dispute in the editor: its items start as what all agree on, and every alternative is on offer. */

import { select, snapshot } from "./editor.js";
import { distinct, keyOf, without } from "./items.js";

/** @import { Dispute, Item, Task } from "../types.js" */
/** @import { Editor } from "./editor.js" */
/**
 * @typedef {{ annotators: string[], claims: unknown[], items: Item[] }} Alternative
 * @typedef {object} Difference
 * @property {number} index
 * @property {Alternative[]} alternatives
 * @property {Item[]} items  Those of all its alternatives.
 * @property {Item[]} agreed  What stands in its place until it is decided, such as a predicate without a sense.
 */

/** The key that sides with each annotator, of the capitals that mean nothing else. More can save than were asked to. */
export const SIDE_KEYS = [..."ABCDEFIKLMNOPQRSTVWYZ"];
export const NOBODY = "X";

/** @param {Dispute} dispute @param {Task} task @returns {Difference[]} */
export function differencesOf(dispute, task) {
  const agreed = task.decode(dispute.agreed);
  return dispute.differences.map((difference, index) => {
    const alternatives = difference.alternatives.map((each) => ({ ...each, items: task.adopt(each.claims, []) }));
    const items = distinct(alternatives.flatMap((each) => each.items));
    return { index, alternatives, items, agreed: inPlaceOf(items, agreed, task) };
  });
}

/** Those of the items that are, or compete with, one of the claims. @param {Item[]} claims @param {Item[]} items @param {Task} task */
const inPlaceOf = (claims, items, task) =>
  items.filter((item) => claims.some((claim) => keyOf(claim) === keyOf(item) || task.rivals(claim, item)));

/** What the editor now has in the difference's place, beyond what was agreed. @param {Editor} editor @param {Difference} difference */
export const outcome = ({ items, task }, difference) =>
  without(inPlaceOf(difference.items, items, task), difference.agreed);

/** Writing something of one's own in its place decides a difference too. @param {Editor} editor @param {Difference} difference */
export const isOpen = (editor, difference) =>
  !editor.decided.includes(difference.index) && !outcome(editor, difference).length;

/** The alternative that the editor follows, if any. @param {Editor} editor @param {Difference} difference */
export function chosen(editor, difference) {
  /** @param {Item[]} items */
  const keys = (items) => without(items, difference.agreed).map(keyOf).sort().join("\n");
  const own = keys(outcome(editor, difference));
  return isOpen(editor, difference) ? undefined : difference.alternatives.find(({ items }) => keys(items) === own);
}

/** The difference that is selected, else the first that is open. @param {Editor} editor @param {Difference[]} differences */
export const atHand = (editor, differences) =>
  differences.find((each) => [...each.items, ...outcome(editor, each)].some((item) => keyOf(item) === editor.selected)) ??
  differences.find((each) => isOpen(editor, each));

/** @param {Editor} editor @param {Difference} difference */
export const turnTo = (editor, difference) => select(editor, outcome(editor, difference)[0] ?? difference.items[0]);

/** Go to the next (1) or previous (-1) difference, going round at the ends. @param {Editor} editor @param {Difference[]} differences @param {1 | -1} direction */
export function turn(editor, differences, direction) {
  const from = atHand(editor, differences)?.index ?? Math.min(-direction, 0);
  const next = differences.at((from + direction) % differences.length);
  return next ? turnTo(editor, next) : editor;
}

/**
 * Follow one alternative, or none, as one step that can be undone. Then go to the next open difference.
 * @param {Editor} editor @param {Difference[]} differences @param {Difference} difference @param {Alternative} [alternative]
 */
export function choose(editor, differences, difference, alternative) {
  const { task } = editor;
  const taken = task.adopt(alternative?.claims ?? [], editor.items);
  // A new sense goes in before the old one goes out, or the frame's roles would go with it.
  const added = [...difference.agreed, ...taken].reduce((all, item) => task.replace(all, null, item), editor.items);
  const ousted = without(outcome({ ...editor, items: added }, difference), taken);
  const items = ousted.reduce((all, item) => task.replace(all, item, null), added);
  const decided = [...new Set([...editor.decided, difference.index])];
  const after = { ...editor, items, decided, past: [...editor.past, snapshot(turnTo(editor, difference))], future: [] };
  const onward = [...differences.slice(difference.index), ...differences];
  return turnTo(after, onward.find((each) => isOpen(after, each)) ?? difference);
}
