/** The sentence on the screen and what can be done with it. Every edit goes into the outbox at once. */

import { askAboutConflict, timeOf } from "./dialogs.js";
import { commit, open } from "./model/editor.js";
import { factTask } from "./model/facts.js";
import { frameTask } from "./model/frames.js";
import { identical } from "./model/items.js";
import { Work } from "./work.js";

/** @import { Editor } from "./model/editor.js" */
/** @import { Outbox, Parcel, Receipt } from "./outbox.js" */
/** @import { Draft, Item, Review, Scheme } from "./types.js" */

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
  /** While another sentence is being fetched, edits wait. */
  busy = false;
  notice = "";
  error = "";
  /** The next sentence, fetched ahead. Undefined if that failed. @type {Promise<Review | null | undefined>} */
  #next = Promise.resolve(undefined);

  /** @param {Outbox} outbox @param {Scheme} scheme @param {Review} review @param {boolean} editable */
  constructor(outbox, scheme, review, editable) {
    super();
    this.outbox = outbox;
    this.server = outbox.server;
    this.scheme = scheme;
    this.editable = editable;
    this.review = review;
    this.editor = editorFor(review, scheme);
    this.work = new Work(outbox, review);
    this.#resume();
    outbox.addEventListener("change", () => this.changed());
    outbox.addEventListener("receipt", (event) => this.#received(/** @type {CustomEvent} */ (event).detail));
  }

  get forms() {
    return formsOf(this.review);
  }

  get edited() {
    return !this.#shows(this.review.start);
  }

  get isGold() {
    return this.review.gold !== null && this.#shows(this.review.gold.content);
  }

  /** Whether the sentence was saved elsewhere since this work began. */
  get stale() {
    return this.work.version !== this.review.version;
  }

  /** @param {(editor: Editor) => Editor} change */
  update(change) {
    if (this.busy) return;
    const { items } = this.editor;
    this.editor = change(this.editor);
    this.notice = "";
    if (this.editor.items !== items) this.#keep();
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  save() {
    return this.#attempt(() => this.#save());
  }

  accept() {
    return this.#attempt(async () => (await this.#save()) && this.#advance());
  }

  skip() {
    return this.#attempt(() => this.#advance());
  }

  /** @param {number} id */
  visit(id) {
    return this.#attempt(async () => {
      // A parcel that arrived while the sentence was being read would be in neither place.
      if (this.outbox.waiting.some(({ sentence }) => sentence.id === id)) await this.outbox.send();
      this.#show(await this.server.review(id));
    });
  }

  /** Save an earlier revision as a new one. @param {Item[]} items */
  restore(items) {
    this.update((editor) => commit(editor, items));
    return this.save();
  }

  /** @param {Draft} draft */
  useDraft(draft) {
    this.work.switchTo(draft);
    this.editor = commit(this.editor, this.editor.task.decode(draft.content));
    this.changed();
  }

  /** @param {string} note */
  flag(note) {
    const { review } = this;
    return this.#attempt(async () => {
      this.review = { ...review, flags: await this.server.flag(review, note) };
      await this.#advance();
      this.notice = `Sentence ${review.sentence.number} is flagged. ${this.notice}`;
    });
  }

  resolveFlags() {
    return this.#attempt(async () => {
      await this.server.resolveFlags(this.review);
      this.review = { ...this.review, flags: [] };
    });
  }

  /** The sentence that was fetched ahead has the suggestion of the old rules. @param {string} notice */
  rulesChanged(notice) {
    this.#fetchAhead();
    this.notice = notice;
    this.changed();
  }

  /** @param {unknown[]} content */
  #shows(content) {
    return identical(this.editor.items, this.editor.task.decode(content));
  }

  /** @param {() => Promise<unknown>} action */
  async #attempt(action) {
    if (this.busy) return;
    this.busy = true;
    this.notice = this.error = "";
    try {
      await action();
    } catch (error) {
      this.error = error instanceof Error ? error.message : String(error);
    }
    this.busy = false;
    this.changed();
  }

  /** @param {Parcel["kind"]} kind */
  #post(kind) {
    const { task, items } = this.editor;
    const types = this.scheme.fact_types.map(({ name }) => name);
    this.work.add(kind, task.encode(items), this.review.suggestion?.suggestion_set ?? null, types);
  }

  /** Whatever differs from what the sentence opens with is a draft. */
  #keep() {
    if (this.edited || this.work.saving || this.work.undelivered?.follows) return this.#post("draft");
    this.work.version = this.review.version;
    return this.#post("discard");
  }

  /** Whether what is on the screen is the gold, or on its way to be. @returns {Promise<boolean>} */
  async #save() {
    const { work, review } = this;
    if (work.saving) return true;
    if (this.isGold && review.gold?.annotator && !work.undelivered?.follows) {
      if (work.last) this.#keep();
      return true;
    }
    if (this.stale) {
      const theirs = this.editor.task.decode(review.start);
      const choice = await askAboutConflict(this.editor, theirs, review, this.forms);
      if (choice === "theirs") {
        this.editor = commit(this.editor, theirs);
        this.#keep();
      }
      if (choice !== "mine") return false;
      work.version = review.version;
    }
    this.#post("save");
    return true;
  }

  /** @param {Receipt} receipt */
  #received(receipt) {
    const { parcel, current } = receipt;
    if (!this.work.concerns(parcel) || !this.work.note(receipt) || !current) return;
    // The suggestion stays the one that was shown, even if a job has since renewed it.
    this.review = { ...current, suggestion: this.review.suggestion };
    if (parcel.refusal && this.work.last?.key === parcel.key) this.save();
  }

  async #advance() {
    const next = (await this.#next) ?? (await this.#findNext());
    if (next) this.#show(next);
    else this.notice = "No other sentence of this corpus is waiting for review.";
  }

  /** @param {Review} review */
  #show(review) {
    this.editor = editorFor(review, this.scheme);
    this.review = review;
    this.work = new Work(this.outbox, review);
    this.#resume();
  }

  #resume() {
    if (!this.editable) return;
    this.#fetchAhead();
    const { last, saving } = this.work;
    if (!last) return;
    this.editor = commit(this.editor, this.editor.task.decode(last.content));
    if (!saving) this.notice = `This is your draft of ${timeOf(last.written_at)}. Undo drops it.`;
  }

  #findNext() {
    const saves = this.outbox.waiting.filter(({ kind, task }) => kind === "save" && task === this.review.task);
    return this.server.next(this.review, saves.map(({ sentence }) => sentence.id));
  }

  #fetchAhead() {
    this.#next = this.#findNext().catch(() => undefined);
  }
}
