/** "The tree is wrong", and the panel of comments and flags. */

import { CommentsPanel } from "./comments.js";
import { showDialog } from "./dialogs.js";
import { part } from "./draw/elements.js";

/** @import { Annotating } from "./annotating.js" */
/** @import { Session } from "./session.js" */
/** @import { Flag, Person } from "./types.js" */

/** @type {CommentsPanel | undefined} */
let panel;

/** @param {Session} session */
export async function discuss(session) {
  panel ??= new CommentsPanel(session.server.root, session.server.author);
  if (await panel.show(session.review.sentence.id)) await session.attempt(() => session.refreshDiscussion());
}

/** @param {Person} person @param {Flag} flag */
export const mayResolve = ({ name, annotates, curates }, { user }) => curates || (annotates && user === name);

/** Raise a flag, or resolve those that the person may. @param {Annotating} session */
export async function flagOrResolve(session) {
  if (session.review.flags.some((flag) => flag.kind === "tree" && mayResolve(session.person, flag))) {
    if (await showDialog("resolve")) await session.resolveFlags();
    return;
  }
  const note = /** @type {HTMLInputElement} */ (part("flag-note"));
  // After a failure, the note is there for the next attempt.
  if (note.dataset.sentence !== `${session.review.sentence.id}`) note.value = "";
  note.dataset.sentence = `${session.review.sentence.id}`;
  if (await showDialog("flag")) await session.flag(note.value);
}
