/** The line in which facts or a sense are typed. */

import { html, kbd, part } from "./draw/elements.js";

/** @import { Completion } from "./types.js" */

const form = part("typing");
const input = /** @type {HTMLTextAreaElement} */ (part("typed"));
/** @type {(text: string) => Promise<void> | void} */
let accept = () => {};
/** @type {(line: string) => Completion[]} */
let complete = () => [];
/** @type {Completion[]} */
let offered = [];
let chosen = 0;

/** Whether there is typed text that has not been applied. */
export const isTyping = () => !form.hidden && input.value !== input.defaultValue;

/** Typed text comes before anything else, or a save would go without it. Whether there is any. */
export function insistOnTyping() {
  if (!isTyping()) return false;
  part("typed-error").textContent ||= "Apply or cancel this first.";
  input.focus();
  return true;
}

export function closeTyping() {
  if (form.hidden) return;
  form.hidden = true;
  part("page").focus({ preventScroll: true });
}

/**
 * @param {string} label @param {string} text @param {typeof accept} apply  Throws to refuse the text.
 * @param {typeof complete} completer
 */
export function openTyping(label, text, apply, completer = () => []) {
  accept = apply;
  complete = completer;
  part("typed-label").textContent = label;
  part("typed-error").textContent = "";
  input.value = input.defaultValue = text;
  form.hidden = false;
  input.focus();
  input.setSelectionRange(text.length, text.length);
  offer();
}

/** Show what the text before the caret may go on with. @param {number} choice */
function offer(choice = 0) {
  offered = complete(input.value.slice(0, input.selectionStart).split("\n").at(-1) ?? "");
  chosen = (choice + offered.length) % offered.length;
  const entries = offered.map((completion, index) => {
    const attributes = { type: "button", tabindex: -1, "aria-current": index === chosen && "true" };
    const { text, note } = completion;
    const entry = html("button", attributes, html("code", {}, text), html("span", {}, note));
    if (index === chosen) entry.append(kbd("Tab"));
    entry.addEventListener("click", () => take(completion));
    return entry;
  });
  part("completions").replaceChildren(...entries);
}

/** @param {Completion} completion */
function take({ typed, text }) {
  input.focus();
  input.setRangeText(text, input.selectionStart - typed.length, input.selectionStart, "end");
  offer();
}

/** @param {KeyboardEvent} event */
function choose(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!offered.length || event.isComposing || event.shiftKey || !(step || event.key === "Tab")) return;
  event.preventDefault();
  if (step) offer(chosen + step);
  else take(offered[chosen]);
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  try {
    await accept(input.value.trim());
    closeTyping();
  } catch (error) {
    part("typed-error").textContent = error instanceof Error ? error.message : String(error);
  }
}

input.addEventListener("input", () => offer());
input.addEventListener("click", () => offer());
input.addEventListener("keydown", choose);
input.addEventListener("keyup", ({ key }) => /^(ArrowLeft|ArrowRight|Home|End)$/.test(key) && offer());
form.addEventListener("submit", submit);
form.addEventListener("reset", closeTyping);
form.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.isComposing) return;
  if (event.key === "Escape") closeTyping();
  if (event.key === "Enter" && !event.shiftKey && event.target === input) submit(event);
});
