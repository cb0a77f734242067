/** A drawing as a file that needs no style sheet, for a paper or a slide. */

import { html, part, svg } from "./elements.js";

const SHAPE_STYLE = ["fill", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"];
const TEXT_STYLE = ["fill", "font-family", "font-weight", "font-style", "text-anchor"];
const MARKS = ["lit", "chosen", "cursor", "matched"];
/** A word may hold control characters, for which XML has not even an escape. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** @param {Element} element @param {string[]} properties */
function spellOut(element, properties) {
  const style = getComputedStyle(element);
  return Object.fromEntries(
    properties.map((name) => {
      const value = style.getPropertyValue(name);
      return [name, value === "rgba(0, 0, 0, 0)" ? "none" : value];
    }),
  );
}

/** The element with its style as attributes. A label's halo is a box: few programs know `paint-order`. @param {Element} element @param {string} paper @returns {Element[]} */
function plain(element, paper) {
  if (element.matches("title, .grip, .keycap")) return [];
  const own = [...element.attributes].filter(({ name }) => !/^(class$|data-)/.test(name));
  const attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
  if (element instanceof SVGTextElement) {
    const { x, y, width, height } = element.getBBox();
    const halo = svg("rect", { x: x - 1, y: y + 2, width: width + 2, height: height - 3, fill: paper });
    const text = svg("text", { ...attributes, ...spellOut(element, TEXT_STYLE) }, element.textContent);
    return element.matches(".label") ? [halo, text] : [text];
  }
  const style = element.matches("svg, g") ? {} : spellOut(element, SHAPE_STYLE);
  const children = [...element.children].flatMap((child) => plain(child, paper));
  return [svg(element.tagName, { ...attributes, ...style }, ...children)];
}

/** @param {Element} drawing */
function standalone(drawing) {
  const paper = getComputedStyle(part("page")).backgroundColor;
  const twin = /** @type {Element} */ (drawing.cloneNode(true));
  for (const element of twin.querySelectorAll("g")) element.classList.remove(...MARKS);
  // Only what is shown has a style and a size, and the tree's own pane may be hidden.
  part("graph").append(twin);
  const [file] = plain(twin, paper);
  twin.remove();
  file.prepend(svg("rect", { width: "100%", height: "100%", fill: paper }));
  return new XMLSerializer().serializeToString(file).replace(NOT_XML, "\ufffd");
}

/** @param {Element} drawing @param {string} name */
export function download(drawing, name) {
  const href = URL.createObjectURL(new Blob([standalone(drawing)], { type: "image/svg+xml" }));
  html("a", { href, download: `${name}.svg` }).dispatchEvent(new MouseEvent("click"));
  URL.revokeObjectURL(href);
}
