/** The roles task: a frame is one item for its predicate, and one for each argument. */

import { anchorAt, distinct, keyOf, withAnchor, without } from "./items.js";
import { called } from "./names.js";
import { meaningOf, rolesetOf, sensesOf } from "./rolesets.js";
import { menuKeys, senseKeys } from "./shortcuts.js";

/** @import { Frame, Item, Named, Option, Review, Roleset, Scheme, Task } from "../types.js" */

const CORE_ROLE = /^A(RG)?\d$/;
/** References and continuations (R-ARG0, C-ARG1) are rare, so menus list them last. */
const DERIVED_ROLE = /^[RC]-/;

/** @param {Item} item */
const isPredicate = (item) => item.anchors.length === 1;

/** @param {Item} item */
const predicateOf = (item) => item.anchors[0].token;

/** @param {Item} item */
const argumentOf = (item) => item.anchors[1]?.token ?? 0;

/** @param {number} token @param {string} sense @returns {Item} */
const predicate = (token, sense) => ({ label: sense, anchors: [anchorAt(token)] });

/** @param {Item[]} items */
const ordered = (items) =>
  distinct(items).sort((a, b) => predicateOf(a) - predicateOf(b) || argumentOf(a) - argumentOf(b));

/** @param {Item[]} items @param {number} token */
const hasFrame = (items, token) => items.some((item) => isPredicate(item) && predicateOf(item) === token);

/** Arguments go where their predicate goes, and bring one with them. @type {Task["replace"]} */
function replace(items, old, fresh) {
  let kept = items.filter((item) => !old || keyOf(item) !== keyOf(old));
  if (old && isPredicate(old)) {
    kept = kept.flatMap((item) => {
      if (predicateOf(item) !== predicateOf(old)) return [item];
      return fresh ? [withAnchor(item, 0, predicateOf(fresh))] : [];
    });
  }
  if (!fresh) return kept;
  const token = predicateOf(fresh);
  if (isPredicate(fresh)) kept = kept.filter((item) => !isPredicate(item) || predicateOf(item) !== token);
  else if (!hasFrame(kept, token)) kept.push(predicate(token, ""));
  return ordered([...kept, fresh]);
}

/** @param {Frame[]} frames @param {Named[]} roles */
const decode = (frames, roles) =>
  ordered(
    frames.flatMap((frame) => [
      predicate(frame.predicate, frame.sense),
      ...frame.arguments.map(({ token, role }) =>
        withAnchor(predicate(frame.predicate, called(roles, role).name), 1, token),
      ),
    ]),
  );

/** @param {Item[]} items @returns {Frame[]} */
const encode = (items) =>
  items.filter(isPredicate).map((head) => ({
    predicate: predicateOf(head),
    sense: head.label,
    arguments: items
      .filter((item) => !isPredicate(item) && predicateOf(item) === predicateOf(head))
      .map((item) => ({ token: argumentOf(item), role: item.label })),
  }));

/** @param {Item} item @param {Item[]} items @param {Named[]} roles */
function problem(item, items, roles) {
  const same = items.filter(
    (other) => other.label === item.label && predicateOf(other) === predicateOf(item),
  );
  const isCore = CORE_ROLE.test(called(roles, item.label).first_name);
  return isCore && same.length > 1 ? `This frame has ${item.label} more than once.` : "";
}

/**
 * The first roles get the handiest keys. A project may have corpora that write ARG1 and others that write A1,
 * so the spelling of this sentence comes first.
 * @param {Named[]} roles @param {Frame[]} frames
 */
function likeliestFirst(roles, frames) {
  const usual = called(roles, frames.flatMap((frame) => frame.arguments)[0]?.role ?? "ARG0").first_name;
  /** @param {Named} role */
  const rank = ({ first_name: role }) =>
    2 * Number(role.includes("ARG") !== usual.includes("ARG")) + Number(DERIVED_ROLE.test(role));
  return [...roles].sort((a, b) => rank(a) - rank(b));
}

