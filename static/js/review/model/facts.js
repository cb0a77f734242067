/** The MLF task: an item is a fact. */

import { anchorAt, distinct, hostOf, keyOf, withAnchor } from "./items.js";
import { menuKeys } from "./shortcuts.js";
import { dangling, withSorts } from "./sorts.js";

/** @import { Anchor, Fact, FactType, Frame, Item, Option, Reading, Review, Scheme, Task } from "../types.js" */

const OPEN_LIST = "open list";
/** Few verbs have a third argument, so a new event does not ask for one. */
const USUAL_ARGUMENTS = 2;

/** @param {string} identifier @returns {Anchor} */
function parseIdentifier(identifier) {
  const [sort = "", token, copy] = identifier.split(/[-.]/);
  return { sort, token: Number(token), copy: Number(copy ?? 0) };
}

/** @param {Anchor} anchor */
const identifierOf = (anchor) => `${anchor.sort}-${hostOf(anchor)}`;

/** @param {string} word */
const quoted = (word) => (/^[a-z][a-zA-Z0-9_]*$/.test(word) ? word : `'${word.replace(/['\\]/g, "\\$&")}'`);

/** @param {FactType} type */
const firstArgument = (type) => (type.host ? 1 : 0);

/** @param {FactType} type */
const arity = (type) => firstArgument(type) + type.arguments.length;

/** @param {Item} fact @param {FactType} type @param {string[]} forms */
function notation(fact, type, forms) {
  const [own, ...rest] = fact.anchors.map((anchor) => (anchor ? identifierOf(anchor) : "_"));
  const [host] = fact.anchors;
  const word = type.host ? [quoted(forms[host.token - 1] ?? "")] : [];
  const reifier = type.reified ? [`r-${hostOf(host)}`] : [];
  const others = type.layout === "plain" ? rest : [`[${rest}]`];
  return `${fact.label}(${[...word, ...reifier, own, ...others]})`;
}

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

/** @param {Item} fact @param {Item[]} facts @param {(fact: Item) => FactType} typeOf @param {string[]} forms */
function doubts(fact, facts, typeOf, forms) {
  const [host, ...others] = fact.anchors;
  const type = typeOf(fact);
  /** @param {Anchor} anchor */
  const word = (anchor) => `“${forms[anchor.token - 1]}”`;
  const found = dangling(fact, facts, typeOf).map(
    (each) => `No fact introduces ${word(each)} (${identifierOf(each)}).`,
  );
  if (others.some((each) => each && identifierOf(each) === identifierOf(host)))
    found.push(`${word(host)} is related to itself.`);
  if (type.host && facts.find((other) => compete(fact, other, type)) !== fact && !type.several) {
    found.push(`${word(host)} already has another ${type.name}.`);
  }
  return found;
}

/**
 * @param {Scheme} scheme @param {string[]} forms
 * @param {Review} review  Its frames show their roles on the arguments of events, and seed missing ones.
 * @returns {Task}
 */
export function factTask({ fact_types: types }, forms, { frames = [], seeds = [] }) {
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
        label: type,
        anchors: [parseIdentifier(first ?? ""), ...rest.map((each) => (each ? parseIdentifier(each) : null))],
      })),
    );
  const seeded = decode(seeds);

  return {
    noun: "fact",
    allowsUnsaid: true,
    decode,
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
    read: (fact) => read(fact, typeOf(fact), forms, frames),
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
