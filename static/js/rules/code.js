/** A textarea with line numbers and marks. Both are drawn behind it, for the lines in view only. */

import { html } from "../review/draw/elements.js";

const FOLD = /^\s*% folded: \w+ \d+ to \d+\s*$/;

export class Code {
  /** @type {{ line: number, column: number } | null} */
  #fault = null;

  /** @param {HTMLTextAreaElement} area @param {HTMLElement} backdrop */
  constructor(area, backdrop) {
    this.area = area;
    this.backdrop = backdrop;
    area.addEventListener("input", () => this.mark(null));
    area.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(area);
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.mark(null);
  }

  /** The line of the cursor, from 1. */
  get line() {
    return this.text.slice(0, this.area.selectionStart).split("\n").length;
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }

  /** @param {{ line: number, column: number } | null} fault */
  mark(fault) {
    this.#fault = fault;
    this.area.ariaInvalid = `${Boolean(fault)}`;
    this.#draw();
  }

  /** @param {number} line @param {number} column  In characters, as the server counts them. */
  goTo(line, column = 1) {
    const lines = this.text.split("\n");
    const before = [...(lines[line - 1] ?? "")].slice(0, Math.max(column - 1, 0)).join("");
    const offset = [...lines.slice(0, line - 1), before].join("\n").length;
    this.area.setSelectionRange(offset, offset);
    this.area.focus();
    this.area.scrollTop = line * this.#lineHeight - this.area.clientHeight / 3;
  }

  /** @param {string} text @param {number} number */
  #row(text, number) {
    const faulty = this.#fault?.line === number;
    const characters = faulty ? [...text] : [];
    const column = Math.max((this.#fault?.column ?? 1) - 1, 0);
    const word = characters.slice(column).join("").match(/^[\p{L}\p{N}_]+|^./u)?.[0] ?? " ";
    const marked = faulty ? [characters.slice(0, column).join(""), html("mark", {}, word)] : [];
    const shifted = html("span", {}, ...marked);
    shifted.style.translate = `${-this.area.scrollLeft}px`;
    const kind = faulty ? "faulty" : FOLD.test(text) && "fold";
    return html("div", { class: kind }, html("b", {}, `${number}`), shifted);
  }

  #draw() {
    const { scrollTop, clientHeight } = this.area;
    const first = Math.floor(scrollTop / this.#lineHeight);
    const lines = this.text.split("\n", first + Math.ceil(clientHeight / this.#lineHeight) + 1).slice(first);
    this.backdrop.replaceChildren(...lines.map((text, place) => this.#row(text, first + place + 1)));
    this.backdrop.style.translate = `0 ${first * this.#lineHeight - scrollTop}px`;
  }
}
