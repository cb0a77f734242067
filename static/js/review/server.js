/** What the review page asks of the API. */

import { ApiError, request } from "../api.js";

/** @import { Proposal } from "../rules/types.js" */
/** @import { Derivation, Explanation, Fact, Review } from "./types.js" */

const CONFLICT = 409;
/** The page waits while it saves, so a server that never answers must not hold it for ever. */
const PATIENCE_MS = 30_000;

/** An explanation is of the suggestion on the screen, even if a job has since renewed it. @param {Review} review */
const aboutSuggestion = ({ suggestion }) =>
  new URLSearchParams(suggestion ? { suggestion_set: `${suggestion.suggestion_set}` } : {});

export class Server {
  /** @param {string} root  The project's part of the API. @param {Review["task"]} task */
  constructor(root, task) {
    this.root = root;
    this.task = task;
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  #ask(method, path, body) {
    return request(method, this.root + path, body, { signal: AbortSignal.timeout(PATIENCE_MS) });
  }

  /** @param {number} id @returns {Promise<Review>} */
  review(id) {
    return this.#ask("GET", `sentences/${id}/${this.task}/`);
  }

  /** @param {Review} review @returns {Promise<Review | null>} */
  async next({ corpus, sentence }) {
    const answer = await this.#ask("GET", `corpora/${corpus.id}/${this.task}/next/?after=${sentence.id}`);
    return answer.sentence && this.review(answer.sentence);
  }

  /** @param {Review} review @param {unknown[]} content @returns {Promise<{ stale: boolean, current: Review }>} */
  async save({ sentence, version, suggestion }, content) {
    const body = { version, content, suggestion_set: suggestion?.suggestion_set ?? null };
    try {
      return {
        stale: false,
        current: await this.#ask("PUT", `sentences/${sentence.id}/${this.task}/`, body),
      };
    } catch (error) {
      if (error instanceof ApiError && error.status === CONFLICT)
        return { stale: true, current: error.body.current };
      throw error;
    }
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
