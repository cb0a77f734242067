/** A session on sentences that have gold. An answer gets feedback, and changes nothing. */

import { showFeedback } from "./feedback.js";
import { Session, editorFor } from "./session.js";

/** @import { Review } from "./types.js" */

export class Practising extends Session {
  /** Whether the items have had their feedback. */
  checked = false;

  /** @returns {[kind: string, text: string]} */
  get status() {
    return ["waiting", "Practice: the gold stays as it is"];
  }

  /** An answer is no draft, and is kept nowhere until it is checked. */
  get atRisk() {
    return this.editor.past.length > 0 && !this.checked;
  }

  keep() {
    this.checked = false;
  }

  accept() {
    return this.attempt(async () => {
      const { task, items } = this.editor;
      const feedback = await this.server.check(this.review, task.encode(items));
      this.checked = true;
      if (await showFeedback(feedback)) await this.#advance();
    });
  }

  skip() {
    return this.attempt(() => this.#advance());
  }

  /** @param {number} id */
  visit(id) {
    return this.attempt(async () => this.#show(await this.server.exercise(id)));
  }

  async #advance() {
    const next = await this.server.nextExercise(this.review);
    if (next) this.#show(next);
    else this.notice = "No other sentence is left to practise on.";
  }

  /** @param {Review} review */
  #show(review) {
    this.editor = editorFor(review, this.scheme);
    this.review = review;
  }
}
