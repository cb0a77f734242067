/** Draws a rule's matches and a draft's changes, for the editor, a rule's page and the review page. */

import { html } from "../review/draw/elements.js";

/** @import { Changes, Counts, Finding, Findings, Matches, Sample, Survey } from "./types.js" */

/** Words shown on either side of a fact's own. */
const CONTEXT = 8;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {Finding} finding */
function drawFinding({ page, forms, fact, tokens, gold, change }) {
  const start = Math.max(0, Math.min(...tokens) - 1 - CONTEXT);
  const end = Math.max(...tokens) + CONTEXT;
  const words = forms.slice(start, end).flatMap((form, place) => {
    const token = start + place + 1;
    return [tokens.includes(token) ? html("mark", { class: token === tokens[0] && "host" }, form) : form, " "];
  });
  return html(
    "li",
    {},
    html("a", { href: page, target: "_blank", dir: "auto" }, start > 0 && "… ", ...words, end < forms.length && "…"),
    html(
      "div",
      {},
      change && `${change} `,
      html("code", {}, fact),
      gold.length > 0 && " gold has ",
      gold.length > 0 && html("code", {}, gold.join(" ")),
    ),
  );
}

/** @param {string} title @param {string} tone @param {Findings} findings */
function drawGroup(title, tone, { count, first }, open = true) {
  if (!count) return [];
  const badge = html("span", { class: `badge ${tone}` }, count.toLocaleString("en"));
  const note = count > first.length && html("span", { class: "muted small" }, ` the first ${first.length}`);
  const summary = html("summary", {}, `${title} `, badge, note);
  return [html("details", { class: `findings ${tone}`, open }, summary, html("ul", {}, ...first.map(drawFinding)))];
}

/** @param {Survey} survey */
function drawExtent({ gold, others }) {
  /** @param {Sample} sample */
  const extent = ({ seen, total }) =>
    `${seen < total ? `${seen.toLocaleString("en")} of ` : ""}${counted(total, "sentence")}`;
  return html("p", { class: "muted small" }, `Looked at ${extent(gold)} with gold and ${extent(others)} without.`);
}

/** @param {Matches} matches */
export function drawMatches(matches) {
  const { right, wrong, unjudged, outranked } = matches;
  const judged = right.count + wrong.count;
  const verdict = judged
    ? `${right.count.toLocaleString("en")} right, ${wrong.count.toLocaleString("en")} wrong: precision ${percent(right.count / judged)}`
    : unjudged.count + outranked.count
      ? "The gold judges none of its matches"
      : "No matches";
  return [
    html("p", { class: "verdict" }, verdict),
    drawExtent(matches),
    html(
      "div",
      { class: "groups" },
      ...drawGroup("Wrong", "danger", wrong),
      ...drawGroup("Right", "success", right),
      ...drawGroup("Without gold", "info", unjudged, !judged),
      ...drawGroup("Outranked by another rule", "warning", outranked, !judged && !unjudged.count),
    ),
  ];
}

/** @param {number} before @param {number} after */
function drawShift(before, after) {
  const points = 100 * (after - before);
  const shift = `${points > 0 ? "+" : "−"}${Math.abs(points).toFixed(Math.abs(points) < 0.005 ? 3 : 2)}`;
  const tone = points > 0 ? "gain" : "loss";
  return html("td", { class: "number" }, percent(after), points !== 0 && html("b", { class: tone }, ` ${shift}`));
}

/** The scores of the draft, overall and for each type that it changes. @param {Changes} changes */
function drawScores({ before, after }) {
  const none = { precision: 0, recall: 0, f1: 0, right: 0, found: 0 };
  const measures = /** @type {const} */ (["precision", "recall", "f1"]);
  /** @param {string} name @param {Counts} old @param {Counts} fresh */
  const row = (name, old, fresh) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...measures.map((each) => drawShift(old[each], fresh[each])));
  const types = Object.keys({ ...after.by_type, ...before.by_type }).flatMap((name) => {
    const [old, fresh] = [before, after].map((score) => score.by_type[name] ?? none);
    return old.right === fresh.right && old.found === fresh.found ? [] : [row(name, old, fresh)];
  });
  const heads = ["Precision", "Recall", "F1"].map((name) => html("th", { class: "number" }, name));
  return html(
    "table",
    { class: "shifts" },
    html("thead", {}, html("tr", {}, html("th", {}, "On the gold"), ...heads)),
    html("tbody", {}, row("all facts", before.overall, after.overall), ...types),
  );
}

/** @param {Changes} changes */
export function drawChanges(changes) {
  const { better, worse, unjudged, gold } = changes;
  const any = better.count + worse.count + unjudged.count > 0;
  return [
    gold.seen ? drawScores(changes) : html("p", {}, "There is no gold to score on."),
    drawExtent(changes),
    ...(any ? [] : [html("p", {}, "No fact changes.")]),
    html(
      "div",
      { class: "groups" },
      ...drawGroup("Worse", "danger", worse),
      ...drawGroup("Better", "success", better),
      ...drawGroup("Changed, without gold", "info", unjudged),
    ),
  ];
}
