/** The questions that the page asks. Escape always answers "leave things as they are". */

import { html, part } from "./draw/elements.js";
import { inWords } from "./draw/list.js";
import { without } from "./model/items.js";

/** @import { Editor } from "./model/editor.js" */
/** @import { Gold, Item, Review, Revision } from "./types.js" */

/** The value of the button that closed the dialog, or "". @param {string} name @returns {Promise<string>} */
export function showDialog(name) {
  const dialog = /** @type {HTMLDialogElement} */ (part(name));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

/** @param {string} moment */
export const timeOf = (moment) =>
  new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Revision} revision */
export const provenance = ({ annotator, created_at }) =>
  annotator ? `Saved by ${annotator}, ${timeOf(created_at)}` : `Imported ${timeOf(created_at)}`;

/** @param {Gold} gold */
export function origin(gold) {
  const names = new Intl.ListFormat("en").format(gold.made_by.map(({ annotator }) => annotator ?? ""));
  if (gold.origin === "agreed") return `Agreed by ${names}, ${timeOf(gold.created_at)}`;
  if (gold.origin === "adjudicated") return `Decided by ${names}, ${timeOf(gold.created_at)}`;
  return provenance(gold);
}

/** @param {Editor} editor @param {Item[]} theirs @param {Review} current @param {string[]} forms */
export function askAboutConflict({ task, items: mine }, theirs, current, forms) {
  /** @param {Item[]} items @param {Item[]} others */
  const rows = (items, others) => {
    const only = without(items, others);
    return [...only, ...without(items, only)].map((item) => {
      const own = only.includes(item);
      const mark = own && html("span", { class: "only" }, "only here");
      return html("li", { class: own && "differs" }, ...inWords(item, task.read(item), forms, true), mark);
    });
  };
  part("their-name").textContent = current.gold ? origin(current.gold) : current.entry ? provenance(current.entry) : "Theirs";
  part("theirs").replaceChildren(...rows(theirs, mine));
  part("mine").replaceChildren(...rows(mine, theirs));
  return showDialog("conflict");
}
