/** "Make this a rule": what one correction teaches, and what that would change elsewhere. */

import { drawChanges } from "../rules/findings.js";
import { showDialog } from "./dialogs.js";
import { html, part } from "./draw/elements.js";
import { inWords } from "./draw/list.js";
import { keyOf, without } from "./model/items.js";

/** @import { Proposal } from "../rules/types.js" */
/** @import { Annotating } from "./annotating.js" */
/** @import { Item } from "./types.js" */
/** @typedef {{ item: Item, deleted: boolean }} Correction */

const addButton = /** @type {HTMLButtonElement} */ (part("add-rule"));
/** Counts the questions, so that a slow answer cannot replace that to a later one. */
let asked = 0;

/** How the facts differ from the suggestion, the latest edit first. @param {Annotating} session @returns {Correction[]} */
export function corrections({ editable, review, editor: { task, items, past, selected } }) {
  if (!editable || review.task !== "mlf" || (review.round?.state === "open" && !review.round.assisted)) return [];
  const suggested = task.decode(review.suggestion?.content ?? []);
  const added = without(items, suggested);
  const deleted = without(suggested, items).filter((old) => !added.some((item) => task.rivals(item, old)));
  const before = past.at(-1)?.items ?? items;
  const latest = new Set([...without(items, before), ...without(before, items)].map(keyOf));
  /** @param {Item} item */
  const rank = (item) => (keyOf(item) === selected ? 0 : latest.has(keyOf(item)) ? 1 : 2);
  return [...added, ...deleted]
    .sort((one, other) => rank(one) - rank(other))
    .map((item) => ({ item, deleted: deleted.includes(item) }));
}

/** @param {unknown} error */
function showError(error) {
  part("rule-error").hidden = !error;
  part("rule-error").textContent = error instanceof Error ? error.message : "";
}

/** @param {Proposal} proposal */
function drawProposal(proposal) {
  const what = proposal.suppresses
    ? "This keeps the fact from being suggested, by a last not(…) or by a weight of −100 or less."
    : "This rule makes your fact, and relearning cannot overrule it.";
  return [
    html("p", {}, what),
    ...proposal.rules.map((rule) => html("pre", { tabindex: 0 }, rule)),
    html("h3", {}, "In other sentences"),
    ...drawChanges(proposal),
  ];
}

/** @param {Annotating} session @param {Proposal} proposal */
async function add(session, proposal) {
  addButton.disabled = true;
  try {
    const { number } = await session.server.addRule(proposal);
    /** @type {HTMLDialogElement} */ (part("rule")).close();
    session.rulesChanged(`Rule set ${number} has the rule, and is now in use.`);
  } catch (error) {
    showError(error);
    addButton.disabled = false;
  }
}

/** @param {Annotating} session @param {Item} item @param {Element} button */
async function propose(session, item, button) {
  const question = ++asked;
  const { task, items } = session.editor;
  for (const each of part("corrections").children) each.ariaPressed = `${each === button}`;
  part("proposal").replaceChildren(html("p", { class: "muted" }, "Learning…"));
  addButton.disabled = true;
  showError(null);
  try {
    const proposal = await session.server.proposeRule(session.review, task.encode(items), task.encode([item])[0]);
    if (question !== asked) return;
    part("proposal").replaceChildren(...drawProposal(proposal));
    addButton.disabled = false;
    addButton.onclick = () => add(session, proposal);
  } catch (error) {
    if (question !== asked) return;
    part("proposal").replaceChildren();
    showError(error);
  }
}

/** @param {Annotating} session */
export async function makeRule(session) {
  const buttons = corrections(session).map(({ item, deleted }) => {
    const words = inWords(item, session.editor.task.read(item), session.forms, true);
    const button = html("button", { type: "button" }, deleted ? "no " : "", ...words);
    button.addEventListener("click", () => propose(session, item, button));
    return button;
  });
  if (!buttons.length) {
    session.notice = "First add, change or delete a fact. Then it can become a rule.";
    return session.changed();
  }
  part("corrections").replaceChildren(...buttons);
  const closed = showDialog("rule");
  buttons[0].click();
  await closed;
  part("page").focus({ preventScroll: true });
}
