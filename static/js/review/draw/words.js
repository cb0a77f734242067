/** A word in a drawing, with its number, which gives way to its key while a word is being picked. */

import { SIZE, caption, svg, widthOf } from "./elements.js";

/** @import { Token } from "../types.js" */

export const WORD_HEIGHT = 22;

/** @param {number} number */
const numberWidth = (number) => Math.max(12, widthOf(`${number}`, SIZE.label) + 2);

/** @param {Token} token @param {number} number */
export const wordWidth = (token, number) => widthOf(token.form, SIZE.word) + numberWidth(number) + 9;

/** @param {Token} token @param {number} number @param {number} x @param {number} top @param {string} kind */
export function drawWord(token, number, x, top, kind = "") {
  const width = wordWidth(token, number);
  const left = x - width / 2;
  const analysis = [token.lemma, token.tag, token.upos, token.morph].filter(Boolean).join(" · ");
  return svg(
    "g",
    { class: `word ${kind}`, "data-token": number },
    svg("title", {}, analysis),
    svg("rect", { x: left, y: top, width, height: WORD_HEIGHT - 1, rx: 4, class: "box" }),
    svg("rect", {
      x: left + 1,
      y: top + 3,
      width: numberWidth(number) + 2,
      height: 17,
      rx: 3,
      class: "keycap",
    }),
    caption(`${number}`, left + 2 + numberWidth(number) / 2, top + 16, "number"),
    caption(token.form, x + numberWidth(number) / 2 + 1, top + 16, "form", SIZE.word),
  );
}
