/**
 * One tab's work on one sentence, as a chain of parcels. Each edit makes a new draft that replaces the one
 * before, so two tabs that start from the same draft end with two, and neither loses anything.
 */

/** @import { Outbox, Parcel, Receipt } from "./outbox.js" */
/** @import { Draft, Review } from "./types.js" */

/** `crypto.randomUUID` is missing on pages served without HTTPS. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Work {
  /** The end of the chain: what is on the screen. @type {Draft & Partial<Parcel> | undefined} */
  last;
  /** The keys that were dealt with here, which an answer from the server may still list. @type {Set<string>} */
  #settled = new Set();
  /** The keys of the chain's saves. @type {Set<string>} */
  #saves = new Set();

  /** Takes up this tab's own draft, else the newest. @param {Outbox} outbox @param {Review} review */
  constructor(outbox, review) {
    this.outbox = outbox;
    this.task = review.task;
    this.sentence = { id: review.sentence.id, number: review.sentence.number, page: review.pages[review.task] };
    this.onServer = review.drafts;
    const drafts = this.others;
    this.last = drafts.find(({ key }) => key === outbox.shelf.latest) ?? drafts.at(-1);
    /** The gold that the work builds on. */
    this.version = this.last?.version ?? review.version;
    if (this.last?.kind === "save") this.#saves.add(this.last.key);
  }

  /** The person's other drafts of the sentence, oldest first. @returns {(Draft & Partial<Parcel>)[]} */
  get others() {
    const here = this.outbox.parcels.filter((parcel) => this.concerns(parcel));
    const gone = new Set([...this.#settled, this.last?.key, ...here.flatMap(({ replaces }) => replaces)]);
    const all = [...this.onServer, ...here.filter(({ kind }) => kind !== "discard")];
    return [...new Map(all.map((draft) => [draft.key, draft])).values()]
      .filter(({ key }) => !gone.has(key))
      .sort((a, b) => Date.parse(a.written_at) - Date.parse(b.written_at));
  }

  /** The end of the chain, unless the server has it. */
  get undelivered() {
    return this.last && this.outbox.find(this.last.key);
  }

  get saving() {
    return this.undelivered?.kind === "save" && !this.undelivered.refusal;
  }

  /** @param {Parcel} parcel */
  concerns({ task, sentence }) {
    return task === this.task && sentence.id === this.sentence.id;
  }

  /** @param {Parcel["kind"]} kind @param {unknown[]} content @param {number | null} suggestionSet @param {string[]} types */
  add(kind, content, suggestionSet, types) {
    const follows = this.saving ? this.last?.key : this.undelivered?.follows;
    const replaces = this.last ? this.#retire(this.last, !this.saving) : [];
    const parcel = { ...this.#parcel(kind, replaces), content, follows, suggestion_set: suggestionSet, types };
    if (kind === "save") this.#saves.add(parcel.key);
    this.last = parcel;
    this.outbox.shelf.latest = parcel.key;
    this.outbox.add(parcel);
  }

  /** Drop one of the other drafts. @param {Draft} draft */
  discard(draft) {
    this.outbox.add(this.#parcel("discard", this.#retire(draft, true)));
  }

  /** Carry on from one of the other drafts. The present one becomes one of those. @param {Draft} draft */
  switchTo(draft) {
    this.last = draft;
    this.version = draft.version;
  }

  /** Whether the receipt is for a save of this chain. @param {Receipt} receipt */
  note({ parcel, drafts, current }) {
    this.onServer = drafts ?? current?.drafts ?? this.onServer;
    const own = this.#saves.has(parcel.key);
    if (own && current && !parcel.refusal) this.version = current.version;
    return own;
  }

  /** The keys that the draft's successor must name. @param {Draft} draft @param {boolean} withdraw */
  #retire({ key }, withdraw) {
    const parcel = this.outbox.find(key);
    this.#settled.add(key);
    if (withdraw) this.outbox.remove(key);
    return parcel ? [...parcel.replaces, ...(parcel.tried || !withdraw ? [key] : [])] : [key];
  }

  /** @param {Parcel["kind"]} kind @param {string[]} replaces @returns {Parcel} */
  #parcel(kind, replaces) {
    const { task, sentence, version } = this;
    const written_at = new Date().toISOString();
    return { key: newKey(), kind, task, sentence, version, replaces, written_at, content: [], suggestion_set: null };
  }
}
