/**
 * What a half-typed fact may go on with.
 *
 *     ev                   evt(
 *     evt(pl               evt(plays,e-2,[
 *     evt(plays,e-2,[ta    evt(plays,e-2,[i-4
 */

import { anchorAt, hostOf } from "./items.js";
import { identifierOf, opening } from "./notation.js";
import { sortOf, withSorts } from "./sorts.js";

/** @import { Anchor, Completion, FactType, Item } from "../types.js" */
/** @import { TypeOf } from "./sorts.js" */

const MOST = 6;

/** @param {string} text @param {string} start */
const begins = (text, start) => text.toLowerCase().startsWith(start.toLowerCase());

/** Each word, then the copies. @param {string[]} forms @param {Item[]} facts */
function anchorsOf(forms, facts) {
  const copies = facts.map(({ anchors }) => anchors[0]).filter(({ copy }) => copy);
  const all = [...forms.map((_, index) => anchorAt(index + 1)), ...copies];
  return [...new Map(all.map((anchor) => [hostOf(anchor), anchor])).values()];
}

/**
 * @param {string} line  Up to the caret.
 * @param {Item[]} facts @param {FactType[]} types @param {TypeOf} typeOf @param {string[]} forms
 * @returns {Completion[]}
 */
export function completions(line, facts, types, typeOf, forms) {
  const typed = line.split(/[([,]/).at(-1)?.trimStart() ?? "";
  if (!typed) return [];
  const before = line.slice(0, -typed.length).trim();
  if (!before) {
    const named = types.filter(({ name }) => begins(name, typed));
    return named.map(({ name, description }) => ({ typed, text: `${name}(`, note: description }));
  }
  const hosting = types.find(({ name, host }) => host && before === `${name}(`);
  /** @param {Anchor} anchor */
  const textFor = (anchor) => {
    if (!hosting) return identifierOf({ ...anchor, sort: sortOf(anchor, facts, typeOf) });
    const [fact] = withSorts([{ label: hosting.name, anchors: [anchor] }, ...facts], [], typeOf);
    return opening(fact, hosting, forms);
  };
  const number = typed.replace(/^[a-z]-/, "");
  const fitting = anchorsOf(forms, facts).filter(
    (anchor) => begins(forms[anchor.token - 1], typed.replace(/^'/, "")) || begins(hostOf(anchor), number),
  );
  const found = fitting
    .slice(0, MOST)
    .map((anchor) => ({ typed, text: textFor(anchor), note: hosting ? "" : forms[anchor.token - 1] }));
  return found.some(({ text }) => text === typed) ? [] : found;
}
