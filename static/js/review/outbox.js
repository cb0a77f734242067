/**
 * Work on its way to the server. A parcel is in the browser's storage from the moment it is made until the
 * server has it, so it outlasts the tab; whichever review page is open next sends what was left behind.
 * Sending a parcel twice does no harm.
 */

import { ApiError } from "../api.js";

/** @import { Server } from "./server.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Draft, Review, Saved } from "./types.js" */
/**
 * @typedef {object} Label
 * @property {"draft" | "save" | "discard"} kind
 * @property {Review["task"]} task
 * @property {{ id: number, number: number, page: string }} sentence
 * @property {number | null} suggestion_set
 * @property {string[]} [types]  The fact types that the page offered.
 * @property {string[]} replaces  The keys of the drafts that it makes needless.
 * @property {string} [follows]  The key of a save that was still on its way, and that it builds on.
 * @property {boolean} [tried]  Whether the server may have it.
 * @property {string} [refusal]  Why the server will not take it. It then waits for its author.
 * @property {number} [status]  That of the refusal.
 * @typedef {Draft & Label} Parcel
 * @typedef {{ parcel: Parcel, drafts?: Draft[], current?: Review | Saved }} Receipt
 */

/** In milliseconds: the pause in editing after which a draft is sent, and that between attempts. */
const PAUSE = { draft: 500, firstRetry: 1000, longestRetry: 15_000, leaving: 5000 };
/** No answer, a lapsed login, a timeout, too many requests. */
const PASSING = [0, 401, 408, 429];

/** @param {ApiError} error */
const mayPass = ({ status, message }) => PASSING.includes(status) || status >= 500 || message.includes("CSRF");

/** Fires `receipt` when the server has taken or refused a parcel, and `change` after each round. */
export class Outbox extends EventTarget {
  /** Why the last attempt failed. @type {ApiError | null} */
  obstacle = null;
  /** This tab's parcels. It sends them even if another tab has, for it needs the answer. @type {Map<string, Parcel>} */
  #own = new Map();
  #round = Promise.resolve();
  #timer = 0;
  #retry = PAUSE.firstRetry;
  #leavingUntil = 0;

  /** @param {Server} server @param {Shelf<Parcel>} shelf */
  constructor(server, shelf) {
    super();
    this.server = server;
    this.shelf = shelf;
  }

  /** Oldest first. */
  get parcels() {
    const others = this.shelf.all().filter(({ key }) => !this.#own.has(key));
    return [...others, ...this.#own.values()].sort((a, b) => a.written_at.localeCompare(b.written_at));
  }

  get waiting() {
    return this.parcels.filter(({ refusal }) => !refusal);
  }

  /** Whether closing the tab would lose something, because the browser's storage is full or off. */
  get atRisk() {
    return [...this.#own.keys()].some((key) => !this.shelf.get(key));
  }

  /** @param {string} key */
  find(key) {
    return this.#own.get(key) ?? this.shelf.get(key);
  }

  /** @param {Parcel} parcel */
  add(parcel) {
    for (const key of parcel.replaces) if (this.find(key)?.refusal) this.remove(key);
    this.#own.set(parcel.key, parcel);
    this.shelf.put(parcel);
    this.#sendIn(parcel.kind === "draft" ? PAUSE.draft : 0);
  }

  /** @param {string} key */
  remove(key) {
    this.#own.delete(key);
    this.shelf.remove(key);
  }

  /** Resolves once every parcel has had its turn. */
  send() {
    clearTimeout(this.#timer);
    this.#round = this.#round.then(() => this.#sendAll());
    return this.#round;
  }

  /** The next page may be rendered before these arrive, so they stay in storage for it to find. */
  leave() {
    this.#leavingUntil = Date.now() + PAUSE.leaving;
    this.send();
  }

  /** @param {number} pause */
  #sendIn(pause) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), pause);
  }

  async #sendAll() {
    let obstacle = null;
    for (const { key } of this.waiting) {
      const parcel = this.find(key);
      if (!parcel || (parcel.follows && this.waiting.some((each) => each.key === parcel.follows))) continue;
      obstacle = (await this.#deliver(parcel)) ?? obstacle;
      // An error of the server's may be about this parcel alone, and must not hold up the others.
      if (obstacle && obstacle.status < 500) break;
    }
    this.obstacle = obstacle;
    if (this.waiting.length) this.#sendIn(obstacle ? this.#retry : PAUSE.draft);
    this.#retry = obstacle ? Math.min(2 * this.#retry, PAUSE.longestRetry) : PAUSE.firstRetry;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Parcel} parcel @returns {Promise<ApiError | undefined>} what stood in the way */
  async #deliver(parcel) {
    this.#amend(parcel, { tried: true });
    try {
      this.#taken({ parcel, ...(await this.server.deliver(parcel)) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mayPass(error)) return error;
      this.#refused({ parcel, current: error.body?.current }, error);
    }
    return undefined;
  }

  /** @param {Receipt} receipt */
  #taken(receipt) {
    const { parcel, current } = receipt;
    if (Date.now() > this.#leavingUntil) this.remove(parcel.key);
    if (current) for (const later of this.#followers(parcel)) this.#amend(later, { version: current.version });
    this.dispatchEvent(new CustomEvent("receipt", { detail: receipt }));
  }

  /** @param {Receipt} receipt @param {ApiError} error */
  #refused(receipt, { message, status }) {
    const { parcel } = receipt;
    this.#amend(parcel, { refusal: message, status });
    const needless = parcel.kind === "discard" || this.#followers(parcel).some(({ kind }) => kind === "save");
    if (needless) this.remove(parcel.key);
    // From now on it may be settled in another tab.
    if (this.shelf.get(parcel.key)) this.#own.delete(parcel.key);
    this.dispatchEvent(new CustomEvent("receipt", { detail: receipt }));
  }

  /** @param {Parcel} parcel */
  #followers({ key }) {
    return this.parcels.filter(({ follows }) => follows === key);
  }

  /** A parcel that was replaced meanwhile must not come back. @param {Parcel} parcel @param {Partial<Parcel>} changes */
  #amend(parcel, changes) {
    Object.assign(parcel, changes);
    if (this.shelf.get(parcel.key)) this.shelf.put(parcel);
  }
}
