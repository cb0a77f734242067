/** The state of one sentence's review. Every function returns a new state and knows nothing of the page. */

import { isDoubtful } from "./confidence.js";
import { distinct, identical, keyOf, tokensOf, withAnchor, without } from "./items.js";

/** @import { Item, Task } from "../types.js" */
/**
 * @typedef {{ items: Item[], token: number, selected: string, decided: number[] }} Snapshot
 *   `selected` is an item's key, or empty. `decided` are the differences of a dispute that have been chosen in.
 * @typedef {{ item: Item, old: Item | null, places: number[] }} Picking  An item that waits for tokens.
 * @typedef {Snapshot & { task: Task, tokenCount: number, suggested: Item[], picking: Picking | null,
 *   past: Snapshot[], future: Snapshot[] }} Editor
 */

/** @param {Task} task @param {number} tokenCount @param {Item[]} items @param {Item[]} suggested @returns {Editor} */
export function open(task, tokenCount, items, suggested) {
  const blank = {
    task,
    tokenCount,
    items,
    suggested,
    token: 1,
    selected: "",
    decided: [],
    picking: null,
    past: [],
    future: [],
  };
  return items[0] ? select(blank, items[0]) : blank;
}

/** The suggestions that are not among the items. @param {Editor} editor */
export const offers = ({ task, suggested, items }) =>
  distinct([...without(suggested, items), ...task.seeds(items)]);

/** The offer that is selected, else one on the word at the cursor, else the first. @param {Editor} editor @returns {Item | undefined} */
export function nextOffer(editor) {
  const all = offers(editor);
  return (
    all.find((item) => keyOf(item) === editor.selected) ??
    all.find((item) => item.anchors[0].token === editor.token) ??
    all[0]
  );
}

/** @param {Editor} editor */
const rows = (editor) => [...editor.items, ...offers(editor)];

/** @param {Editor} editor @param {string} key */
export const find = (editor, key) => rows(editor).find((item) => keyOf(item) === key);

/** The selected item, unless it is only on offer. @param {Editor} editor */
export const current = (editor) => editor.items.find((item) => keyOf(item) === editor.selected);

/** @param {Editor} editor @param {Item} item @returns {Editor} */
export const select = (editor, item) => ({
  ...editor,
  token: item.anchors[0].token,
  selected: keyOf(item),
  picking: null,
});

/** Move to a token and select what it hosts, else a role that it has, else an offer. @param {Editor} editor @param {number} to @returns {Editor} */
export function goTo(editor, to) {
  const token = Math.min(Math.max(to, 1), editor.tokenCount);
  if (editor.picking) return { ...editor, token };
  const roles = editor.items.filter(
    (item) => editor.task.read(item).nested && tokensOf(item).includes(token),
  );
  const predicate = current(editor)?.anchors[0].token;
  const item =
    editor.items.find((each) => each.anchors[0].token === token) ??
    roles.find((each) => each.anchors[0].token === predicate) ??
    roles[0] ??
    offers(editor).find((each) => each.anchors[0].token === token);
  return { ...editor, token, selected: item ? keyOf(item) : "" };
}

/** Select the row below (1) or above (-1). @param {Editor} editor @param {1 | -1} direction */
export function step(editor, direction) {
  const all = rows(editor);
  const index = all.findIndex((item) => keyOf(item) === editor.selected);
  const earlier = editor.items.filter((item) => item.anchors[0].token < editor.token).length;
  const item = all[index >= 0 ? index + direction : earlier - Number(direction < 0)];
  return item ? select(editor, item) : editor;
}

/** Select the next doubtful item, going round at the end. @param {Editor} editor */
export function stepToDoubt(editor) {
  const { items, task, selected } = editor;
  const next = items.findIndex((item) => keyOf(item) === selected) + 1;
  const item = [...items.slice(next), ...items].find((each) => isDoubtful(task.read(each).confidence));
  return item ? select(editor, item) : editor;
}

/** @param {Snapshot} state @returns {Snapshot} */
export const snapshot = ({ items, token, selected, decided }) => ({ items, token, selected, decided });

/** Make these the items, as one step that can be undone. @param {Editor} editor @param {Item[]} items @returns {Editor} */
export function commit(editor, items) {
  if (identical(items, editor.items)) return { ...editor, picking: null };
  const changed = { ...editor, items, picking: null, past: [...editor.past, snapshot(editor)], future: [] };
  const added = without(items, editor.items);
  const index = editor.items.findIndex((item) => keyOf(item) === editor.selected);
  const item = added[0] ?? items[Math.min(Math.max(index, 0), items.length - 1)];
  return item ? select(changed, item) : { ...changed, selected: "" };
}

