/** Everything that a key or a button can do. The help is made from these tables. */

import { Adjudicating } from "./adjudicating.js";
import { Annotating } from "./annotating.js";
import { showDialog } from "./dialogs.js";
import { download } from "./draw/download.js";
import { html, kbd, part } from "./draw/elements.js";
import { discuss, flagOrResolve } from "./flagging.js";
import { showHistory } from "./history.js";
import { openMenu } from "./menu.js";
import * as differences from "./model/differences.js";
import * as edit from "./model/editor.js";
import { PLACE_KEYS } from "./model/shortcuts.js";
import { nextPreference } from "./preferences.js";
import { makeRule } from "./teaching.js";
import { openTyping } from "./typing.js";
import { setWhy, whyIsOpen } from "./why.js";

/** @import { Editor } from "./model/editor.js" */
/** @import { Practising } from "./practising.js" */
/** @import { Session } from "./session.js" */
/** @import { Item, Option } from "./types.js" */
/**
 * @template {Session} [S=Session]
 * @typedef {object} Command
 * @property {string[]} keys
 * @property {string[]} [listed]  What the help shows, where the keys are too many.
 * @property {string} help
 * @property {(session: S, key: string) => unknown} run
 * @property {boolean} [edits]  Not for those who may only read.
 * @property {"mlf" | "roles"} [task]
 */

/** @param {(editor: Editor) => Editor} change @returns {Command["run"]} */
const updating = (change) => (session) => session.update(change);

/** @param {(session: Session, item: Item) => void} run @returns {Command["run"]} */
const onItem = (run) => (session) => {
  const item = edit.current(session.editor);
  if (item) run(session, item);
};

/** @param {Session} session @param {Item | null} old @returns {(option: Option) => void} */
const completing =
  (session, old) =>
  ({ item, typed }) =>
    typed
      ? typeSense(session, item)
      : session.update((editor) => edit.ask(editor, old, item, editor.task.missing(item)));

/** @param {Session} session @param {number} place */
export function askFor(session, place) {
  const item = edit.current(session.editor);
  if (item) session.update((editor) => edit.ask(editor, item, item, [place]));
}

/** Offer what can start at the cursor. @param {Session} session @param {Element | null} near @param {number} [target] */
export function add(session, near, target) {
  const { task, items, token } = session.editor;
  const words = [token, target].flatMap((each) => (each ? [`“${session.forms[each - 1]}”`] : []));
  const word = near ?? part("graph").querySelector(".cursor") ?? part("graph");
  openMenu(
    `Add: ${words.join(" → ")}`,
    task.additions(items, token, target),
    word,
    completing(session, null),
  );
}

/** @param {Session} session @param {Item} item */
function change(session, item) {
  const { task, items } = session.editor;
  const options = task.alternatives(item, items);
  const row = part("list").querySelector("[aria-current]") ?? part("list");
  if (options.every(({ typed }) => typed)) return typeSense(session, item);
  return openMenu(`Change ${task.read(item).tag} to`, options, row, completing(session, item));
}

/** @param {Session} session @param {Item} item */
function typeSense(session, item) {
  openTyping(`Sense of “${session.forms[item.anchors[0].token - 1]}”`, item.label, (sense) => {
    if (/[\s|]|^_$/.test(sense)) throw new Error("A sense cannot be “_”, or hold spaces or “|”.");
    session.update((editor) => edit.replace(editor, item, { ...item, label: sense }));
  });
}

/** @param {Session} session @param {Item | null} old */
function type(session, old) {
  const { task } = session.editor;
  /** @param {string} text */
  const apply = async (text) => {
    const facts = text ? task.decode(await session.server.parse(session.review, text)) : [];
    if (session.editor.task === task) session.update((editor) => edit.replaceByAll(editor, old, facts));
  };
  const text = old ? task.read(old).notation : "";
  openTyping("Facts, one a line", text, apply, (line) => task.complete?.(line, session.editor.items) ?? []);
}

/** @param {Editor} editor */
function take(editor) {
  const offer = edit.nextOffer(editor);
  return offer ? edit.take(editor, offer) : editor;
}

/** @param {"before" | "after"} side @returns {Command<Annotating>["run"]} */
const turn = (side) => (session) => {
  const adjacent = session.review.sentence[side];
  return adjacent && session.visit(adjacent.id);
};

/** @param {"list" | "tree"} name @returns {Command["run"]} */
const cycle = (name) => (session) => {
  nextPreference(name);
  session.changed();
};

/** @param {"graph" | "tree"} name @returns {Command["run"]} */
const downloading = (name) => (session) => {
  const { corpus, sentence } = session.review;
  const drawing = part(name).querySelector("svg");
  if (drawing) download(drawing, `${corpus.name}-${sentence.number}-${name}`);
};

/** @param {Session} session */
function help(session) {
  const rows = Object.values(available(session)).map(({ keys, listed = keys, help }) =>
    html("div", {}, html("dt", {}, ...listed.map((key) => kbd(KEY_NAMES[key] ?? key))), html("dd", {}, help)),
  );
  part("keys").replaceChildren(...rows);
  return showDialog("help");
}

/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowDown: "↓",
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowRight: "→",
  Backspace: "⌫",
  "Ctrl+Z": "Ctrl+⇧+z",
};

