/** Whether the work is safe: this sentence's in the bar, and under it whatever needs attention. */

import { provenance, timeOf } from "./dialogs.js";
import { html, part } from "./draw/elements.js";

/** @import { Parcel } from "./outbox.js" */
/** @import { Session } from "./session.js" */

const LOGGED_OUT = 401;
/** The sentence is gone, or the person may no longer change it. */
const HOPELESS = [403, 404];

/** @param {Session} session @returns {[kind: string, text: string]} */
export function status({ work, outbox, edited, isGold, review: { gold, suggestion } }) {
  const parcel = work.undelivered;
  if (parcel?.refusal) return ["unsaved", "Not saved"];
  if (work.saving) return ["unsaved", outbox.obstacle ? "Waiting to be saved" : "Saving…"];
  if (gold && isGold) return ["saved", provenance(gold)];
  if (edited && outbox.atRisk) return ["unsaved", "Draft not yet kept"];
  if (edited) return ["unsaved", parcel ? "Draft kept in this browser" : "Draft kept, not yet gold"];
  if (gold) return ["waiting", "Gold, with suggestions of the types it lacks"];
  return ["waiting", suggestion ? "Suggested" : "Not reviewed"];
}

/** @param {string} command @param {string} name */
const button = (command, name) => html("button", { type: "button", "data-command": command }, name);

/** @param {Session} session */
function obstacle({ outbox: { obstacle, waiting, atRisk } }) {
  if (!obstacle || !waiting.length) return [];
  const count = new Set(waiting.map(({ sentence }) => sentence.id)).size;
  const work = `Your work on ${count === 1 ? "1 sentence" : `${count} sentences`}`;
  const kept = `${work} is ${atRisk ? "only in this tab, so leave it open" : "kept in this browser"}, and will be sent as soon as possible.`;
  if (obstacle.status !== LOGGED_OUT) return [html("p", {}, `The server cannot be reached. ${kept}`)];
  const link = html("a", { href: part("attention").dataset.login, target: "_blank" }, "Log in again");
  return [html("p", {}, `You are logged out. ${kept} `, link)];
}

/** @param {Parcel} parcel @param {Session} session */
function refusal(parcel, { work, outbox }) {
  const { sentence, task } = parcel;
  const link = !work.concerns(parcel) && html("a", { href: sentence.page }, "Return to it");
  const text = `Sentence ${sentence.number} (${task === "mlf" ? "MLF" : "roles"}) is not saved. ${parcel.refusal} `;
  const discard = html("button", { type: "button" }, "Discard it");
  discard.addEventListener("click", () => {
    outbox.remove(parcel.key);
    outbox.send();
  });
  return html("p", { class: "refused" }, text, link, " ", HOPELESS.includes(parcel.status ?? 0) && discard);
}

/** @param {Session} session */
function otherDrafts({ work: { others }, editable }) {
  if (!editable || !others.length) return [];
  const drafts = others.length === 1 ? "another draft" : `${others.length} other drafts`;
  return [html("p", {}, `You have ${drafts} of this sentence, from another tab or browser. `, button("history", "Compare"))];
}

/** @param {Session} session */
const flags = ({ review, editable }) =>
  review.flags.map(({ user, note, created_at }) => {
    const text = `⚑ The tree is wrong, says ${user} (${timeOf(created_at)})${note ? `: ${note}` : "."} `;
    return html("p", {}, text, editable && button("flag", "Resolve"));
  });

/** @param {Session} session */
export function showAttention(session) {
  const refused = session.outbox.parcels.filter((parcel) => parcel.refusal);
  const lines = [
    ...obstacle(session),
    ...refused.map((parcel) => refusal(parcel, session)),
    ...otherDrafts(session),
    ...flags(session),
  ];
  // A screen reader would read the same lines again after every key.
  if (lines.map((line) => line.textContent).join("") !== part("attention").textContent)
    part("attention").replaceChildren(...lines);
}
