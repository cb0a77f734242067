/** Why a role was suggested: the vote, and each neighbour that took part in it. */

import { percent } from "../model/confidence.js";
import { drawAlignment } from "./alignment.js";
import { figure, html } from "./elements.js";

/** @import { Explanation, Vote } from "../types.js" */

/** Drawings are made only for this many neighbours until the rest are asked for. */
const AT_FIRST = 6;

/** @param {{ weight: number }[]} votes */
const weightOf = (votes) => votes.reduce((sum, { weight }) => sum + weight, 0);

/** @param {Explanation} explanation @param {number} total */
function tally({ votes, vote_count, taken, tally: shares }, total) {
  const rows = shares.map(({ role, weight, neighbours }) =>
    html(
      "li",
      {},
      html("b", {}, role),
      html("meter", { value: weight / total, "aria-label": `Share of the vote for ${role}` }),
      `${percent(weight / total)} (${neighbours} of ${vote_count})`,
      taken.includes(role) && ", but another argument has it",
    ),
  );
  return votes.length ? [html("ul", { class: "tally", "aria-label": "The vote" }, ...rows)] : [];
}

/** The neighbour's sentence, with its predicate in bold and the argument that votes underlined. @param {Vote} vote */
function quotation({ sentence, predicate, token }) {
  if (!sentence) return html("p", { class: "muted" }, "Its sentence is no longer in the project.");
  const words = sentence.forms.flatMap((form, index) => [
    index + 1 === token ? html("u", {}, form) : index + 1 === predicate ? html("b", {}, form) : form,
    " ",
  ]);
  return html("p", { dir: "auto" }, ...words);
}

/** @param {Explanation} explanation @param {string[]} forms @param {number} token @param {string} chosen  The role on the page. */
export function drawExplanation(explanation, forms, token, chosen) {
  const { role, confidence, subtree, votes, vote_count } = explanation;
  const total = weightOf(explanation.tally) || 1;
  /** @param {Vote} vote */
  const card = (vote) =>
    html(
      "li",
      {},
      html(
        "header",
        {},
        html("b", {}, vote.role),
        `weight ${percent(vote.weight / total)} · distance ${figure(vote.distance)}`,
        vote.sentence && html("a", { href: vote.sentence.page, target: "_blank" }, vote.sentence.name),
      ),
      drawAlignment(subtree, forms, token, vote),
      quotation(vote),
    );
  const cards = html("ul", { class: "neighbours" }, ...votes.slice(0, AT_FIRST).map(card));
  const rest = votes.slice(AT_FIRST);
  const more = html("button", { type: "button" }, `Show ${rest.length} more`);
  more.addEventListener("click", () => {
    cards.append(...rest.map(card));
    more.hidden = true;
  });
  const verdict = html(
    "p",
    {},
    `The model labels “${forms[token - 1]}” `,
    html("b", {}, role),
    `, with ${percent(confidence)} confidence`,
    role === chosen ? ". " : `; this page has ${chosen}. `,
    votes.length
      ? html("span", { class: "muted" }, "Above: this frame. Below: a neighbour. Between: costs.")
      : "No example lines up with it, so it gets the commonest role.",
  );
  const omitted =
    vote_count > votes.length &&
    `The ${vote_count - votes.length} farthest votes are counted, but not drawn.`;
  const foot = html("p", { class: "muted" }, rest.length > 0 && more, " ", omitted);
  return [verdict, ...tally(explanation, total), cards, foot];
}
