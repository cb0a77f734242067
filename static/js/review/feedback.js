/** How a practice answer compares with the gold. It needs css/feedback.css and no markup. */

import { html } from "./draw/elements.js";

/**
 * @typedef {{ score: number, right: string[], missed: string[], extra: string[], unscored: string[],
 *             counted: boolean }} Feedback
 */

/** @param {string} title @param {string} tone @param {string[]} lines @param {boolean} open */
const listed = (title, tone, lines, open) =>
  lines.length > 0 &&
  html(
    "details",
    { open },
    html("summary", {}, html("span", { class: `badge ${tone}` }, `${title}: ${lines.length}`)),
    html("ul", {}, ...lines.map((line) => html("li", {}, line))),
  );

/** Whether the person then wants the next sentence, rather than another look at this one. @param {Feedback} feedback */
export async function showFeedback({ score, right, missed, extra, unscored, counted }) {
  const flawless = !missed.length && !extra.length;
  const dialog = /** @type {HTMLDialogElement} */ (
    html(
      "dialog",
      { class: "feedback", "aria-label": "Feedback" },
      html("h2", {}, flawless ? "The same as the gold" : `Score: ${Math.min(Math.round(score * 100), 99)}%`),
      !counted && html("p", { class: "muted" }, "Only your first attempt at a sentence counts."),
      html(
        "div",
        { tabindex: 0 },
        listed("In the gold, but not in yours", "danger", missed, true),
        listed("In yours, but not in the gold", "warning", extra, true),
        listed("Right", "success", right, flawless),
        listed("Not scored, as the gold does not cover the type", "", unscored, false),
      ),
      html(
        "form",
        { method: "dialog", class: "actions" },
        html("button", { value: "next", class: "primary", autofocus: true }, "Next sentence"),
        html("button", { value: "" }, "Look again"),
      ),
    )
  );
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "next";
}
