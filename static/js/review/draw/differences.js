/** The differences of a dispute, each a choice among what the annotators have. */

import { NOBODY, chosen, isOpen, outcome } from "../model/differences.js";
import { keyOf } from "../model/items.js";
import { html, kbd } from "./elements.js";
import { inWords } from "./list.js";

/** @import { Adjudicating } from "../adjudicating.js" */
/** @import { Difference } from "../model/differences.js" */
/** @import { Item } from "../types.js" */

/** @param {Adjudicating} session @param {Item[]} items @param {boolean} notation */
function claims({ editor, forms }, items, notation) {
  if (!items.length) return [html("span", { class: "claim muted" }, "nothing")];
  const alone = items.every((item) => editor.task.read(item).nested);
  return items.map((item) => {
    const reading = editor.task.read(item, [...items, ...editor.items]);
    const content = notation ? [html("code", {}, reading.notation)] : inWords(item, reading, forms, alone);
    return html("span", { class: "claim", "data-item": keyOf(item) }, ...content);
  });
}

/** @param {Adjudicating} session @param {Difference} difference @param {boolean} notation */
function drawDifference(session, difference, notation) {
  const { editor } = session;
  const [open, taken, current] = [isOpen(editor, difference), chosen(editor, difference), difference === session.atHand];
  /** @param {string[]} keys @param {boolean} pressed @param {Element[]} content @param {string} who */
  const option = (keys, pressed, content, who) =>
    html(
      "button",
      { type: "button", "data-command": "side", "data-argument": `${keys[0]}${difference.index}`, "aria-pressed": `${pressed}` },
      html("span", { class: "keys" }, ...keys.map(kbd)),
      html("span", { class: "claims" }, ...content),
      html("span", { class: "who" }, who),
    );
  const own = !open && !taken;
  const options = difference.alternatives.map((each) =>
    option(session.keysOf(each), each === taken, claims(session, each.items, notation), each.annotators.join(", ")),
  );
  if (own) options.push(option([NOBODY], true, claims(session, outcome(editor, difference), notation), "you"));
  else if (current && difference.alternatives.every(({ items }) => items.length))
    options.push(option([NOBODY], false, [html("span", { class: "claim muted" }, "none of these")], ""));
  return html("li", { class: open && "open", "aria-current": current && "true" }, ...options);
}

/** @param {Adjudicating} session @param {boolean} notation */
export const drawDifferences = (session, notation) => [
  html("h2", {}, "Differences"),
  html("ol", {}, ...session.differences.map((each) => drawDifference(session, each, notation))),
];
