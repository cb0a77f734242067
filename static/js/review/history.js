/** The history: the person's other drafts, then every save with what it changed, newest first. */

import { provenance, showDialog, timeOf } from "./dialogs.js";
import { html, part } from "./draw/elements.js";
import { inWords } from "./draw/list.js";
import { identical, without } from "./model/items.js";

/** @import { Annotating } from "./annotating.js" */
/** @import { Draft, Item, Review, Revision } from "./types.js" */

/** @param {Annotating} session @param {Item[]} before @param {Item[]} after */
function differences({ editor: { task }, forms }, before, after) {
  /** @param {"ins" | "del"} name @param {string} sign @returns {(item: Item) => Element} */
  const row = (name, sign) => (item) =>
    html("li", {}, html(name, {}, html("b", {}, sign), ...inWords(item, task.read(item), forms, true)));
  const rows = [...without(before, after).map(row("del", "−")), ...without(after, before).map(row("ins", "+"))];
  return rows.length ? html("ul", {}, ...rows) : html("p", { class: "muted" }, "No difference.");
}

/** @param {string} name @param {() => unknown} run */
function action(name, run) {
  const button = html("button", { type: "button" }, name);
  button.addEventListener("click", () => {
    /** @type {HTMLDialogElement} */ (part("history")).close();
    run();
  });
  return button;
}

/** @param {string} title @param {Element[]} actions @param {Element} changes */
const entry = (title, actions, changes) =>
  html("li", {}, html("header", {}, html("h3", {}, title), ...actions), changes);

/** @param {Annotating} session @param {Draft} draft */
function draftEntry(session, draft) {
  const { task, items } = session.editor;
  const actions = [action("Use", () => session.useDraft(draft)), action("Discard", () => session.work.discard(draft))];
  const title = `Your draft of ${timeOf(draft.written_at)}, compared with the screen`;
  return entry(title, actions, differences(session, items, task.decode(draft.content)));
}

/** An import may speak for some fact types only, and restoring it must not deny the others. @param {Annotating} session @param {Revision} revision */
function restored({ editor: { task, items } }, { content, covers }) {
  const kept = covers ? items.filter(({ label }) => !covers.includes(label)) : [];
  return task.decode([...content, ...task.encode(kept)]);
}

const ORIGINS = { accepted: "accepted as suggested", corrected: "corrected", agreed: "agreed", adjudicated: "adjudicated" };

/** @param {Revision} revision @param {Review} review */
function standingOf({ id }, { gold, entry }) {
  if (id === entry?.id) return " (your version)";
  if (!gold?.made_by.some((each) => each.id === id)) return "";
  return gold.origin === "imported" ? " (the gold)" : ` (the gold, ${ORIGINS[gold.origin]})`;
}

/** @param {Annotating} session @param {Revision} revision @param {Revision | undefined} earlier */
function revisionEntry(session, revision, earlier) {
  const { task, items } = session.editor;
  const stands = revision.id === session.review.version;
  const offered = session.editable && !(stands && identical(items, restored(session, revision)));
  const source = revision.suggested_by ? `, from the suggestion of ${revision.suggested_by}` : "";
  return entry(
    provenance(revision) + source + standingOf(revision, session.review),
    offered ? [action("Restore", () => session.restore(restored(session, revision)))] : [],
    differences(session, task.decode(earlier?.content ?? []), task.decode(revision.content)),
  );
}

/** @param {Annotating} session */
export async function showHistory(session) {
  const drafts = session.editable ? session.work.others.map((draft) => draftEntry(session, draft)).reverse() : [];
  const note = html("li", { class: "muted" }, "Loading…");
  part("revisions").replaceChildren(...drafts, note);
  showDialog("history");
  try {
    if (session.work.saving) await session.outbox.send();
    const revisions = await session.server.revisions(session.review);
    const entries = revisions.map((each, index) => revisionEntry(session, each, revisions[index - 1]));
    if (entries.length) note.replaceWith(...entries.reverse());
    else note.textContent = session.review.round ? "Other people’s saves show once the sentence is settled." : "Nobody has saved this sentence yet.";
  } catch (error) {
    note.textContent = error instanceof Error ? error.message : String(error);
  }
}