/** The roles, then the core ones that only the frames files know, spelled as the first is. @param {Named[]} roles @param {Roleset[]} rolesets */
function withDescribed(roles, rolesets) {
  const prefix = roles[0].first_name.includes("ARG") ? "ARG" : "A";
  const core = rolesets
    .flatMap((roleset) => Object.keys(roleset.roles))
    .filter((role) => CORE_ROLE.test(role));
  const described = [...new Set(core.map((role) => prefix + role.slice(-1)))].sort();
  return [...new Set([...roles, ...described.map((role) => called(roles, role))])];
}

/** The confidence of each suggested role that the gold does not have, by its key. @param {Review} review @param {Named[]} roles */
function confidences({ suggestion, gold, entry }, roles) {
  const open = without(decode(suggestion?.content ?? [], roles), decode((entry ?? gold)?.content ?? [], roles));
  return new Map(
    open.map((item) => [
      keyOf(item),
      suggestion?.confidence?.find(
        ({ predicate, token }) => predicate === predicateOf(item) && token === argumentOf(item),
      )?.probability,
    ]),
  );
}

/** @param {number} token @param {Roleset[]} senses @returns {Option[]} */
function senseOptions(token, senses) {
  const keys = senseKeys(senses.map(({ sense }) => sense));
  return senses.map(({ sense, meaning }, index) => ({
    item: predicate(token, sense),
    key: keys[index],
    name: sense,
    note: meaning,
  }));
}

/** @param {Scheme} scheme @param {string[]} forms @param {Review} review @returns {Task} */
export function frameTask(scheme, forms, review) {
  const { rolesets = [], sentence, start } = review;
  const roles = withDescribed(likeliestFirst(scheme.roles, start), rolesets);
  const keys = menuKeys(roles.map(({ name }) => name));
  const confidence = confidences(review, roles);
  /** @param {Item} item @param {Item[]} items */
  const rolesetFor = (item, items) => {
    const head = [item, ...items].find(
      (each) => isPredicate(each) && predicateOf(each) === predicateOf(item),
    );
    return rolesetOf(rolesets, head?.label ?? "");
  };
  /** @param {Item} argument @param {Item[]} items @returns {Option[]} */
  const options = (argument, items) =>
    roles.map(({ name, first_name, description }, index) => ({
      item: { ...argument, label: name },
      key: keys[index],
      name,
      note: (!DERIVED_ROLE.test(first_name) && meaningOf(rolesetFor(argument, items), first_name)) || description,
    }));
  /** @param {number} token @param {string} sense */
  const senses = (token, sense) => senseOptions(token, sensesOf(rolesets, sentence.tokens[token - 1], sense));

  return {
    noun: "predicate or role",
    allowsUnsaid: false,
    decode: (frames) => decode(frames, roles),
    adopt: (labels) =>
      labels.map(({ predicate: host, token, name }) => (token ? withAnchor(predicate(host, name), 1, token) : predicate(host, name))),
    encode,
    replace,
    problem: (item, items) => problem(item, items, roles),
    seeds: () => [],
    rivals: (one, other) => predicateOf(one) === predicateOf(other) && argumentOf(one) === argumentOf(other),
    read(item, items = []) {
      const words = item.anchors.map((anchor) => anchor && `${forms[anchor.token - 1]}-${anchor.token}`);
      const tag = item.label || "predicate";
      const nested = !isPredicate(item);
      const places = nested ? [{ index: 1, name: "argument", arc: tag }] : [];
      const roleset = rolesetFor(item, items);
      return {
        tag,
        hosted: !nested,
        nested,
        places,
        notation: `${tag}(${words})`,
        meaning: nested ? meaningOf(roleset, called(roles, item.label).first_name) : roleset?.meaning,
        confidence: confidence.get(keyOf(item)),
      };
    },
    missing: (item) => (item.anchors[1] === null ? [1] : []),
    additions(items, token, target) {
      if (target || hasFrame(items, token))
        return options(withAnchor(predicate(token, ""), 1, target ?? null), items);
      return [
        { item: predicate(token, ""), key: "p", name: "predicate", note: "start a frame on this word" },
        ...senses(token, ""),
      ];
    },
    alternatives(item, items) {
      if (!isPredicate(item)) return options(item, items);
      const other = { item, key: "/", name: "other", note: "type a sense", typed: true };
      return [...senses(predicateOf(item), item.label), other];
    },
  };
}
