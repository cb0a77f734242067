/** Nobody chooses an identifier's sort: it follows from what its token hosts. */

import { hostOf } from "./items.js";

/** @import { Anchor, FactType, Item } from "../types.js" */
/** @typedef {(item: Item) => FactType} TypeOf */

export const OF_MEMBERS = "*";
const DEFAULT_SORT = "i";
const REIFIER = "r";

/**
 * The sorts that each token introduces. A group has those of its first member, which may be a group too.
 * @param {Item[]} facts @param {TypeOf} typeOf
 */
function hostedSorts(facts, typeOf) {
  /** @type {Map<string, string[]>} */
  const sorts = new Map();
  /** @type {Map<string, Anchor>} */
  const members = new Map();
  for (const fact of facts) {
    const { host, joins } = typeOf(fact);
    const [first, second] = fact.anchors;
    if (host && host !== OF_MEMBERS) sorts.set(hostOf(first), [...(sorts.get(hostOf(first)) ?? []), host]);
    if (joins && second && !members.has(hostOf(second))) members.set(hostOf(second), first);
  }
  /** @param {Anchor} member @param {number} depth @returns {string} */
  const groupSort = (member, depth) => {
    const inner = depth < members.size ? members.get(hostOf(member)) : undefined;
    return sorts.get(hostOf(member))?.[0] ?? (inner ? groupSort(inner, depth + 1) : member.sort || DEFAULT_SORT);
  };
  for (const [group, member] of members) if (!sorts.has(group)) sorts.set(group, [groupSort(member, 0)]);
  return sorts;
}

/** The sort that a new argument would get. @param {Anchor} anchor @param {Item[]} facts @param {TypeOf} typeOf */
export const sortOf = (anchor, facts, typeOf) =>
  hostedSorts(facts, typeOf).get(hostOf(anchor))?.[0] ?? DEFAULT_SORT;

/**
 * Give new identifiers their sorts, and follow the tokens whose own facts have changed since `before`.
 * The others keep theirs, so that an edit never rewrites facts that it has nothing to do with.
 * @param {Item[]} facts @param {Item[]} before @param {TypeOf} typeOf @returns {Item[]}
 */
export function withSorts(facts, before, typeOf) {
  const [now, earlier] = [hostedSorts(facts, typeOf), hostedSorts(before, typeOf)];
  /** @param {Anchor} anchor */
  const follow = (anchor) => {
    const hosted = now.get(hostOf(anchor)) ?? [];
    const unchanged = `${hosted}` === `${earlier.get(hostOf(anchor)) ?? []}`;
    if (anchor.sort && (unchanged || hosted.includes(anchor.sort))) return anchor;
    return { ...anchor, sort: hosted[0] ?? (anchor.sort || DEFAULT_SORT) };
  };
  return facts.map((fact) => {
    const [first, ...rest] = fact.anchors;
    const { host } = typeOf(fact);
    const own = host && host !== OF_MEMBERS ? { ...first, sort: host } : follow(first);
    return { label: fact.label, anchors: [own, ...rest.map((anchor) => anchor && follow(anchor))] };
  });
}

/** The fact's identifiers that no fact introduces. @param {Item} fact @param {Item[]} facts @param {TypeOf} typeOf */
export function dangling(fact, facts, typeOf) {
  /** @param {Anchor} anchor @param {Item} other */
  const introduces = (anchor, other) => {
    if (!other.anchors.some((each) => each?.token === anchor.token)) return false;
    const { host, joins, reified } = typeOf(other);
    const own = other.anchors[joins ? 1 : 0];
    if (!own || !(host || joins) || hostOf(own) !== hostOf(anchor)) return false;
    return own.sort === anchor.sort || (reified && anchor.sort === REIFIER);
  };
  return fact.anchors.flatMap((anchor) =>
    !anchor || facts.some((other) => introduces(anchor, other)) ? [] : [anchor],
  );
}
