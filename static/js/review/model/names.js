/** Fact types and roles can be renamed, while work in the outbox and frames files keep the older names. */

/** @import { Named, Scheme } from "../types.js" */

/** The one that has this name or once had it. @param {Named[]} known @param {string} name @returns {Named} */
export function called(known, name) {
  const found = known.find((each) => each.name === name || each.former_names.includes(name));
  return found ?? { name, first_name: name, former_names: [], description: "" };
}

/** What the server must be told, to answer in this scheme's names even after a renaming. @param {Scheme} scheme */
export const laterNames = ({ fact_types, roles }) =>
  [...fact_types, ...roles].flatMap(({ name, first_name }) => (name === first_name ? [] : [name])).join(" ");
