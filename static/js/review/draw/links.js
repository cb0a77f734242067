/** What ties the views together: a word, an item or a phrase is marked wherever it appears. */

import { find } from "../model/editor.js";
import { keyOf, tokensOf } from "../model/items.js";
import { dataAt, part } from "./elements.js";

/** @import { Editor } from "../model/editor.js" */

/** @param {string} mark @param {number[]} tokens @param {string[]} keys */
function markOnly(mark, tokens, keys) {
  const selectors = [
    ...tokens.map((token) => `[data-token="${token}"], [data-tokens~="${token}"]`),
    ...keys.map((key) => `[data-item="${CSS.escape(key)}"]`),
  ];
  const touched = selectors.length ? [...part("page").querySelectorAll(selectors.join())] : [];
  const marked = touched.filter((element) =>
    (element.getAttribute("data-tokens")?.split(" ") ?? []).every((token) => tokens.includes(Number(token))),
  );
  for (const element of part("page").querySelectorAll(`.${mark}`)) {
    if (!marked.includes(element)) element.classList.remove(mark);
  }
  for (const element of marked) element.classList.toggle(mark, true);
}

/** Light up what is pointed at. @param {Editor} editor @param {EventTarget | null} target */
export function light(editor, target) {
  const item = find(editor, dataAt(target, "item") ?? "");
  if (item) return markOnly("lit", tokensOf(item), [keyOf(item)]);
  const tokens = (dataAt(target, "token") ?? dataAt(target, "tokens"))?.split(" ").map(Number) ?? [];
  /** @param {number[]} own */
  const involved = (own) =>
    tokens.length > 1 ? own.every((n) => tokens.includes(n)) : own.some((n) => tokens.includes(n));
  return markOnly("lit", tokens, editor.items.filter((each) => involved(tokensOf(each))).map(keyOf));
}

/** @param {Editor} editor */
export function markSelection(editor) {
  const item = editor.picking?.item ?? find(editor, editor.selected);
  markOnly("chosen", item ? tokensOf(item) : [], item ? [keyOf(item)] : []);
  markOnly("cursor", [editor.token], []);
}

/** Mark the nodes of the syntax tree that a rule matched, and the dependencies between them. @param {number[]} nodes */
export function markMatch(nodes) {
  for (const element of part("tree").querySelectorAll("[data-token], [data-nodes]")) {
    const own = (element.getAttribute("data-token") ?? element.getAttribute("data-nodes") ?? "").split(" ");
    element.classList.toggle(
      "matched",
      own.every((node) => nodes.includes(Number(node))),
    );
  }
}

/** Write each word's key in place of its number, or the number again. @param {Map<number, string>} keys */
export function showWordKeys(keys) {
  for (const word of part("page").querySelectorAll("[data-token]")) {
    const token = Number(dataAt(word, "token"));
    const [key, label] = [keys.get(token), word.querySelector(".number")];
    if ((key ?? null) === word.getAttribute("data-key")) continue;
    if (key) word.setAttribute("data-key", key);
    else word.removeAttribute("data-key");
    if (label) label.textContent = key ?? `${token}`;
  }
}
