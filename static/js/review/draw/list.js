/** Facts or frames in words ("abspielen: Gerät, Kassetten"), or in the notation. */

import { isDoubtful, percent } from "../model/confidence.js";
import { nextOffer, offers } from "../model/editor.js";
import { keyOf, primes } from "../model/items.js";
import { PLACE_KEYS } from "../model/shortcuts.js";
import { html, kbd } from "./elements.js";
import { sketch } from "./renewal.js";

/** @import { Editor } from "../model/editor.js" */
/** @import { Anchor, Item, Reading } from "../types.js" */

/** @param {Anchor | null | undefined} anchor @param {string[]} forms */
const wordAt = (anchor, forms) => (anchor ? forms[anchor.token - 1] + primes(anchor) : "–");

/**
 * @param {Item} item @param {Reading} reading @param {string[]} forms
 * @param {boolean} alone  Whether it stands apart from the item that it would be nested under.
 */
export function inWords(item, { tag, hosted, nested, places, meaning }, forms, alone) {
  const named = hosted || (nested && alone);
  const said = places
    .filter(({ index }) => index < item.anchors.length)
    .map(({ index, name }) =>
      html("bdi", { "data-place": index, title: name }, wordAt(item.anchors[index], forms)),
    );
  return [
    html("span", { class: "tag" }, tag),
    html(
      "span",
      { class: "words" },
      named && html("b", {}, wordAt(item.anchors[0], forms)),
      named && said.length > 0 && ": ",
      ...said.flatMap((word, index) => [index > 0 && ", ", word]),
      meaning && " ",
      meaning && html("span", { class: "meaning" }, meaning),
    ),
  ];
}

/** @param {number} confidence */
function sureness(confidence) {
  const doubtful = isDoubtful(confidence);
  const title = `${doubtful ? "Doubtful: the" : "The"} confidence of this suggestion`;
  return html("span", { class: "confidence", title }, doubtful && "? ", percent(confidence));
}

/** @param {string} command @param {string | undefined} key @param {string} text @param {number} [place] */
const button = (command, key, text, place) =>
  html("button", { type: "button", "data-command": command, "data-place": place }, key && kbd(key), text);

/** @param {Item} item @param {Reading} reading @param {string[]} forms @param {boolean} [copies] */
const edits = (item, { places, hosted }, forms, copies) => [
  ...places.map(({ index, name }, number) =>
    button("place", PLACE_KEYS[number], `${name}: ${wordAt(item.anchors[index], forms)}`, index),
  ),
  hosted && button("move", "m", "move"),
  hosted && copies && button("copy", "y", "copy"),
  button("change", "c", "change"),
  button("delete", "x", "delete"),
];

/** @param {Editor} editor @param {string[]} forms @param {{ notation: boolean, editable: boolean, offering: boolean, warning: boolean }} how */
export function drawList(editor, forms, { notation, editable, offering, warning }) {
  /** @param {Item} item */
  const problemOf = (item) => (warning ? editor.task.problem(item, editor.items) : "");
  const next = nextOffer(editor);
  /** @param {Item} item @param {boolean} offered */
  const row = (item, offered) => {
    const reading = editor.task.read(item, editor.items);
    const selected = keyOf(item) === editor.selected;
    const problem = offered ? "" : problemOf(item);
    const nested = reading.nested && !offered;
    const kind = [nested && "nested", isDoubtful(reading.confidence) && "doubtful"].filter(Boolean).join(" ");
    return html(
      "li",
      { class: kind, "data-item": keyOf(item), "aria-current": selected && "true" },
      html("span", { class: "number" }, `${item.anchors[nested ? 1 : 0]?.token}`),
      ...(notation ? [html("code", {}, reading.notation)] : inWords(item, reading, forms, offered)),
      // A long list of facts would drown in figures, so a fact that is sure shows its own only when selected.
      reading.confidence !== undefined &&
        (reading.nested || selected || isDoubtful(reading.confidence)) &&
        sureness(reading.confidence),
      editable && offered && button("take", next && keyOf(next) === keyOf(item) ? "t" : "", "take"),
      problem && html("span", { class: "problem" }, `⚠ ${problem}`),
      selected &&
        html(
          "div",
          { class: "controls" },
          ...(editable && !offered ? edits(item, reading, forms, editor.task.allowsCopies) : []),
          offering && button("why", "w", "why?"),
        ),
    );
  };
  /** @param {Item} item */
  const ownRow = (item) => {
    const { task, items, selected } = editor;
    const words = item.anchors.map((anchor) => wordAt(anchor, forms));
    const state = [keyOf(item) === selected, notation, problemOf(item)];
    return sketch([item, words, task.read(item, items), state], () => row(item, false));
  };
  const offered = offering ? offers(editor) : [];
  const advice = editable ? ["Click a word, or press ", kbd("n"), `, to add a ${editor.task.noun}.`] : [];
  const own = editor.items.length
    ? html("ul", { class: "items" }, ...editor.items.map(ownRow))
    : html("p", { class: "nothing" }, "Nothing yet. ", ...advice);
  if (!offered.length) return [own];
  return [
    own,
    html(
      "h3",
      {},
      `Also suggested: ${offered.length}`,
      editable && editor.suggested.length > 0 && button("take-all", "T", "use the suggestion"),
    ),
    html("ul", { class: "offers" }, ...offered.map((item) => row(item, true))),
  ];
}