/** @type {Record<string, Command>} */
const EDITING = {
  down: { keys: ["ArrowDown"], help: "Next row", run: updating((editor) => edit.step(editor, 1)) },
  up: { keys: ["ArrowUp"], help: "Previous row", run: updating((editor) => edit.step(editor, -1)) },
  right: {
    keys: ["ArrowRight"],
    help: "Next word",
    run: updating((editor) => edit.goTo(editor, editor.token + 1)),
  },
  left: {
    keys: ["ArrowLeft"],
    help: "Previous word",
    run: updating((editor) => edit.goTo(editor, editor.token - 1)),
  },
  add: {
    keys: ["n"],
    help: "Add something new on this word",
    edits: true,
    run: (session) => add(session, null),
  },
  place: {
    keys: PLACE_KEYS,
    help: "Set the 1st, 2nd, … argument",
    edits: true,
    run: (session, key) => session.update((editor) => edit.askForArgument(editor, PLACE_KEYS.indexOf(key))),
  },
  move: { keys: ["m"], help: "Move to another word", edits: true, run: (session) => askFor(session, 0) },
  copy: {
    keys: ["y"],
    help: "Copy this fact, for an ellipsis",
    edits: true,
    task: "mlf",
    run: onItem((session, item) => session.update((editor) => edit.copy(editor, item))),
  },
  change: { keys: ["c"], help: "Change the type, role or sense", edits: true, run: onItem(change) },
  delete: {
    keys: ["x", "Delete", "Backspace"],
    help: "Delete",
    edits: true,
    run: onItem((session, item) => session.update((editor) => edit.replace(editor, item, null))),
  },
  type: {
    keys: ["/"],
    help: "Type new facts",
    edits: true,
    task: "mlf",
    run: (session) => type(session, null),
  },
  retype: { keys: ["e"], help: "Edit this fact as text", edits: true, task: "mlf", run: onItem(type) },
  undo: { keys: ["u", "Ctrl+z"], help: "Undo", edits: true, run: updating(edit.undo) },
  redo: { keys: ["U", "Ctrl+Z", "Ctrl+y"], help: "Redo", edits: true, run: updating(edit.redo) },
  notation: { keys: ["v"], help: "Words or notation", run: cycle("list") },
  tree: { keys: ["b"], help: "Enlarge, hide or show the syntax tree", run: cycle("tree") },
  "download-graph": { keys: ["g"], help: "Download the graph as SVG", run: downloading("graph") },
  "download-tree": { keys: ["G"], help: "Download the tree as SVG", run: downloading("tree") },
  help: { keys: ["?"], help: "This help", run: help },
};

/** @type {Command} */
const comments = { keys: ["o"], help: "Comments and flags", run: discuss };

/** @type {Record<string, Command<Annotating>>} */
const ANNOTATING = {
  doubt: { keys: ["j"], help: "Jump to the next doubtful row", run: updating(edit.stepToDoubt) },
  take: { keys: ["t"], help: "Take the suggestion that shows this key", edits: true, run: updating(take) },
  "take-all": {
    keys: ["T"],
    help: "Use the whole suggestion instead",
    edits: true,
    run: updating((editor) => (editor.suggested.length ? edit.commit(editor, editor.suggested) : editor)),
  },
  rule: { keys: ["r"], help: "Make a correction a rule", edits: true, task: "mlf", run: makeRule },
  accept: {
    keys: ["Enter"],
    help: "Save, and open the next to review",
    edits: true,
    run: (session) => session.accept(),
  },
  save: { keys: ["Ctrl+s"], help: "Save, and stay", edits: true, run: (session) => session.save() },
  skip: { keys: ["k"], help: "Skip to the next to review", edits: true, run: (session) => session.skip() },
  flag: { keys: ["!"], help: "The tree is wrong: flag it, or resolve the flag", edits: true, run: flagOrResolve },
  comments,
  history: { keys: ["H"], help: "History and drafts", run: showHistory },
  before: { keys: [","], help: "The sentence before", run: turn("before") },
  after: { keys: ["."], help: "The sentence after", run: turn("after") },
  why: {
    keys: ["w"],
    help: "Why is this suggested? Open or close",
    run: (session) => setWhy(session, !whyIsOpen()),
  },
};

/** @param {1 | -1} direction @returns {Command<Adjudicating>["run"]} */
const turnAmongDifferences = (direction) => (session) =>
  session.update((editor) => differences.turn(editor, session.differences, direction));

/** @type {Record<string, Command<Adjudicating>>} */
const ADJUDICATING = {
  side: {
    keys: [...differences.SIDE_KEYS, differences.NOBODY],
    listed: ["A", "B", "…", differences.NOBODY],
    help: "Side with this annotator, or (X) with nobody",
    // A button names its difference after the key.
    run: (session, key) => session.side(key[0], key[1] ? session.differences[Number(key.slice(1))] : undefined),
  },
  "next-difference": { keys: ["j"], help: "Next difference", run: turnAmongDifferences(1) },
  "previous-difference": { keys: ["J"], help: "Previous difference", run: turnAmongDifferences(-1) },
  accept: { keys: ["Enter"], help: "Make it gold, and open the next dispute", run: (session) => session.accept() },
  skip: { keys: ["k"], help: "Skip to the next dispute", run: (session) => session.skip() },
  comments,
};

/** @type {Record<string, Command<Practising>>} */
const PRACTISING = {
  accept: { keys: ["Enter", "Ctrl+s"], help: "Check against the gold", run: (session) => session.accept() },
  skip: { keys: ["k"], help: "Skip to the next to practise on", run: (session) => session.skip() },
};

/** @param {Session} session @returns {Record<string, Command<any>>} */
function ofMode(session) {
  if (session instanceof Annotating) return ANNOTATING;
  return session instanceof Adjudicating ? ADJUDICATING : PRACTISING;
}

/** @param {Session} session @returns {Record<string, Command>} */
export const available = (session) =>
  Object.fromEntries(
    Object.entries({ ...ofMode(session), ...EDITING }).filter(
      ([, { edits, task }]) => (session.editable || !edits) && (!task || task === session.review.task),
    ),
  );
