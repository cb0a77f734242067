/** Making and finding elements. Text only ever becomes text nodes. */

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} name @param {Attributes} attributes @param {Child[]} children */
export const html = (name, attributes, ...children) =>
  filled(document.createElement(name), attributes, children);

/** @param {string} name @param {Attributes} attributes @param {Child[]} children */
export const svg = (name, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** @param {string} key */
export const kbd = (key) => html("kbd", {}, key);

/** A cost or score, with at most two decimals. @param {number} value */
export const figure = (value) => `${Number(value.toFixed(2))}`;

/** A part of the page's template. @param {string} name */
export function part(name) {
  const element = document.getElementById(`review-${name}`);
  if (!element) throw new Error(`The page has no #review-${name}.`);
  return element;
}

/** The `data-` attribute of this name on the target or around it. @param {EventTarget | null} target @param {string} name */
export const dataAt = (target, name) =>
  target instanceof Element ? (target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? null) : null;

/** The sizes of text in drawings, in pixels. */
export const SIZE = { word: 15, label: 11 };

const ruler = document.createElement("canvas").getContext("2d");
const family = getComputedStyle(document.body).fontFamily;

/** @type {Map<string, number>} */
const widths = new Map();

/** The width of a text, measured without laying out the page. @param {string} text @param {number} size */
export function widthOf(text, size) {
  const key = `${size} ${text}`;
  if (ruler && !widths.has(key)) {
    ruler.font = `${size}px ${family}`;
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key) ?? text.length * size;
}

/** Centred text. @param {string} text @param {number} x @param {number} y @param {string} kind @param {number} size */
export const caption = (text, x, y, kind, size = SIZE.label) =>
  svg("text", { x, y, class: kind, "font-size": size }, text);

/** Centred text in a rounded box. @param {string} text @param {number} x @param {number} y @param {Attributes} attributes */
export function badge(text, x, y, attributes) {
  const width = badgeWidth(text);
  const box = svg("rect", { x: x - width / 2, y: y - 7.5, width, height: 15, rx: 4, class: "box" });
  return svg("g", attributes, box, caption(text, x, y + 3.5, "badge-text"));
}

/** @param {string} text */
export const badgeWidth = (text) => widthOf(text, SIZE.label) + 8;

/** @param {number} width @param {number} height @param {string} label @param {Child[]} children */
export const drawing = (width, height, label, children, scale = 1) =>
  svg(
    "svg",
    {
      width: Math.ceil(width) * scale,
      height: Math.ceil(height) * scale,
      viewBox: `0 0 ${Math.ceil(width)} ${Math.ceil(height)}`,
      role: "img",
      "aria-label": label,
    },
    ...children,
  );
