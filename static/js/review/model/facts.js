/** The MLF task: an item is a fact. */

import { completions } from "./completion.js";
import { anchorAt, distinct, hostOf, keyOf, withAnchor, without } from "./items.js";
import { called } from "./names.js";
import { identifierOf, notation, parseIdentifier } from "./notation.js";
import { menuKeys } from "./shortcuts.js";
import { OF_MEMBERS, dangling, sortOf, withSorts } from "./sorts.js";

/** @import { Anchor, Fact, FactType, Frame, Item, Option, Reading, Review, Scheme, Task } from "../types.js" */

const OPEN_LIST = "open list";
/** Few verbs have a third argument, so a new event does not ask for one. */
const USUAL_ARGUMENTS = 2;

/** @param {FactType} type */
const firstArgument = (type) => (type.host ? 1 : 0);

/** @param {FactType} type */
const arity = (type) => firstArgument(type) + type.arguments.length;

/** The fact as one of this type, with the arguments that fit. @param {Item} fact @param {FactType} type @returns {Item} */
function retyped(fact, type) {
  const [first, ...rest] = fact.anchors;
  if (type.layout !== OPEN_LIST) {
    return {
      label: type.name,
      anchors: [first, ...Array.from({ length: arity(type) - 1 }, (_, n) => rest[n] ?? null)],
    };
  }
  while (rest.at(-1) === null) rest.pop();
  return { label: type.name, anchors: [first, ...rest] };
}

/** @param {Item} fact @param {FactType} type @param {string[]} forms @param {Frame[]} frames @returns {Reading} */
function read(fact, type, forms, frames) {
  const frame =
    type.layout === OPEN_LIST ? frames.find((each) => each.predicate === fact.anchors[0].token) : undefined;
  const length = Math.max(arity(type), fact.anchors.length) - firstArgument(type);
  const places = Array.from({ length }, (_, number) => {
    const index = number + firstArgument(type);
    const name = type.arguments[number] ?? `argument ${number + 1}`;
    const role = frame?.arguments.find(({ token }) => token === fact.anchors[index]?.token)?.role;
    const arc = type.host && type.arguments.length > 1 ? name : type.name;
    return { index, name, arc: role ? `${arc} · ${role}` : arc };
  });
  const hosted = Boolean(type.host);
  return { tag: fact.label, hosted, nested: false, places, notation: notation(fact, type, forms) };
}

/** @param {Item} one @param {Item} other */
const sameHost = (one, other) =>
  one.label === other.label && hostOf(one.anchors[0]) === hostOf(other.anchors[0]);

/** @param {Item} one @param {Item} other @param {FactType} type */
const compete = (one, other, type) => !type.several && sameHost(one, other);

/** The warnings of `mlf.validation`, in words. @param {Item} fact @param {Item[]} facts @param {(fact: Item) => FactType} typeOf @param {string[]} forms */
function doubts(fact, facts, typeOf, forms) {
  const [host, ...others] = fact.anchors;
  const type = typeOf(fact);
  /** @param {Anchor} anchor */
  const word = (anchor) => `“${forms[anchor.token - 1]}”`;
  /** @param {Anchor | null} anchor */
  const isHost = (anchor) => anchor?.token === host.token && identifierOf(anchor) === identifierOf(host);
  const first = facts.find((other) => other.label === fact.label && isHost(other.anchors[0]));
  const found = [
    !["", OF_MEMBERS, host.sort].includes(type.host) &&
      `${type.name} introduces ${identifierOf({ ...host, sort: type.host })}, not ${identifierOf(host)}.`,
    others.some(isHost) && `${word(host)} is related to itself.`,
    ...dangling(fact, facts, typeOf).map((each) => `No fact introduces ${word(each)} (${identifierOf(each)}).`),
    type.host && !type.several && first !== fact && `${word(host)} already has another ${type.name}.`,
  ];
  return [...new Set(found.filter(Boolean))];
}

