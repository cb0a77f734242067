/** Previews the files of the upload form as soon as they are chosen. Uploading never waits for it. */

import { request } from "./api.js";
import { html } from "./review/draw/elements.js";
import { renew } from "./review/draw/renewal.js";
import { drawTree } from "./review/draw/tree.js";

/** @import { Token, Tree } from "./review/types.js" */
/**
 * @typedef {{ format: string, encoding: string, files: number, sentences: number, tokens: number,
 *   predicates: number, arguments: number }} Group
 * @typedef {{ file: string, line: number, message: string }} Problem
 * @typedef {{ file: string, name: string, tokens: Token[], tree: Tree }} Sentence
 * @typedef {{ groups: Group[], is_partial: boolean, problem_count: number, problems: Problem[],
 *   trees: Sentence[], repeats: string[], error: string }} Preview
 */

const COUNTS = /** @type {const} */ (["files", "sentences", "tokens", "predicates", "arguments"]);
const TREE_HEIGHT = 320;

const form = /** @type {HTMLFormElement} */ (document.getElementById("upload"));
const panel = /** @type {HTMLElement} */ (document.getElementById("preview"));
const status = /** @type {HTMLElement} */ (panel.querySelector("[role=status]"));
const findings = /** @type {HTMLElement} */ (panel.querySelector(".findings"));
const chooser = /** @type {HTMLInputElement} */ (form.elements.namedItem("files"));
const encoding = /** @type {HTMLInputElement} */ (form.elements.namedItem("encoding"));
let latest = new AbortController();

chooser.addEventListener("change", preview);
encoding.addEventListener("change", preview);
// Enter here asks to see the new encoding, and must not import with it unseen.
encoding.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  preview();
});
document.getElementById("preview-again")?.addEventListener("click", preview);
if (chooser.files?.length) preview();

async function preview() {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const files = [...(chooser.files ?? [])];
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const refusal = size > Number(chooser.dataset.mostBytes) ? (chooser.dataset.tooLarge ?? "") : "";
  chooser.setCustomValidity(refusal);
  panel.hidden = !files.length;
  if (refusal) return show("", notice("danger", refusal));
  if (!files.length) return;
  show("Reading…");
  const body = new FormData();
  for (const file of files) body.append("files", file);
  body.append("encoding", encoding.value);
  try {
    /** @type {Preview} */
    const found = await request("POST", panel.dataset.url ?? "", body, { signal });
    show(verdict(found), ...parts(found));
  } catch (error) {
    if (!signal.aborted) show("", notice("danger", error instanceof Error ? error.message : String(error)));
  }
}

/** @param {string} summary @param {HTMLElement[]} elements */
function show(summary, ...elements) {
  status.textContent = summary;
  findings.replaceChildren(...elements);
}

/** @param {Preview} found */
function verdict({ error, problem_count: count, problems }) {
  if (error) return "Nothing is stored yet.";
  const listed = count > problems.length ? `; the first ${problems.length} are listed` : "";
  return `Nothing is stored yet. ${count ? figure(count) : "No"} problem${count === 1 ? "" : "s"} found${listed}.`;
}

/** @param {Preview} found */
function parts({ error, repeats, is_partial, groups, problems, trees }) {
  const partial = "Only the start of this upload was read, so the counts and problems are for that part.";
  return [
    error && notice("danger", `The import would fail. ${error}`),
    repeats.length && notice("warning", [...repeats, "Choose “Import again” if you mean to."].join("\n")),
    is_partial && notice("", partial),
    groups.length && countTable(groups),
    problems.length && problemTable(problems),
    ...trees.map(treeFigure),
  ].filter((part) => part instanceof HTMLElement);
}

/** @param {string} tone @param {string} text */
function notice(tone, text) {
  return html("p", { class: `notice error-text ${tone}`, role: tone ? "alert" : undefined }, text);
}

/** @param {number} count */
function figure(count) {
  return count.toLocaleString("en");
}

/** @param {Group[]} groups */
function countTable(groups) {
  const titles = COUNTS.map((name) => name.charAt(0).toUpperCase() + name.slice(1));
  const rows = groups.map((each) => [each.format, each.encoding, ...COUNTS.map((name) => figure(each[name]))]);
  return table(["Format", "Encoding", ...titles], rows, (column) => column > 1);
}

/** @param {Problem[]} problems */
function problemTable(problems) {
  const rows = problems.map(({ file, line, message }) => [file, `${line || ""}`, message]);
  return table(["File", "Line", "Cause"], rows, (column) => column === 1);
}

/** @param {string[]} titles @param {string[][]} rows @param {(column: number) => boolean} isNumber */
function table(titles, rows, isNumber) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, cells) =>
    html("tr", {}, ...cells.map((text, column) => html(tag, { class: isNumber(column) && "number" }, text)));
  const body = html("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return html("div", { class: "card flush" }, html("table", {}, html("thead", {}, row("th", titles)), body));
}

/** @param {Sentence} sentence */
function treeFigure(sentence) {
  const caption = html("figcaption", { class: "muted small" }, `${sentence.file}, sentence ${sentence.name}`);
  const pane = html("div", { class: "review", tabindex: 0 });
  renew(pane, [drawTree(sentence, TREE_HEIGHT, findings.clientWidth)]);
  return html("figure", {}, caption, pane);
}
