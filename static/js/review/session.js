/** The sentence on the screen and its editor. What saving means is left to annotating, adjudicating and practising. */

import { open } from "./model/editor.js";
import { factTask } from "./model/facts.js";
import { frameTask } from "./model/frames.js";

/** @import { Editor } from "./model/editor.js" */
/** @import { Server } from "./server.js" */
/** @import { Item, Person, Review, Scheme } from "./types.js" */
/** @typedef {{ server: Server, scheme: Scheme, person: Person }} Setting  What stays from sentence to sentence. */

/** @param {Review} review */
const formsOf = (review) => review.sentence.tokens.map(({ form }) => form);

/** @param {Review} review @param {Scheme} scheme */
export function editorFor(review, scheme) {
  const forms = formsOf(review);
  const task = (review.task === "mlf" ? factTask : frameTask)(scheme, forms, review);
  const suggested = (review.entry ?? review.gold) && review.suggestion ? review.suggestion.content : [];
  return open(task, forms.length, task.decode(review.start), task.decode(suggested));
}

/** Fires `change` whenever there is something new to show. */
export class Session extends EventTarget {
  /** While another sentence is being fetched, edits wait. */
  busy = false;
  notice = "";
  error = "";
  advice = "Type a word’s number to go there. Click a word to add; drag an arc to move it.";

  /** @param {Setting} setting @param {Review} review */
  constructor({ server, scheme, person }, review) {
    super();
    this.server = server;
    this.scheme = scheme;
    this.person = person;
    this.editable = person.annotates;
    this.review = review;
    this.editor = editorFor(review, scheme);
  }

  get forms() {
    return formsOf(this.review);
  }

  /** The page's address while it shows this sentence. */
  get address() {
    return this.review.pages[this.review.task];
  }

  /** What the bar says. @returns {[kind: string, text: string]} */
  get status() {
    return ["waiting", ""];
  }

  /** Whether closing the tab would lose work. */
  get atRisk() {
    return false;
  }

  /** What the graph shows beside the items, each with the mark that it carries. @returns {[Item, string][]} */
  get ghosts() {
    return [];
  }

  /** @param {(editor: Editor) => Editor} change */
  update(change) {
    if (this.busy) return;
    const before = this.editor;
    this.editor = change(before);
    this.notice = "";
    if (this.editor.items !== before.items || this.editor.decided !== before.decided) this.keep();
    this.changed();
  }

  /** Called after each edit. */
  keep() {}

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** Bring the flags and the count of threads up to date, and leave the work as it is. */
  async refreshDiscussion() {
    const { sentence, flags, thread_count } = await this.server.review(this.review.sentence.id);
    if (sentence.id === this.review.sentence.id) this.review = { ...this.review, flags, thread_count };
  }

  /** Do one thing with the server, and show why if it fails. @param {() => Promise<unknown>} action */
  async attempt(action) {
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
}
