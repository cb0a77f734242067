/** What a person chose to see. The browser remembers it. */

/** The first choice of each is its default. */
const CHOICES = { list: ["words", "notation"], tree: ["fitting", "large", "hidden"] };

/** @param {keyof typeof CHOICES} name */
export const preference = (name) => localStorage.getItem(`review-${name}`) ?? CHOICES[name][0];

/** @param {keyof typeof CHOICES} name */
export function nextPreference(name) {
  const choices = CHOICES[name];
  localStorage.setItem(`review-${name}`, choices[(choices.indexOf(preference(name)) + 1) % choices.length]);
}
