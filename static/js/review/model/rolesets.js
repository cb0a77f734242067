/** What the project's frames files say about senses and roles. */

/** @import { Roleset, Token } from "../types.js" */

/** @param {Roleset[]} rolesets @param {string} sense */
export const rolesetOf = (rolesets, sense) => rolesets.find((each) => each.sense === sense);

/** A1 is ARG1, and a reference or continuation means what its role does. @param {Roleset | undefined} roleset @param {string} role */
export function meaningOf(roleset, role) {
  /** @param {string} name */
  const plain = (name) =>
    name
      .toUpperCase()
      .replace(/^[RC]-/, "")
      .replace(/^A(?=\d|M-)/, "ARG");
  return Object.entries(roleset?.roles ?? {}).find(([name]) => plain(name) === plain(role))?.[1] ?? "";
}

/**
 * The senses of the word's lemma, and those of the verb that its present sense belongs to.
 * @param {Roleset[]} rolesets @param {Token} token @param {string} sense
 */
export function sensesOf(rolesets, token, sense) {
  const own = rolesets.filter((each) => each.sense === sense && sense.toLowerCase().startsWith(each.lemma));
  const lemmas = [(token.lemma || token.form).toLowerCase(), ...own.map(({ lemma }) => lemma)];
  const found = rolesets.filter(({ lemma }) => lemmas.includes(lemma));
  return [...new Map(found.map((each) => [each.sense, each])).values()];
}
