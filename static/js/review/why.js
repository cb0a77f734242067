/** The "Why?" panel. While it is open, it explains whichever row is selected. */

import { drawDerivation } from "./draw/derivation.js";
import { html, part } from "./draw/elements.js";
import { markMatch } from "./draw/links.js";
import { drawExplanation } from "./draw/neighbours.js";
import { find } from "./model/editor.js";
import { keyOf, tokensOf } from "./model/items.js";

/** @import { Session } from "./session.js" */
/** @import { Item } from "./types.js" */
/** @typedef {{ content: Node[], nodes?: number[] }} Answer  `nodes` are those of the tree to light up. */

const panel = part("why");
/** Counts the questions, so that a slow answer cannot replace that to a later one. */
let asked = 0;

export const whyIsOpen = () => !panel.hidden;

/** @param {Session} session @param {boolean} open */
export function setWhy(session, open) {
  if (!open && panel.contains(document.activeElement)) part("page").focus({ preventScroll: true });
  panel.hidden = !open;
  session.changed();
}

/** @param {string} text @returns {Answer} */
const saying = (text) => ({ content: [html("p", { class: "muted" }, text)] });

/** @param {Session} session @param {Item} fact @returns {Promise<Answer>} */
async function explainFact({ server, review, editor: { task, items }, forms }, fact) {
  const { derivations, ...source } = await server.derivations(review);
  const derivation = derivations.find((each) => keyOf(task.decode([each.fact])[0]) === keyOf(fact));
  if (derivation) {
    const content = drawDerivation(fact, task.read(fact), derivation, source, review.sentence);
    return { content, nodes: Object.values(derivation.nodes) };
  }
  if (items.includes(fact)) return saying("No rule suggests this fact.");
  return saying(`No rule suggests this fact. It comes from the frame of “${forms[tokensOf(fact)[0] - 1]}”.`);
}

/** For a predicate, its least certain role is explained. @param {Session} session @param {Item} item @returns {Promise<Answer>} */
async function explainRole({ server, review, editor: { task, items }, forms }, item) {
  const [predicate] = tokensOf(item);
  const roles = items.filter((each) => task.read(each).nested && tokensOf(each)[0] === predicate);
  /** @param {Item} role */
  const confidence = (role) => task.read(role).confidence ?? 1;
  const role = task.read(item).nested ? item : roles.toSorted((a, b) => confidence(a) - confidence(b))[0];
  if (!role) return saying("This predicate has no roles to explain.");
  const [token, ...others] = [role, ...roles].map((each) => tokensOf(each)[1]);
  const explanation = await server.explanation(review, predicate, token, others);
  return { content: drawExplanation(explanation, forms, token, role.label) };
}

/** @param {Session} session @returns {Promise<Answer>} */
async function answer(session) {
  const item = find(session.editor, session.editor.selected);
  if (!item) return saying("Select a row to see why it was suggested.");
  try {
    return await (session.review.task === "mlf" ? explainFact : explainRole)(session, item);
  } catch (error) {
    return saying(error instanceof Error ? error.message : String(error));
  }
}

/** @param {Session} session */
export async function showWhy(session) {
  const question = ++asked;
  markMatch([]);
  if (!whyIsOpen()) return part("answer").replaceChildren();
  panel.ariaBusy = "true";
  const { content, nodes = [] } = await answer(session);
  if (question !== asked) return;
  panel.ariaBusy = "false";
  part("answer").replaceChildren(...content);
  panel.scrollTo(0, 0);
  markMatch(nodes);
}
