/** What the review page asks of the API. */

import { request } from "../api.js";
import { laterNames } from "./model/names.js";

/** @import { Proposal } from "../rules/types.js" */
/** @import { Feedback } from "./feedback.js" */
/** @import { Parcel } from "./outbox.js" */
/** @import { Derivation, Dispute, Draft, Explanation, Fact, Flag, Gold, Review, Revision, Saved, Scheme } from "./types.js" */

/** Browsers finish small requests after the tab has closed, up to 64 KB in all. */
const KEEPALIVE_LENGTH = 15_000;
const MAX_PASSED_OVER = 100;
/** A server that never answers must not hold up the outbox for ever. */
const PATIENCE_MS = 30_000;

/** An explanation is of the suggestion on the screen, even if a job has since renewed it. @param {Review} review */
const aboutSuggestion = ({ suggestion }) =>
  new URLSearchParams(suggestion ? { suggestion_set: `${suggestion.suggestion_set}` } : {});

export class Server {
  /** @param {string} root  The project's part of the API. @param {Review["task"]} task @param {string} author @param {Scheme} scheme */
  constructor(root, task, author, scheme) {
    this.names = laterNames(scheme);
    this.author = author;
    this.root = root;
    this.task = task;
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  #ask(method, path, body) {
    const url = new URL(this.root + path, location.href);
    url.searchParams.set("author", this.author);
    url.searchParams.set("names", this.names);
    const keepalive = body !== undefined && JSON.stringify(body).length < KEEPALIVE_LENGTH;
    return request(method, url.href, body, { keepalive, signal: AbortSignal.timeout(PATIENCE_MS) });
  }

  /** @param {number} id @returns {Promise<Review>} */
  review(id) {
    return this.#ask("GET", `sentences/${id}/${this.task}/`);
  }

  /**
   * Claims this sentence and the next. `taken` says that this one is someone else's.
   * @param {Review} review @param {number[]} without @returns {Promise<{ review: Review | null, taken: boolean }>}
   */
  next({ corpus, sentence }, without) {
    const wanted = { after: sentence.id, without: without.slice(-MAX_PASSED_OVER), review: true };
    return this.#ask("POST", `corpora/${corpus.id}/${this.task}/next/`, wanted);
  }

  /** @param {Parcel} parcel @returns {Promise<{ current: Review | Saved } | { drafts: Draft[] }>} */
  async deliver({ kind, task, sentence, key, version, content, replaces, written_at, suggestion_set, types }) {
    const path = `sentences/${sentence.id}/${task}/`;
    const work = { key, version, content, replaces };
    if (kind === "save") return { current: await this.#ask("PUT", path, { ...work, suggestion_set, types, brief: true }) };
    if (kind === "discard") return { drafts: await this.#ask("PATCH", `${path}drafts/`, { replaces }) };
    return { drafts: await this.#ask("POST", `${path}drafts/`, { ...work, written_at }) };
  }

  /** @param {number} id @returns {Promise<Dispute>} */
  dispute(id) {
    return this.#ask("GET", `sentences/${id}/${this.task}/dispute/`);
  }

  /** @param {Review} review @param {number} version @param {unknown[]} content @returns {Promise<{ gold: Gold, next: number | null }>} */
  decide({ sentence }, version, content) {
    return this.#ask("PUT", `sentences/${sentence.id}/${this.task}/dispute/`, { version, content });
  }

  /** @param {number} id @returns {Promise<Review>} */
  exercise(id) {
    return this.#ask("GET", `sentences/${id}/${this.task}/practice/`);
  }

  /** @param {Review} review @returns {Promise<Review | null>} */
  async nextExercise({ sentence }) {
    const answer = await this.#ask("GET", `practice/${this.task}/next/?after=${sentence.id}`);
    return answer.sentence && this.exercise(answer.sentence);
  }

  /** @param {Review} review @param {unknown[]} content @returns {Promise<Feedback>} */
  check({ sentence }, content) {
    return this.#ask("POST", `sentences/${sentence.id}/${this.task}/practice/`, { content });
  }

  /** Oldest first. @param {Review} review @returns {Promise<Revision[]>} */
  async revisions({ sentence }) {
    const revisions = [];
    for (let query = ""; ; ) {
      const { results, next } = await this.#ask("GET", `sentences/${sentence.id}/${this.task}/revisions/${query}`);
      revisions.push(...results);
      if (!next) return revisions;
      query = new URL(next).search;
    }
  }

  /** @param {Review} review @param {string} note @returns {Promise<Flag[]>} */
  flag({ sentence }, note) {
    return this.#ask("POST", `sentences/${sentence.id}/flags/`, { note });
  }

  /** @param {Review} review */
  resolveFlags({ sentence }) {
    return this.#ask("DELETE", `sentences/${sentence.id}/flags/`);
  }

  /** @param {Review} review @param {string} text @returns {Promise<Fact[]>} */
  async parse({ sentence }, text) {
    return (await this.#ask("POST", `sentences/${sentence.id}/mlf/parse/`, { text })).facts;
  }

  /** @param {Review} review @returns {Promise<{ rule_set: string, page: string, derivations: Derivation[] }>} */
  derivations(review) {
    return this.#ask("GET", `sentences/${review.sentence.id}/mlf/why/?${aboutSuggestion(review)}`);
  }

  /** @param {Review} review @param {unknown[]} content @param {unknown} fact @returns {Promise<Proposal>} */
  proposeRule({ sentence }, content, fact) {
    return this.#ask("POST", `sentences/${sentence.id}/mlf/rule/`, { content, fact });
  }

  /** @param {Proposal} proposal @returns {Promise<{ number: number }>} */
  addRule({ draft }) {
    return this.#ask("POST", "rule-drafts/save/", { ...draft, use: true, only_over_base: true });
  }

  /**
   * @param {Review} review @param {number} predicate @param {number} token
   * @param {number[]} others  The tokens of the frame's arguments.
   * @returns {Promise<Explanation>}
   */
  explanation(review, predicate, token, others) {
    const query = aboutSuggestion(review);
    query.set("predicate", `${predicate}`);
    query.set("token", `${token}`);
    for (const other of others) query.append("arguments", `${other}`);
    return this.#ask("GET", `sentences/${review.sentence.id}/roles/why/?${query}`);
  }
}
