/** A session in which a curator decides disputes. Unfinished decisions wait in the browser's storage. */

import { ApiError } from "../api.js";
import { origin } from "./dialogs.js";
import { part } from "./draw/elements.js";
import { SIDE_KEYS, atHand, choose, differencesOf, isOpen, turnTo } from "./model/differences.js";
import { commit } from "./model/editor.js";
import { keyOf, without } from "./model/items.js";
import { Session, editorFor } from "./session.js";

/** @import { Alternative, Difference } from "./model/differences.js" */
/** @import { Setting } from "./session.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Dispute, Gold, Item, Review } from "./types.js" */
/** @typedef {{ key: string, version: number, content: unknown[], decided: number[] }} Unfinished */

const [GONE, STALE] = [404, 409];

export class Adjudicating extends Session {
  advice = "Press an annotator’s capital letter, or click their version. j and J move among the differences.";
  /** @type {Difference[]} */
  differences = [];
  /** What the decision made, while it is on the screen. @type {Gold | null} */
  gold = null;

  /** @param {Setting} setting @param {Review} review @param {Dispute} dispute @param {Shelf<Unfinished>} shelf */
  constructor(setting, review, dispute, shelf) {
    super(setting, review);
    this.shelf = shelf;
    this.dispute = dispute;
    this.#show(review, dispute);
  }

  get address() {
    return this.dispute.page;
  }

  get atRisk() {
    return !this.gold && this.editor.past.length > 0 && !this.shelf.get(this.#key);
  }

  get open() {
    return this.differences.filter((each) => isOpen(this.editor, each));
  }

  get atHand() {
    return atHand(this.editor, this.differences);
  }

  /** @returns {[kind: string, text: string]} */
  get status() {
    if (this.gold) return ["saved", origin(this.gold)];
    if (!this.open.length) return ["unsaved", "All decided, not yet gold"];
    return ["waiting", `${this.open.length} of ${this.differences.length} to decide`];
  }

  /** The alternatives that are still open, or at hand. @returns {[Item, string][]} */
  get ghosts() {
    const { atHand, open } = this;
    return this.differences
      .filter((each) => each === atHand || open.includes(each))
      .flatMap(({ items, alternatives }) =>
        without(items, this.editor.items).map((item) => {
          const sides = alternatives.filter((each) => each.items.some((own) => keyOf(own) === keyOf(item)));
          return /** @type {[Item, string]} */ ([item, sides.flatMap((each) => this.keysOf(each)).join("")]);
        }),
      );
  }

  /** @param {Alternative} alternative */
  keysOf({ annotators }) {
    return annotators.map((name) => SIDE_KEYS[this.dispute.annotators.indexOf(name)]);
  }

  /** Side with the annotator of this key or, with another key, with nobody. @param {string} key */
  side(key, difference = this.atHand) {
    const alternative = difference?.alternatives.find((each) => this.keysOf(each).includes(key));
    if (!difference || (!alternative && SIDE_KEYS.includes(key))) return;
    this.update((editor) => choose(editor, this.differences, difference, alternative));
  }

  keep() {
    const { task, items, decided } = this.editor;
    this.gold = null;
    this.shelf.put({ key: this.#key, version: this.dispute.version, content: task.encode(items), decided });
  }

  accept() {
    return this.attempt(async () => (await this.#decide()) && this.#advance());
  }

  skip() {
    return this.attempt(() => this.#advance());
  }

  /** @param {number} id */
  visit(id) {
    return this.attempt(async () => (await this.#fetch(id)) || location.reload());
  }

  get #key() {
    return `${this.review.task} ${this.review.sentence.id}`;
  }

  /** Whether the gold is made. */
  async #decide() {
    const { editor, review, dispute, open } = this;
    if (open.length) {
      this.editor = turnTo(editor, open[0]);
      throw new Error(`${open.length === 1 ? "One difference is" : `${open.length} differences are`} still to decide.`);
    }
    try {
      const { gold, next } = await this.server.decide(review, dispute.version, editor.task.encode(editor.items));
      this.shelf.remove(this.#key);
      this.gold = gold;
      this.dispute = { ...dispute, next };
      return true;
    } catch (error) {
      if (!(error instanceof ApiError && error.status === STALE)) throw error;
      if (!(await this.#fetch(review.sentence.id))) throw new Error("This dispute was settled meanwhile. Skip to the next.");
      throw new Error("An annotator has changed their version meanwhile. Nothing was saved: check the differences again.");
    }
  }

  async #advance() {
    const { next } = this.dispute;
    if (next && (await this.#fetch(next))) return;
    if (this.gold || next) part("all-disputes").click();
    else this.notice = "No other sentence is in dispute for this task.";
  }

  /** Show a sentence's dispute. Whether it has one. @param {number} id */
  async #fetch(id) {
    try {
      this.#show(...(await Promise.all([this.server.review(id), this.server.dispute(id)])));
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.status === GONE) return false;
      throw error;
    }
  }

  /** The annotators' work is what counts here, so no suggestion is shown. @param {Review} review @param {Dispute} dispute */
  #show(review, dispute) {
    this.review = { ...review, start: dispute.agreed, suggestion: null, seeds: [] };
    this.dispute = dispute;
    this.gold = null;
    const editor = editorFor(this.review, this.scheme);
    this.differences = differencesOf(dispute, editor.task);
    this.editor = { ...editor, suggested: this.differences.flatMap(({ items }) => items) };
    this.#resume();
    const first = this.open[0] ?? this.differences[0];
    if (first) this.editor = turnTo(this.editor, first);
  }

  /** If the entries have changed, the items are kept, and a difference is open again unless they fill its place. */
  #resume() {
    const kept = this.shelf.get(this.#key);
    if (!kept) return;
    const { task, items: agreed } = this.editor;
    const [own, same] = [task.decode(kept.content), kept.version === this.dispute.version];
    const lacking = same ? [] : without(agreed, own).filter((item) => !own.some((each) => task.rivals(item, each)));
    const items = lacking.reduce((all, item) => task.replace(all, null, item), own);
    this.editor = { ...commit(this.editor, items), decided: same ? kept.decided : [] };
    this.notice = "These are the decisions that you began earlier.";
  }
}
