/** Shows the session. Each part is drawn again only when what it depends on has changed. */

import { Adjudicating } from "./adjudicating.js";
import { Annotating } from "./annotating.js";
import { drawDifferences } from "./draw/differences.js";
import { html, kbd, part } from "./draw/elements.js";
import { drawGraph } from "./draw/graph.js";
import { markSelection, showWordKeys } from "./draw/links.js";
import { drawList } from "./draw/list.js";
import { renew } from "./draw/renewal.js";
import { drawTree } from "./draw/tree.js";
import { wordKeys } from "./model/shortcuts.js";
import { preference } from "./preferences.js";
import { corrections } from "./teaching.js";
import { showWhy, whyIsOpen } from "./why.js";

/** @import { Session } from "./session.js" */

/** Room under the cursor, in pixels, for a word's labels or the heading at the foot of the list. */
const CLEARANCE = 36;
/** A sentence with more tokens is set smaller, so that more of it is in view. */
const LONG = 35;
const LONG_SCALE = 0.87;
/** The share of the window's height that the tree shrinks to. */
const TREE_SHARE = { long: 0.22, short: 0.36 };
const NO_TREE = "The layer in use has no tree for this sentence.";

/** @type {Map<string, unknown[]>} */
const drawnFrom = new Map();

/** Whether these differ from the last call of this name. @param {string} name @param {unknown[]} inputs */
function changed(name, ...inputs) {
  const earlier = drawnFrom.get(name);
  drawnFrom.set(name, inputs);
  return !earlier || inputs.some((input, index) => input !== earlier[index]);
}

/** A part that the pages for disputes or practice leave out. @param {string} name */
const optional = (name) => document.getElementById(`review-${name}`);

/** @param {Session} session */
function showSentence({ review: { sentence, corpus, pages } }) {
  const place = `Sentence ${sentence.number.toLocaleString("en")} of ${corpus.sentence_count.toLocaleString("en")}`;
  document.title = `${place} · ${corpus.name}`;
  part("place").textContent = place;
  part("place").title = sentence.name;
  for (const [task, url] of Object.entries(pages)) optional(`task-${task}`)?.setAttribute("href", url);
  for (const side of /** @type {const} */ (["before", "after"])) {
    part(side).textContent = part(side).title = sentence[side]?.text ?? "";
    optional(`turn-${side}`)?.toggleAttribute("disabled", !sentence[side]);
  }
  const words = sentence.tokens.flatMap(({ form }, index) => [
    html("span", { "data-token": index + 1 }, form),
    " ",
  ]);
  part("text").replaceChildren(...words);
  part("page").classList.toggle("long", sentence.tokens.length > LONG);
  for (const name of ["graph", "tree", "list"]) part(name).scrollTo(0, 0);
}

/** @param {Session} session @param {number} width */
function showTree({ review: { sentence } }, width) {
  const isParsed = sentence.tree.nodes.some(({ parent, edge, category }) => parent || edge || category);
  const share = TREE_SHARE[sentence.tokens.length > LONG ? "long" : "short"];
  const [room, across] = preference("tree") === "large" ? [Infinity, Infinity] : [innerHeight * share, width];
  const tree = isParsed ? drawTree(sentence, room, across) : html("p", { class: "notice" }, NO_TREE);
  renew(part("tree"), [tree]);
}

/** What to do next, or what has just happened. @param {Session} session */
function prompt({ editor: { picking, task }, forms, notice, editable, advice }) {
  if (notice || !editable) return [notice || "You can read this project, but not change it."];
  if (!picking) return [advice];
  const { tag, places } = task.read(picking.item);
  const [place] = picking.places;
  const name = places.find(({ index }) => index === place)?.name ?? "new word";
  return [
    html("b", {}, `${tag} “${forms[picking.item.anchors[0].token - 1]}”, ${name}:`),
    " press a word’s letter, or click the word. ",
    place && task.allowsUnsaid
      ? html("button", { type: "button", "data-command": "unsaid" }, kbd("Space"), "unsaid")
      : "",
    html("button", { type: "button", "data-command": "cancel" }, kbd("Esc"), "cancel"),
  ];
}

