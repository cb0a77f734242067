/** The line in which facts or a sense are typed. */

import { part } from "./draw/elements.js";

const form = part("typing");
const input = /** @type {HTMLTextAreaElement} */ (part("typed"));
/** @type {(text: string) => Promise<void> | void} */
let accept = () => {};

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

/** @param {string} label @param {string} text @param {typeof accept} apply  Throws to refuse the text. */
export function openTyping(label, text, apply) {
  accept = apply;
  part("typed-label").textContent = label;
  part("typed-error").textContent = "";
  input.value = input.defaultValue = text;
  form.hidden = false;
  input.focus();
  input.setSelectionRange(text.length, text.length);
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

form.addEventListener("submit", submit);
form.addEventListener("reset", closeTyping);
form.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.isComposing) return;
  if (event.key === "Escape") closeTyping();
  if (event.key === "Enter" && !event.shiftKey && event.target === input) submit(event);
});
