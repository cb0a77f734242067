/** Facts as they are written: `evt(abspielen,e-4,[_,i-3])`. */

import { hostOf } from "./items.js";

/** @import { Anchor, FactType, Item } from "../types.js" */

/** @param {string} identifier @returns {Anchor} */
export function parseIdentifier(identifier) {
  const [sort = "", token, copy] = identifier.split(/[-.]/);
  return { sort, token: Number(token), copy: Number(copy ?? 0) };
}

/** @param {Anchor} anchor */
export const identifierOf = (anchor) => `${anchor.sort}-${hostOf(anchor)}`;

/** @param {string} word */
const quoted = (word) => (/^[a-z][a-zA-Z0-9_]*$/.test(word) ? word : `'${word.replace(/['\\]/g, "\\$&")}'`);

/** What follows from the first token alone. @param {Item} fact @param {FactType} type @param {string[]} forms */
function ownPart({ anchors: [host] }, type, forms) {
  const word = type.host ? [quoted(forms[host.token - 1] ?? "")] : [];
  const reifier = type.reified ? [`r-${hostOf(host)}`] : [];
  return [...word, ...reifier, identifierOf(host)];
}

/** From a hosted fact's word up to its first argument, or to its end. @param {Item} fact @param {FactType} type @param {string[]} forms */
export function opening(fact, type, forms) {
  const plain = type.arguments.length ? "," : ")";
  return ownPart(fact, type, forms) + (type.layout === "plain" ? plain : ",[");
}

/** @param {Item} fact @param {FactType} type @param {string[]} forms */
export function notation(fact, type, forms) {
  const rest = fact.anchors.slice(1).map((anchor) => (anchor ? identifierOf(anchor) : "_"));
  const others = type.layout === "plain" ? rest : [`[${rest}]`];
  return `${fact.label}(${[...ownPart(fact, type, forms), ...others]})`;
}
