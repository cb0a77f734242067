/** Which single key stands for a word, an argument or an entry of a menu. */

const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The keys of an item's first, second, third and fourth argument. */
export const PLACE_KEYS = ["a", "s", "d", "f"];

/**
 * A letter for each word but punctuation. Where there are more words than letters, the nearest get them.
 * @param {string[]} forms @param {number} near @returns {Map<number, string>}
 */
export function wordKeys(forms, near) {
  const words = forms.flatMap((form, index) => (/^\p{P}+$/u.test(form) ? [] : [index + 1]));
  const nearest = words.sort((a, b) => Math.abs(a - near) - Math.abs(b - near)).slice(0, LETTERS.length);
  return new Map(nearest.sort((a, b) => a - b).map((token, index) => [token, LETTERS[index] ?? ""]));
}

/** A key for each sense: `2` for play.02, else a letter. `p` stays free for a predicate without one. @param {string[]} senses */
export function senseKeys(senses) {
  const digits = senses.map((sense) => sense.match(/\.0?(\d)$/)?.[1]);
  const spare = LETTERS.filter((letter) => letter !== "p");
  return digits.map((digit, index) =>
    digit && digits.indexOf(digit) === index ? digit : (spare.shift() ?? ""),
  );
}

/**
 * A key for each name: `1` for ARG1, `t` for ARGM-TMP, `e` for evt, else another of its letters.
 * @param {string[]} names
 */
export function menuKeys(names) {
  const stems = names.map((name) => name.toLowerCase().replace(/^.*?(?=\d$)|^.*-/, ""));
  const keys = names.map(() => "");
  /** @param {(stem: string) => string[]} wishes */
  const grant = (wishes) =>
    stems.forEach((stem, index) => (keys[index] ||= wishes(stem).find((key) => !keys.includes(key)) ?? ""));
  grant((stem) => [...stem].slice(0, 1));
  grant((stem) => [...stem.replace(/[^a-z]/g, "")]);
  grant((stem) => [...stem.toUpperCase().replace(/[^A-Z]/g, ""), ...LETTERS]);
  return keys;
}
