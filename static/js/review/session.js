/** The sentence on the screen and its traffic with the server. Nothing here drops an edit without asking. */

import { askAboutConflict, askAboutUnsaved } from "./dialogs.js";
import { commit, open } from "./model/editor.js";
import { factTask } from "./model/facts.js";
import { frameTask } from "./model/frames.js";
import { identical } from "./model/items.js";

/** @import { Editor } from "./model/editor.js" */
/** @import { Server } from "./server.js" */
/** @import { Review, Scheme } from "./types.js" */

/** @param {Review} review */
const formsOf = (review) => review.sentence.tokens.map(({ form }) => form);

/** @param {Review} review @param {Scheme} scheme */
function editorFor(review, scheme) {
  const forms = formsOf(review);
  const task = (review.task === "mlf" ? factTask : frameTask)(scheme, forms, review);
  const suggested = review.gold && review.suggestion ? review.suggestion.content : [];
  return open(task, forms.length, task.decode(review.start), task.decode(suggested));
}

/** Fires `change` whenever there is something new to show. */
export class Session extends EventTarget {
  /** While the server is being asked, edits wait: its answer may replace the sentence. */
  busy = false;
  saving = false;
  notice = "";
  error = "";
  /** The next sentence, fetched ahead. Undefined if that failed. @type {Promise<Review | null | undefined>} */
  #next = Promise.resolve(undefined);

  /** @param {Server} server @param {Scheme} scheme @param {Review} review @param {boolean} editable */
  constructor(server, scheme, review, editable) {
    super();
    this.server = server;
    this.scheme = scheme;
    this.editable = editable;
    this.review = review;
    this.editor = editorFor(review, scheme);
    this.#fetchAhead();
  }

  get forms() {
    return formsOf(this.review);
  }

  get edited() {
    return !identical(this.editor.items, this.editor.task.decode(this.review.start));
  }

  get isGold() {
    const { gold } = this.review;
    return gold !== null && identical(this.editor.items, this.editor.task.decode(gold.content));
  }

  /** @param {(editor: Editor) => Editor} change */
  update(change) {
    if (this.busy) return;
    this.editor = change(this.editor);
    this.notice = "";
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  save() {
    return this.#attempt(() => this.#save());
  }

  accept() {
    return this.#attempt(
      async () => (await this.#save()) && this.#advance(`Sentence ${this.review.sentence.number} saved.`),
    );
  }

  skip() {
    return this.#attempt(async () => (await this.#mayLeave()) && this.#advance(""));
  }

  /** @param {number} id */
  visit(id) {
    return this.#attempt(async () => (await this.#mayLeave()) && this.#show(await this.server.review(id)));
  }

  /** The sentence that was fetched ahead has the suggestion of the old rules. @param {string} notice */
  rulesChanged(notice) {
    this.#fetchAhead();
    this.notice = notice;
    this.changed();
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    if (this.busy) return;
    this.busy = true;
    this.notice = this.error = "";
    try {
      await work();
    } catch (error) {
      this.error = error instanceof Error ? error.message : String(error);
    }
    this.busy = this.saving = false;
    this.changed();
  }

  /** Whether what is on the screen is now the gold. @returns {Promise<boolean>} */
  async #save() {
    if (this.isGold && !this.edited && this.review.gold?.annotator) return true;
    const { task, items } = this.editor;
    this.saving = true;
    this.changed();
    const { stale, current } = await this.server.save(this.review, task.encode(items));
    // The suggestion stays the one that was shown, even if a job has since renewed it.
    const review = { ...current, suggestion: this.review.suggestion };
    if (!stale) {
      this.review = review;
      return true;
    }
    this.saving = false;
    this.changed();
    const theirs = task.decode(current.start);
    const choice = await askAboutConflict(this.editor, theirs, current, this.forms);
    if (choice) this.review = review;
    if (choice === "theirs") this.editor = commit(this.editor, theirs);
    return choice === "mine" && this.#save();
  }

  async #mayLeave() {
    if (!this.edited) return true;
    const choice = await askAboutUnsaved();
    return choice === "save" ? this.#save() : choice === "discard";
  }

  /** @param {string} notice */
  async #advance(notice) {
    const next = (await this.#next) ?? (await this.server.next(this.review));
    if (next) this.#show(next);
    this.notice = next ? notice : `${notice} No other sentence of this corpus is waiting for review.`;
  }

  /** @param {Review} review */
  #show(review) {
    this.editor = editorFor(review, this.scheme);
    this.review = review;
    this.#fetchAhead();
  }

  #fetchAhead() {
    if (this.editable) this.#next = this.server.next(this.review).catch(() => undefined);
  }
}
