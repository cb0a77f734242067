/** The Discussions page answers and resolves in the review page's panel. */

import { CommentsPanel } from "./review/comments.js";
import { dataAt } from "./review/draw/elements.js";

const list = /** @type {HTMLElement} */ (document.getElementById("discussions"));
const panel = new CommentsPanel(list.dataset.api ?? "", list.dataset.author ?? "");

list.addEventListener("click", async ({ target }) => {
  const sentence = dataAt(target, "sentence");
  if (sentence && (await panel.show(Number(sentence)))) location.reload();
});
