/** A session whose saves make gold or, in a round, the person's entry. Every edit goes into the outbox at once. */

import { askAboutConflict, timeOf } from "./dialogs.js";
import { commit } from "./model/editor.js";
import { identical } from "./model/items.js";
import { Session, editorFor } from "./session.js";
import { status } from "./status.js";
import { Work } from "./work.js";

/** @import { Outbox, Parcel, Receipt } from "./outbox.js" */
/** @import { Setting } from "./session.js" */
/** @import { Draft, Item, Review } from "./types.js" */

/** A claim lasts 30 minutes. After a pause, the sentence fetched ahead may have gone to someone else. */
const TRUST_CLAIM_MS = 5 * 60_000;

export class Annotating extends Session {
  /** The next sentence, fetched ahead. Undefined if that failed. @type {Promise<Review | null | undefined>} */
  #next = Promise.resolve(undefined);
  #askedAt = Infinity;

  /** @param {Setting} setting @param {Review} review @param {Outbox} outbox */
  constructor(setting, review, outbox) {
    super(setting, review);
    this.outbox = outbox;
    this.work = new Work(outbox, review);
    this.#resume();
    outbox.addEventListener("change", () => this.changed());
    outbox.addEventListener("receipt", (event) => this.#received(/** @type {CustomEvent} */ (event).detail));
  }

  get status() {
    return status(this);
  }

  get atRisk() {
    return this.outbox.atRisk;
  }

  get edited() {
    return !this.#shows(this.review.start);
  }

  /** The revision that a save builds on. */
  get standing() {
    return this.review.entry ?? this.review.gold;
  }

  get isSaved() {
    return this.standing !== null && this.#shows(this.standing.content);
  }

  /** The fact types that the saved facts do not cover. A save covers them, even if it adds nothing. */
  get uncovered() {
    const covers = this.standing?.covers;
    return covers ? this.scheme.fact_types.map(({ name }) => name).filter((name) => !covers.includes(name)) : [];
  }

  /** Whether the sentence was saved elsewhere since this work began. */
  get stale() {
    return this.work.version !== this.review.version;
  }

  save() {
    return this.attempt(() => this.#save());
  }

  accept() {
    return this.attempt(async () => (await this.#save()) && this.#advance());
  }

  skip() {
    return this.attempt(() => this.#advance());
  }

  /** @param {number} id */
  visit(id) {
    return this.attempt(async () => {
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

  /** Give up a save that was refused, and the draft that the server kept of it. @param {Parcel} parcel */
  giveUp(parcel) {
    if (this.work.last?.key === parcel.key) this.update((editor) => commit(editor, editor.task.decode(this.review.start)));
    else this.outbox.add({ ...parcel, kind: "discard", key: `${parcel.key}-0`, replaces: [parcel.key], refusal: undefined });
    this.outbox.remove(parcel.key);
  }

  /** @param {string} note */
  flag(note) {
    const { review } = this;
    return this.attempt(async () => {
      this.review = { ...review, flags: await this.server.flag(review, note) };
      await this.#advance();
      this.notice = `Sentence ${review.sentence.number} is flagged. ${this.notice}`;
    });
  }

  resolveFlags() {
    return this.attempt(async () => {
      await this.server.resolveFlags(this.review);
      await this.refreshDiscussion();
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

  /** @param {Parcel["kind"]} kind */
  #post(kind) {
    const { task, items } = this.editor;
    const types = this.scheme.fact_types.map(({ name }) => name);
    this.work.add(kind, task.encode(items), this.review.suggestion?.suggestion_set ?? null, types);
  }

  /** Whatever differs from what the sentence opens with is a draft. */
  keep() {
    if (this.edited || this.work.saving || this.work.undelivered?.follows) return this.#post("draft");
    this.work.version = this.review.version;
    return this.#post("discard");
  }

  /** Whether what is on the screen is saved, or on its way to be. @returns {Promise<boolean>} */
  async #save() {
    const { work, review } = this;
    if (work.saving) return true;
    if (this.isSaved && this.standing?.annotator && !this.uncovered.length && !work.undelivered?.follows) {
      if (work.last) this.keep();
      return true;
    }
    if (this.stale) {
      const theirs = this.editor.task.decode(review.start);
      const choice = await askAboutConflict(this.editor, theirs, review, this.forms);
      if (choice === "theirs") {
        this.editor = commit(this.editor, theirs);
        this.keep();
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
    const changed = "sentence" in current ? current : { ...current, start: current.gold.content, entry: null, round: null };
    // The suggestion stays the one that was shown, even if a job has since renewed it.
    this.review = { ...this.review, ...changed, suggestion: this.review.suggestion };
    if (parcel.refusal && this.work.last?.key === parcel.key) this.save();
  }

  async #advance() {
    if (Date.now() - this.#askedAt > TRUST_CLAIM_MS) this.#fetchAhead();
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

  async #findNext() {
    const { id } = this.review.sentence;
    const saves = this.outbox.waiting.filter(({ kind, task }) => kind === "save" && task === this.review.task);
    this.#askedAt = Date.now();
    const { review, taken } = await this.server.next(this.review, saves.map(({ sentence }) => sentence.id));
    if (taken && this.review.sentence.id === id) {
      this.notice = "Someone else is working on this sentence, or it is assigned to them.";
      this.changed();
    }
    return review;
  }

  #fetchAhead() {
    this.#next = this.#findNext().catch(() => undefined);
  }
}
