/** test_model.py runs this, and gives it the scheme that the server sends. */

import assert from "node:assert/strict";
import { test } from "node:test";

import * as edit from "../../../static/js/review/model/editor.js";
import { factTask } from "../../../static/js/review/model/facts.js";
import { frameTask } from "../../../static/js/review/model/frames.js";
import { keyOf } from "../../../static/js/review/model/items.js";

const SCHEME = JSON.parse(process.env.SCHEME);
const FORMS = ["Ann", "plays", "old", "tapes", "today"];
const FACTS = [
  { type: "object", identifiers: ["i-1"] },
  { type: "evt", identifiers: ["e-2", "i-1", "i-4"] },
  { type: "object", identifiers: ["i-4"] },
];
const FRAMES = [{ predicate: 2, sense: "play.01", arguments: [{ token: 1, role: "ARG0" }] }];

function opened(makeTask, start) {
  const task = makeTask(SCHEME, FORMS, { start, sentence: { tokens: FORMS.map((form) => ({ form })) } });
  return edit.open(task, FORMS.length, task.decode(start), task.decode(start));
}

const withFacts = () => opened(factTask, FACTS);
const withFrames = () => opened(frameTask, FRAMES);
const content = ({ task, items }) => task.encode(items);
const written = ({ task, items }) => items.map((item) => task.read(item).notation);
const at = (editor, token) => edit.current(edit.goTo(editor, token));

test("a deleted suggestion stays on offer, and can be taken again", () => {
  const deleted = edit.replace(withFacts(), at(withFacts(), 2), null);
  assert.deepEqual(edit.offers(deleted).map(keyOf), ["evt 2 1 4"]);
  assert.deepEqual(content(edit.take(deleted, edit.nextOffer(deleted))), FACTS);
});

test("nothing changes until the last word is picked", () => {
  const event = at(withFacts(), 2);
  const halfway = edit.pick(edit.ask(withFacts(), event, event, [1, 2]), null);
  assert.deepEqual(content(halfway), FACTS);
  assert.equal(written(edit.pick(halfway, 1))[1], "evt(plays,e-2,[_,i-1])");
});

test("an argument follows the sort of its word's new type", () => {
  const tapes = at(withFacts(), 4);
  const retyped = edit.replace(withFacts(), tapes, { ...tapes, label: "evt" });
  assert.deepEqual(written(retyped).slice(1), ["evt(plays,e-2,[i-1,e-4])", "evt(tapes,e-4,[])"]);
});

test("a copy has an identifier and arguments of its own", () => {
  const copied = [5, 4].reduce(edit.pick, edit.copy(withFacts(), at(withFacts(), 2)));
  assert.deepEqual(written(copied).slice(1, 3), ["evt(plays,e-2,[i-1,i-4])", "evt(plays,e-2.1,[i-5,i-4])"]);
});

test("roles move with their predicate, and go with it", () => {
  const plays = at(withFrames(), 2);
  const moved = edit.pick(edit.ask(withFrames(), plays, plays, [0]), 4);
  assert.deepEqual(content(moved), [{ ...FRAMES[0], predicate: 4 }]);
  assert.deepEqual(content(edit.replace(moved, at(moved, 4), null)), []);
});

/** Picks one of a list at random, by the Park–Miller generator. */
const chooser = (seed) => (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];

/** Adds, deletes, retypes, moves, copies or takes an item, and picks the words that this asks for. */
function randomEdit(editor, choose) {
  const { task, items } = editor;
  const token = () => choose([1, 2, 3, 4, 5]);
  const put = (old, { item }) => edit.ask(editor, old, item, task.missing(item));
  const [item, offer] = [choose(items), edit.nextOffer(editor)];
  const edits = [
    () => put(null, choose(task.additions(items, token()))),
    offer && (() => edit.take(editor, offer)),
    item && (() => edit.replace(editor, item, null)),
    item && (() => put(item, choose(task.alternatives(item, items)))),
    item && (() => edit.ask(editor, item, item, [0])),
    item && (() => edit.askForArgument(edit.select(editor, item), choose([0, 1]))),
    item && task.allowsCopies && (() => edit.copy(editor, item)),
  ];
  let edited = choose(edits.filter(Boolean))();
  while (edited.picking) edited = edit.pick(edited, token());
  return edited;
}

for (const start of [withFacts, withFrames]) {
  test(`random edits survive saving, and undo and redo retrace them: ${start.name}`, () => {
    for (let seed = 1; seed <= 100; seed++) {
      const choose = chooser(seed);
      let editor = start();
      const history = [content(editor)];
      while (history.length < 20) {
        editor = randomEdit(editor, choose);
        history[editor.past.length] = content(editor);
        const reopened = editor.task.decode(content(editor));
        assert.deepEqual(reopened.map(keyOf).sort(), editor.items.map(keyOf).sort(), `seed ${seed}`);
      }
      for (const [move, contents] of [[edit.undo, [...history].reverse()], [edit.redo, history]]) {
        for (const expected of contents) {
          assert.deepEqual(content(editor), expected, `seed ${seed}`);
          editor = move(editor);
        }
      }
    }
  });
}
