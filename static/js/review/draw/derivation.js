/** Why a fact was suggested: its rule, what each of the rule's variables matched, and the weights that counted. */

import { figure, html } from "./elements.js";
import { inWords } from "./list.js";

/** @import { Derivation, Item, Reading, Reason, Sentence, Weighted } from "../types.js" */

const HEAVIEST = 3;

/** A token is itself, and a phrase the tokens under it. @param {Sentence} sentence @param {number} id @returns {number[]} */
function tokensUnder(sentence, id) {
  if (0 < id && id <= sentence.tokens.length) return [id];
  const children = sentence.tree.nodes.filter(({ parent }) => parent === id);
  return children.flatMap((child) => tokensUnder(sentence, child.id)).sort((a, b) => a - b);
}

/** @param {Sentence} sentence @param {number} id */
function wordsOf(sentence, id) {
  return id ? tokensUnder(sentence, id).map((token) => sentence.tokens[token - 1].form).join(" ") : "the root";
}

/** @param {string} variable @param {number} id @param {Sentence} sentence */
function binding(variable, id, sentence) {
  const node = sentence.tree.nodes.find((each) => each.id === id);
  const tokens = tokensUnder(sentence, id);
  return html(
    "li",
    { "data-tokens": tokens.join(" ") },
    html("code", {}, variable),
    html("bdi", {}, wordsOf(sentence, id)),
    html("span", { class: "tag" }, [node?.category, node?.edge].filter(Boolean).join(" · ")),
  );
}

/** @param {number} weight */
const signed = (weight) => `${weight > 0 ? "+" : ""}${figure(weight)}`;

/** @param {Weighted[]} terms */
function weights(terms) {
  return html("ul", {}, ...terms.map(({ weight, conditions }) => html("li", {}, html("b", {}, signed(weight)), html("code", {}, conditions))));
}

/** The path, the heaviest conditions that held, and the others on request. @param {Reason} reason @param {Sentence} sentence */
function drawReason({ kind, name, nodes, conditions, weight, held, total }, sentence) {
  const words = Object.entries(nodes).map(([variable, id]) => `${variable} = ${wordsOf(sentence, id)}`);
  const others = held.slice(HEAVIEST);
  const rest = `${signed(others.reduce((sum, term) => sum + term.weight, 0))} from ${others.length} more`;
  return html(
    "li",
    {},
    html("p", {}, html("b", {}, `${signed(total)} ${kind} ${name} `), html("bdi", {}, words.join(", "))),
    weights([...(conditions ? [{ weight, conditions }] : []), ...held.slice(0, HEAVIEST)]),
    ...(others.length ? [html("details", {}, html("summary", {}, rest), weights(others))] : []),
  );
}

/**
 * @param {Item} fact @param {Reading} reading @param {Derivation} derivation
 * @param {{ rule_set: string, page: string }} source @param {Sentence} sentence
 */
export function drawDerivation(fact, reading, { rule, page, nodes, score, reasons }, source, sentence) {
  const forms = sentence.tokens.map(({ form }) => form);
  const [tag, words] = inWords(fact, reading, forms, true);
  const links = [
    html("a", { href: page, target: "_blank" }, "this rule"),
    " of ",
    html("a", { href: source.page, target: "_blank" }, source.rule_set),
  ];
  const bindings = Object.entries(nodes).map(([variable, id]) => binding(variable, id, sentence));
  const weighed = reasons.length > 1 || reasons[0].held.length > 0;
  const parts = reasons.map((reason) => drawReason(reason, sentence));
  return [
    html("p", {}, tag, " ", words, " · suggested by ", ...links, `, with score ${figure(score)}`),
    html(
      "div",
      { class: "derivation" },
      html("ul", { "aria-label": "What its variables matched" }, ...bindings),
      html("pre", {}, rule),
    ),
    ...(weighed ? [html("p", { class: "muted" }, "Its score is the sum of these parts:"), html("ul", { class: "reasons" }, ...parts)] : []),
  ];
}
