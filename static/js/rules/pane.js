/** A part of the page that shows an answer of the server. */

import { ApiError } from "../api.js";
import { html } from "../review/draw/elements.js";

/** @param {string} name */
export function part(name) {
  const element = document.getElementById(`rules-${name}`);
  if (!element) throw new Error(`The page has no #rules-${name}.`);
  return element;
}

/** @typedef {() => Promise<Node[]>} Question */

/** Asks one question at a time, and of those that come up meanwhile only the last. */
export class Pane {
  /** @type {Question | null} */
  #waiting = null;
  #asking = false;
  #topic = "";

  /** @param {HTMLElement} element @param {(error: unknown) => void} [onError] */
  constructor(element, onError) {
    this.element = element;
    this.onError = onError;
  }

  /** @param {string} text */
  say(text) {
    this.ask(text, async () => [html("p", { class: "muted" }, text)]);
  }

  /** @param {string} topic  Nothing is asked while it stays the same. @param {Question} question */
  async ask(topic, question) {
    if (topic === this.#topic) return;
    this.#topic = topic;
    this.#waiting = question;
    if (this.#asking) return;
    this.#asking = true;
    this.element.ariaBusy = "true";
    while (this.#waiting) await this.#answer(this.#waiting);
    this.#asking = false;
    this.element.ariaBusy = "false";
  }

  /** @param {Question} question */
  async #answer(question) {
    this.#waiting = null;
    try {
      const content = await question();
      if (!this.#waiting) this.element.replaceChildren(...content);
    } catch (error) {
      if (this.#waiting) return;
      this.#topic = "";
      const cause = error instanceof ApiError && error.body?.cause;
      const message = cause || (error instanceof Error ? error.message : String(error));
      this.element.replaceChildren(html("p", { class: "notice danger", role: "alert" }, message));
      this.onError?.(error);
    }
  }
}
