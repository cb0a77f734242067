/** Why a fact was suggested: its rule, and what each of the rule's variables matched. */

import { figure, html } from "./elements.js";
import { inWords } from "./list.js";

/** @import { Derivation, Item, Reading, Sentence } from "../types.js" */

/** A token is itself, and a phrase the tokens under it. @param {Sentence} sentence @param {number} id @returns {number[]} */
function tokensUnder(sentence, id) {
  if (0 < id && id <= sentence.tokens.length) return [id];
  const children = sentence.tree.nodes.filter(({ parent }) => parent === id);
  return children.flatMap((child) => tokensUnder(sentence, child.id)).sort((a, b) => a - b);
}

/** @param {string} variable @param {number} id @param {Sentence} sentence */
function binding(variable, id, sentence) {
  const node = sentence.tree.nodes.find((each) => each.id === id);
  const tokens = tokensUnder(sentence, id);
  return html(
    "li",
    { "data-tokens": tokens.join(" ") },
    html("code", {}, variable),
    html("bdi", {}, node ? tokens.map((token) => sentence.tokens[token - 1].form).join(" ") : "the root"),
    html("span", { class: "tag" }, [node?.category, node?.edge].filter(Boolean).join(" · ")),
  );
}

/**
 * @param {Item} fact @param {Reading} reading @param {Derivation} derivation
 * @param {{ rule_set: string, page: string }} source @param {Sentence} sentence
 */
export function drawDerivation(fact, reading, { rule, page, nodes, score }, source, sentence) {
  const forms = sentence.tokens.map(({ form }) => form);
  const [tag, words] = inWords(fact, reading, forms, true);
  const links = [
    html("a", { href: page, target: "_blank" }, "this rule"),
    " of ",
    html("a", { href: source.page, target: "_blank" }, source.rule_set),
  ];
  const bindings = Object.entries(nodes).map(([variable, id]) => binding(variable, id, sentence));
  return [
    html("p", {}, tag, " ", words, " · suggested by ", ...links, `, with score ${figure(score)}`),
    html(
      "div",
      { class: "derivation" },
      html("ul", { "aria-label": "What its variables matched" }, ...bindings),
      html("pre", {}, rule),
    ),
  ];
}