/** @param {Session} session */
function showState(session) {
  const [kind, text] = session.status;
  part("status").dataset.kind = kind;
  if (changed("status", text)) part("status").textContent = text;
  const { gold, suggestion } = session.review;
  const source = gold ? gold.suggested_by : suggestion?.source;
  part("status").title = source ? `${text}. Suggestion: ${source}` : text;
  const threads = optional("thread-count");
  if (threads && changed("threads", session.review.thread_count)) {
    threads.textContent = `${session.review.thread_count}`;
    threads.hidden = !session.review.thread_count;
  }
  part("error").textContent = session.error;
  part("page").classList.toggle("picking", Boolean(session.editor.picking));
  if (changed("prompt", session.editor.picking, session.notice))
    part("prompt").replaceChildren(...prompt(session));
  part("undo").toggleAttribute("disabled", !session.editor.past.length);
  part("redo").toggleAttribute("disabled", !session.editor.future.length);
  part("make-rule").hidden = !(session instanceof Annotating && corrections(session).length);
  part("show-notation").setAttribute("aria-pressed", `${preference("list") === "notation"}`);
}

/** @param {Adjudicating} session @param {boolean} notation */
function showDifferences(session, notation) {
  const pane = part("differences");
  if (pane.contains(document.activeElement)) part("page").focus({ preventScroll: true });
  pane.replaceChildren(...drawDifferences(session, notation));
  pane.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function scrollToCursor() {
  for (const [name, selector] of [
    ["graph", ".cursor"],
    ["tree", ".cursor"],
    ["list", "[aria-current]"],
  ]) {
    const pane = part(name);
    const target = pane.querySelector(selector);
    if (!target) continue;
    const [inner, outer] = [target.getBoundingClientRect(), pane.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right)
      pane.scrollLeft += inner.left - outer.left - outer.width / 2;
    if (name !== "tree" && (inner.top < outer.top || inner.bottom > outer.bottom - CLEARANCE)) {
      pane.scrollTop += inner.top - outer.top - outer.height / 2;
    }
  }
}

/** @param {Session} session */
export function show(session) {
  const { editor, review, forms } = session;
  const notation = preference("list") === "notation";
  const disputed = session instanceof Adjudicating;
  if (changed("size", preference("tree"))) part("tree").dataset.size = preference("tree");
  const width = part("graph").clientWidth;
  if (changed("sentence", editor.task)) showSentence(session);
  if (changed("syntax", editor.task, preference("tree"), innerHeight, width)) showTree(session, width);
  const { ghosts } = session;
  if (changed("graph", editor.items, width, JSON.stringify(ghosts))) {
    const scale = forms.length > LONG ? LONG_SCALE : 1;
    renew(part("graph"), [drawGraph(editor, ghosts, review.sentence.tokens, width, scale, review.task === "mlf")]);
  }
  // While differences are open, facts lack the ones that they refer to.
  const warning = !(disputed && session.open.length);
  if (changed("list", editor.items, editor.selected, editor.token, notation, warning)) {
    const focused = part("list").contains(document.activeElement);
    const how = { notation, warning, editable: session.editable, offering: session instanceof Annotating };
    renew(part("list"), drawList(editor, forms, how));
    if (focused) part("page").focus({ preventScroll: true });
  }
  if (disputed && changed("differences", editor.items, editor.decided, editor.selected, notation))
    showDifferences(session, notation);
  showState(session);
  markSelection(editor);
  const host = editor.picking?.item.anchors[0].token;
  if (changed("keys", host, host && width)) showWordKeys(host ? wordKeys(forms, host) : new Map());
  if (changed("why", editor.items, editor.selected, whyIsOpen())) showWhy(session);
  const layout = [editor.task, preference("tree"), whyIsOpen()];
  if (changed("tree", ...layout)) part("tree").scrollTop = part("tree").scrollHeight;
  if (changed("cursor", ...layout, editor.token, editor.selected)) scrollToCursor();
}