/** Add, change or delete. @param {Editor} editor @param {Item | null} old @param {Item | null} fresh */
export const replace = (editor, old, fresh) => commit(editor, editor.task.replace(editor.items, old, fresh));

/** Put several items in the place of one. @param {Editor} editor @param {Item | null} old @param {Item[]} fresh */
export function replaceByAll(editor, old, fresh) {
  const { task, items } = editor;
  return commit(
    editor,
    fresh.reduce((all, item, index) => task.replace(all, index ? null : old, item), items),
  );
}

/** Take a suggestion in place of the item that it competes with. @param {Editor} editor @param {Item} offer */
export const take = (editor, offer) =>
  replace(editor, editor.items.find((item) => editor.task.rivals(offer, item)) ?? null, offer);

/**
 * Ask for the tokens of these places in turn. Nothing changes until the last is given.
 * @param {Editor} editor @param {Item | null} old @param {Item} item @param {number[]} places @returns {Editor}
 */
export function ask(editor, old, item, places) {
  if (!places.length) return replace(editor, old, item);
  return { ...editor, token: item.anchors[0].token, picking: { item, old, places } };
}

/** Answer with a token, or with null for "unsaid". @param {Editor} editor @param {number | null} token @returns {Editor} */
export function pick(editor, token) {
  if (!editor.picking) return editor;
  const {
    item,
    old,
    places: [place = 0, ...rest],
  } = editor.picking;
  if (!token && !(place && editor.task.allowsUnsaid)) return editor;
  return ask(editor, old, withAnchor(item, place, token, copyMeant(editor, item, place, token)), rest);
}

/** The numbers of a token's copies, rising. @param {Editor} editor @param {number} token */
const copiesOf = ({ items }, token) =>
  items.flatMap(({ anchors: [host] }) => (host.token === token ? [host.copy] : [])).sort((a, b) => a - b);

/** Picking the word that a place has already means its next copy. @param {Editor} editor @param {Item} item @param {number} place @param {number | null} token */
function copyMeant(editor, item, place, token) {
  const present = item.anchors[place];
  if (present?.token !== token) return 0;
  if (!place && editor.task.read(item).hosted) return present.copy;
  // In a new copy, the arguments are the original's, and picking one again keeps it.
  if (!editor.picking?.old) return present.copy;
  return copiesOf(editor, present.token).find((copy) => copy > present.copy) ?? 0;
}

/** Let a word serve a second clause: copy its fact, and ask for the copy's arguments. @param {Editor} editor @param {Item} item */
export function copy(editor, item) {
  const { hosted, places } = editor.task.read(item);
  if (!hosted) return editor;
  const { token } = item.anchors[0];
  const twin = withAnchor(item, 0, token, Math.max(...copiesOf(editor, token)) + 1);
  const said = places.map(({ index }) => index).filter((index) => index < item.anchors.length);
  return ask(editor, null, twin, said);
}

/** Ask for an argument of the selected item or, if that has too few, of another on its word. @param {Editor} editor @param {number} number */
export function askForArgument(editor, number) {
  const selected = current(editor);
  if (!selected) return editor;
  const { task, items, token } = editor;
  const beside = items.filter((item) => item.anchors[0].token === token && !task.read(item).nested);
  const item = [selected, ...beside].find((each) => task.read(each).places[number]);
  return item ? ask(select(editor, item), item, item, [task.read(item).places[number].index]) : editor;
}

/** @param {Editor} editor @returns {Editor} */
export const cancel = (editor) => ({ ...editor, picking: null });

/** @param {Editor} editor @returns {Editor} */
export function undo(editor) {
  const earlier = editor.past.at(-1);
  if (!earlier) return editor;
  return {
    ...cancel(editor),
    ...earlier,
    past: editor.past.slice(0, -1),
    future: [...editor.future, snapshot(editor)],
  };
}

/** @param {Editor} editor @returns {Editor} */
export function redo(editor) {
  const later = editor.future.at(-1);
  if (!later) return editor;
  return {
    ...cancel(editor),
    ...later,
    future: editor.future.slice(0, -1),
    past: [...editor.past, snapshot(editor)],
  };
}