/** The confidence of each suggested fact that the gold does not have, by its key. @param {Review} review @param {Task["decode"]} decode */
function confidences({ suggestion, gold, entry }, decode) {
  const rated = new Map(
    suggestion?.confidence?.map(({ type, tokens, probability }) => [`${type} ${tokens}`, probability]),
  );
  const open = without(decode(suggestion?.content ?? []), decode((entry ?? gold)?.content ?? []));
  return new Map(
    open.map((fact) => [keyOf(fact), rated.get(`${fact.label} ${fact.anchors.map((each) => each?.token ?? 0)}`)]),
  );
}

/**
 * @param {Scheme} scheme @param {string[]} forms
 * @param {Review} review  Its frames show their roles on the arguments of events, and seed missing ones.
 * @returns {Task}
 */
export function factTask({ fact_types: types }, forms, review) {
  const { frames = [], seeds = [] } = review;
  const keys = menuKeys(types.map(({ name }) => name));
  /** @param {Item} fact */
  const rank = (fact) => types.findIndex((type) => type.name === fact.label);
  /** @param {Item} fact */
  const typeOf = (fact) => {
    const type = types[rank(fact)];
    if (!type) throw new Error(`The fact type “${fact.label}” is new to this page. Reload it.`);
    return type;
  };
  /** @param {Item[]} facts */
  const ordered = (facts) =>
    distinct(facts).sort((a, b) => a.anchors[0].token - b.anchors[0].token || rank(a) - rank(b));
  /** @param {Item} fact @param {FactType[]} allowed @returns {Option[]} */
  const options = (fact, allowed) =>
    allowed.map((type) => ({
      item: retyped(fact, type),
      key: keys[types.indexOf(type)],
      name: type.name,
      note: type.description,
    }));
  /** @param {Fact[]} facts */
  const decode = (facts) =>
    ordered(
      facts.map(({ type, identifiers: [first, ...rest] }) => ({
        label: called(types, type).name,
        anchors: [parseIdentifier(first ?? ""), ...rest.map((each) => (each ? parseIdentifier(each) : null))],
      })),
    );
  const seeded = decode(seeds);
  const confidence = confidences(review, decode);

  return {
    noun: "fact",
    allowsUnsaid: true,
    allowsCopies: true,
    decode,
    adopt(claims, facts) {
      const fresh = decode(claims);
      // Their sorts followed from their own facts, which may not be the ones that are kept.
      const loose = fresh.flatMap((fact) => dangling(fact, [...facts, ...fresh], typeOf));
      const sorted = new Set(facts.filter((fact) => typeOf(fact).host).map(({ anchors }) => hostOf(anchors[0])));
      for (const anchor of loose) if (sorted.has(hostOf(anchor))) anchor.sort = sortOf(anchor, facts, typeOf);
      return fresh;
    },
    seeds: (facts) =>
      seeded
        .filter((seed) => !facts.some((fact) => sameHost(seed, fact)))
        .map((seed) => withSorts([seed, ...facts], [], typeOf)[0]),
    encode: (facts) =>
      facts.map(({ label, anchors }) => ({
        type: label,
        identifiers: anchors.map((each) => each && identifierOf(each)),
      })),
    replace(facts, old, fresh) {
      const kept = facts.filter((fact) => !old || keyOf(fact) !== keyOf(old));
      return withSorts(ordered(fresh ? [...kept, retyped(fresh, typeOf(fresh))] : kept), facts, typeOf);
    },
    rivals: (one, other) => compete(one, other, typeOf(one)),
    read: (fact) => ({ ...read(fact, typeOf(fact), forms, frames), confidence: confidence.get(keyOf(fact)) }),
    complete: (line, facts) => completions(line, facts, types, typeOf, forms),
    problem: (fact, facts) => doubts(fact, facts, typeOf, forms).join(" "),
    missing(fact) {
      const type = typeOf(fact);
      const length = type.layout === OPEN_LIST ? Math.min(arity(type), 1 + USUAL_ARGUMENTS) : arity(type);
      return Array.from({ length }, (_, index) => index).filter((index) => !fact.anchors[index]);
    },
    additions(_, token, target) {
      /** @type {Item} */
      const seed = { label: "", anchors: [anchorAt(token)] };
      if (!target) return options(seed, types);
      return options(
        withAnchor(seed, 1, target),
        types.filter((type) => arity(type) > 1),
      );
    },
    alternatives: (fact) => options(fact, types),
  };
}
