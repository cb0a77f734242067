/**
 * The rule editor. After each pause the text is checked, and if it is sound the two previews follow:
 * what stands at the cursor, and the change in score.
 */

import { ApiError, request } from "../api.js";
import { html } from "../review/draw/elements.js";
import { Code } from "./code.js";
import { counted, drawChanges, drawMatches, percent } from "./findings.js";
import { Pane, part } from "./pane.js";

/** @import { Checked, Fold, Summary } from "./types.js" */

const PAUSE_MS = 300;

/** @type {{ api: string, user: number, base: number | null, text: string }} */
const opening = JSON.parse(part("opening").textContent ?? "");
const [search, name, use] = ["search", "name", "use"].map((each) => /** @type {HTMLInputElement} */ (part(each)));
const corpus = /** @type {HTMLSelectElement} */ (part("corpus"));
const code = new Code(/** @type {HTMLTextAreaElement} */ (part("text")), part("backdrop"));
const atCursor = new Pane(part("matches"), showFault);
const changes = new Pane(part("changes"), showFault);
const storageKey = `rule draft ${opening.user} ${location.pathname}`;

code.text = opening.text;
/** As the textarea has it, which changes line endings. */
const pristine = code.text;
let stored = true;
let timer = 0;
let checked = "";

/** @param {string} path @param {object} fields */
const post = (path, fields, text = code.text) =>
  request("POST", `${opening.api}${path}/`, { base: opening.base, text, ...fields });

/** @param {string} kind @param {(Node | string)[]} content */
function showStatus(kind, ...content) {
  part("status").className = `notice ${kind}`;
  part("status").replaceChildren(...content);
}

/** @param {unknown} error */
function showFault(error) {
  const fault = error instanceof ApiError && error.body?.line ? error.body : null;
  code.mark(fault);
  if (!fault) return showStatus("danger", error instanceof Error ? error.message : String(error));
  const place = `Line ${fault.line}${fault.column ? `, column ${fault.column}` : ""}`;
  const jump = html("button", { type: "button", class: "small" }, place);
  jump.addEventListener("click", () => code.goTo(fault.line, fault.column));
  showStatus("danger", jump, ` ${fault.cause}`);
}

/** @param {Checked} result */
function showSound({ rule_count, edited, adopted }) {
  const notes = [
    `No errors. ${counted(rule_count, "rule")}${edited ? `, ${edited} new or changed` : ""}.`,
    adopted && `${counted(adopted, "learned rule")} will become hand-written, which learning leaves alone.`,
  ];
  showStatus("success", notes.filter(Boolean).join(" "));
}

/** @param {string} kind @param {Summary} statement */
function drawFolded(kind, { index, name, support, precision, example }) {
  const button = html("button", { type: "button", class: "small" }, `Unfold ${name || index + 1}`);
  button.addEventListener("click", () => unfold(kind, index));
  const figures = [support !== null && `support ${support}`, precision !== null && `precision ${percent(precision)}`];
  return html("li", {}, button, " ", figures.filter(Boolean).join(", "), html("div", {}, example));
}

/** @param {Fold} fold */
const drawFold = ({ kind, count, first }) => [
  html("p", { class: "muted small" }, counted(count, kind), count > first.length && `; the first ${first.length}`),
  html("div", { class: "findings" }, html("ul", {}, ...first.map((each) => drawFolded(kind, each)))),
];

/** @param {string} text @param {Checked} result */
function preview(text, { rule_line: line, fold }) {
  const fields = { corpus: corpus.value };
  part("finding").hidden = !fold;
  part("subject").textContent = fold ? `Folded ${fold.kind}s` : line ? `The rule on line ${line}` : "The rule at the cursor";
  if (fold) atCursor.ask(JSON.stringify(fold), async () => drawFold(fold));
  else if (!corpus.value) atCursor.say("Import a corpus to see matches.");
  else if (!line) atCursor.say("Put the cursor in a rule to see its matches, or on a folded line to open one.");
  else {
    const question = async () => drawMatches(await post("matches", { ...fields, line }, text));
    atCursor.ask([corpus.value, line, text].join(" "), question);
  }
  if (!corpus.value) changes.say("Import a corpus to see scores.");
  else if (text === pristine) changes.say("Nothing is changed yet.");
  else changes.ask(`${corpus.value} ${text}`, async () => drawChanges(await post("changes", fields, text)));
}

const state = () => [code.line, corpus.value, search.value, code.text].join("\n");

async function check() {
  const [asked, text] = [state(), code.text];
  if (asked === checked) return;
  checked = asked;
  try {
    const result = await post("check", { line: code.line, search: search.value });
    if (asked !== checked || text !== code.text) return;
    part("previews").classList.remove("stale");
    code.mark(null);
    showSound(result);
    preview(text, result);
  } catch (error) {
    if (asked !== checked || text !== code.text) return;
    part("previews").classList.add("stale");
    showFault(error);
  }
}

function checkSoon() {
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE_MS);
}

/** Keeps the text in the browser, for after a reload. */
function changed() {
  const edited = code.text !== pristine;
  try {
    if (edited) localStorage.setItem(storageKey, code.text);
    else localStorage.removeItem(storageKey);
    stored = true;
  } catch {
    stored = !edited;
  }
  part("unsaved").hidden = !edited;
  checked = "";
  checkSoon();
}

/** @param {string} kind @param {number} index */
async function unfold(kind, index) {
  const before = code.text;
  try {
    const { text, line } = await post("open", { kind, index });
    if (before !== code.text) return;
    code.text = text;
    if (line) code.goTo(line);
    changed();
  } catch (error) {
    showFault(error);
  }
}

/** @param {SubmitEvent} event */
async function save(event) {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (part("save"));
  button.disabled = true;
  try {
    const { page } = await post("save", { name: name.value, corpus: corpus.value || null, use: use.checked });
    discard();
    location.assign(page);
  } catch (error) {
    showFault(error);
  }
  button.disabled = false;
}

function discard() {
  code.text = pristine;
  changed();
}

code.area.addEventListener("input", changed);
for (const event of ["keyup", "pointerup"]) code.area.addEventListener(event, checkSoon);
search.addEventListener("input", checkSoon);
corpus.addEventListener("change", check);
part("form").addEventListener("submit", save);
part("discard").addEventListener("click", () => confirm("Discard your unsaved changes?") && discard());
addEventListener("beforeunload", (event) => stored || event.preventDefault());

code.text = localStorage.getItem(storageKey) ?? pristine;
code.goTo(1);
changed();
const wanted = new URLSearchParams(location.search).get("rule");
if (wanted) unfold("rule", Number(wanted));
