/** "The tree is wrong". */

import { showDialog } from "./dialogs.js";
import { part } from "./draw/elements.js";

/** @import { Session } from "./session.js" */

/** Raise a flag, or resolve those that are open. @param {Session} session */
export async function flagOrResolve(session) {
  if (session.review.flags.length) {
    if (await showDialog("resolve")) await session.resolveFlags();
    return;
  }
  const note = /** @type {HTMLInputElement} */ (part("flag-note"));
  // After a failure, the note is there for the next attempt.
  if (note.dataset.sentence !== `${session.review.sentence.id}`) note.value = "";
  note.dataset.sentence = `${session.review.sentence.id}`;
  if (await showDialog("flag")) await session.flag(note.value);
}
