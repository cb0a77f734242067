/** One person's unsent work on one project, in the browser's storage. Each piece has an entry, so tabs never write over each other. */

/** Storage can be full or switched off; the outbox then says that its work is at risk. @template T @param {() => T} use */
function ifPossible(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @template {{ key: string }} Parcel */
export class Shelf {
  /** @param {"outbox" | "decisions"} kind @param {string} author @param {string} project */
  constructor(kind, author, project) {
    this.prefix = `${kind} ${author} ${project} `;
  }

  /** @returns {Parcel[]} */
  all() {
    const names = (ifPossible(() => Object.keys(localStorage)) ?? []).filter((name) => name.startsWith(this.prefix));
    return names.flatMap((name) => this.get(name.slice(this.prefix.length)) ?? []);
  }

  /** @param {string} key @returns {Parcel | undefined} */
  get(key) {
    return ifPossible(() => JSON.parse(localStorage.getItem(this.prefix + key) ?? "null")) ?? undefined;
  }

  /** @param {Parcel} parcel */
  put(parcel) {
    ifPossible(() => localStorage.setItem(this.prefix + parcel.key, JSON.stringify(parcel)));
  }

  /** @param {string} key */
  remove(key) {
    ifPossible(() => localStorage.removeItem(this.prefix + key));
  }

  /** The key of what this tab wrote last, so that a reload brings back its own draft and not another tab's. */
  get latest() {
    return ifPossible(() => sessionStorage.getItem(this.prefix)) ?? "";
  }

  set latest(key) {
    ifPossible(() => sessionStorage.setItem(this.prefix, key));
  }
}
