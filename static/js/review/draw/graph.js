/** The meaning graph: what a word hosts stands under it, and arcs lead to its arguments. */

import { isDoubtful } from "../model/confidence.js";
import { keyOf, primes } from "../model/items.js";
import { drawArcs } from "./arcs.js";
import { badge, badgeWidth, drawing, svg } from "./elements.js";
import { WORD_HEIGHT, drawWord, wordWidth } from "./words.js";

/** @import { Editor } from "../model/editor.js" */
/** @import { Item, Reading, Token } from "../types.js" */
/** @import { Arc, Word } from "./arcs.js" */

const BADGE_HEIGHT = 16;
/** Nouns, full verbs and adjectives, in the universal, the Penn and the Stuttgart-Tübingen tags. */
const CONTENT_TAG = /^(NOUN|PROPN|VERB|ADJ[AD]?|NN.*|NE|VV.*|JJ.*)$/;

/** @typedef {{ item: Item, reading: Reading, kind: string, mark: string }} Shown */

/** @param {Editor} editor @param {[Item, string][]} ghosts @returns {Shown[]} */
const shownOf = ({ task, items }, ghosts) => [
  ...items.map((item) => {
    const reading = task.read(item);
    return isDoubtful(reading.confidence) ? { item, reading, kind: " doubtful", mark: "?" } : { item, reading, kind: "", mark: "" };
  }),
  ...ghosts.map(([item, mark]) => ({ item, reading: task.read(item), kind: " doubtful ghost", mark: ` (${mark})` })),
];

/** @param {Shown[]} shown @returns {Arc[]} */
const arcsOf = (shown) =>
  shown.flatMap(({ item, reading, kind, mark }) =>
    reading.places.flatMap(({ index, arc }) => {
      const to = index && item.anchors[index]?.token;
      const attributes = { class: `arc${kind}`, "data-item": keyOf(item), "data-place": index };
      const copies = [item.anchors[0], item.anchors[index]].map((anchor) => anchor && primes(anchor));
      const label = arc + (copies[0] || copies[1] || "") + mark;
      return to ? [{ from: item.anchors[0].token, to, label, attributes }] : [];
    }),
  );

/** @param {Shown[]} shown @param {Token} token @param {number} number @param {boolean} markBare @returns {Word} */
function wordOf(shown, token, number, markBare) {
  const own = shown.filter(({ item }) => item.anchors[0].token === number);
  const badges = own.flatMap(({ item, reading: { tag, hosted }, kind, mark }) => {
    if (!hosted && item.anchors.slice(1).some(Boolean)) return [];
    return [{ tag: tag + primes(item.anchors[0]) + mark, key: keyOf(item), kind: `host${kind}` }];
  });
  const bare = markBare && !own.length && CONTENT_TAG.test(token.upos || token.tag);
  return {
    form: token.form,
    inputs: [token, number, bare, badges],
    width: Math.max(wordWidth(token, number), ...badges.map(({ tag }) => badgeWidth(tag))),
    height: WORD_HEIGHT + badges.length * BADGE_HEIGHT,
    draw: (x, top) =>
      svg(
        "g",
        {},
        drawWord(token, number, x, top, bare ? "bare" : ""),
        ...badges.map(({ tag, key, kind }, row) =>
          badge(tag, x, top + WORD_HEIGHT + (row + 0.5) * BADGE_HEIGHT, {
            class: kind,
            "data-item": key,
            "data-place": 0,
          }),
        ),
      ),
  };
}

/**
 * @param {Editor} editor @param {[Item, string][]} ghosts  Drawn dashed, each with its mark.
 * @param {Token[]} tokens @param {number} lineWidth @param {number} scale
 * @param {boolean} markBare  Mark content words that host nothing.
 */
export function drawGraph(editor, ghosts, tokens, lineWidth, scale, markBare) {
  const shown = shownOf(editor, ghosts);
  const words = tokens.map((token, index) => wordOf(shown, token, index + 1, markBare));
  const { shapes, width, height } = drawArcs(words, arcsOf(shown), lineWidth / scale);
  return drawing(width, height, "Meaning graph. The list beside it says the same in words.", shapes, scale);
}
