/** Making and laying out text is most of what a redrawing costs, so whatever looks the same stays in the page. */

import { svg } from "./elements.js";

/** What each element looked like when it was made, before anything marked it. @type {WeakMap<Element, string>} */
const looks = new WeakMap();

/** @type {WeakMap<Element, { look: string, make: () => Element }>} */
const sketches = new WeakMap();

/**
 * Stands in for an element that `renew` makes only if the page lacks it.
 * @param {unknown[]} inputs  All that its look depends on. @param {() => Element} make @param {string} [transform]
 */
export function sketch(inputs, make, transform) {
  const standIn = svg("g", { transform });
  sketches.set(standIn, { look: JSON.stringify(inputs), make });
  return standIn;
}

/** Make `fresh` the children. Of those that are there already, only the `transform` is renewed. @param {Element} parent @param {Element[]} fresh */
function renewChildren(parent, fresh) {
  const present = new Map([...parent.children].map((child) => [looks.get(child), child]));
  const wanted = fresh.map((child) => {
    const transform = child.getAttribute("transform");
    const { look, make } = sketches.get(child) ?? { look: child.outerHTML, make: () => child };
    const element = present.get(look) ?? make();
    present.delete(look);
    looks.set(element, look);
    if (transform && transform !== element.getAttribute("transform")) element.setAttribute("transform", transform);
    return element;
  });
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

/** Give a pane this content. Its drawing, or its first list, is renewed in place. @param {Element} pane @param {Element[]} content */
export function renew(pane, [first, ...rest]) {
  if (!first.matches("svg, ul")) return pane.replaceChildren(first, ...rest);
  if (pane.firstElementChild?.tagName !== first.tagName) pane.replaceChildren(first.cloneNode());
  const [kept, ...others] = pane.children;
  for (const { name, value } of first.attributes) {
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  renewChildren(kept, [...first.children]);
  for (const other of others) other.remove();
  return pane.append(...rest);
}
