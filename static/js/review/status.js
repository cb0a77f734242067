/** Whether the work is safe: this sentence's in the bar, and under it whatever needs attention. */

import { origin, timeOf } from "./dialogs.js";
import { html, part } from "./draw/elements.js";
import { mayResolve } from "./flagging.js";

/** @import { Parcel } from "./outbox.js" */
/** @import { Annotating } from "./annotating.js" */

const LOGGED_OUT = 401;
const NOT_FOUND = 404;
/** The sentence is gone, or the person may no longer change it. */
const HOPELESS = [403, NOT_FOUND];

/** @param {Annotating} session @returns {[kind: string, text: string]} */
export function status({ work, outbox, edited, isSaved, review: { gold, entry, round, suggestion } }) {
  const parcel = work.undelivered;
  if (parcel?.refusal) return ["unsaved", "Not saved"];
  if (work.saving) return ["unsaved", outbox.obstacle ? "Waiting to be saved" : "Saving…"];
  if (isSaved) return ["saved", gold ? origin(gold) : "Saved as your version, not yet gold"];
  if (edited && outbox.atRisk) return ["unsaved", "Draft not yet kept"];
  if (edited) return ["unsaved", parcel ? "Draft kept in this browser" : "Draft kept, not yet gold"];
  if (gold || entry) return ["waiting", `${gold ? "Gold" : "Your version"}, with suggestions of the types it lacks`];
  if (round?.state === "disputed") return ["waiting", "In dispute"];
  return ["waiting", suggestion ? "Suggested" : "Not reviewed"];
}

/** @param {string} command @param {string} name */
const button = (command, name) => html("button", { type: "button", "data-command": command }, name);

/** @param {Annotating} session */
function obstacle({ outbox: { obstacle, waiting, atRisk } }) {
  if (!obstacle || !waiting.length) return [];
  const count = new Set(waiting.map(({ sentence }) => sentence.id)).size;
  const work = `Your work on ${count === 1 ? "1 sentence" : `${count} sentences`}`;
  const kept = `${work} is ${atRisk ? "only in this tab, so leave it open" : "kept in this browser"}, and will be sent as soon as possible.`;
  if (obstacle.status !== LOGGED_OUT) return [html("p", {}, `The server cannot be reached. ${kept}`)];
  const link = html("a", { href: part("attention").dataset.login, target: "_blank" }, "Log in again");
  return [html("p", {}, `You are logged out. ${kept} `, link)];
}

/** @param {Parcel} parcel @param {Annotating} session */
function refusal(parcel, session) {
  const { work } = session;
  const { sentence, task } = parcel;
  const link = !work.concerns(parcel) && html("a", { href: sentence.page }, "Return to it");
  const text = `Sentence ${sentence.number} (${task === "mlf" ? "MLF" : "roles"}) is not saved. ${parcel.refusal} `;
  const discard = html("button", { type: "button" }, "Discard it");
  discard.addEventListener("click", () => session.giveUp(parcel));
  const kept = parcel.status === NOT_FOUND && !session.outbox.atRisk && "Your work is kept in this browser. ";
  return html("p", { class: "refused" }, text, kept, link, " ", HOPELESS.includes(parcel.status ?? 0) && discard);
}

/** @param {Annotating} session */
function otherDrafts({ work: { others }, editable }) {
  if (!editable || !others.length) return [];
  const drafts = others.length === 1 ? "another draft" : `${others.length} other drafts`;
  return [html("p", {}, `You have ${drafts} of this sentence, from another tab or browser. `, button("history", "Compare"))];
}

/** @param {Annotating} session */
const flags = ({ review, person }) =>
  review.flags.map((flag) => {
    const { user, kind, title, note, created_at } = flag;
    const text = `⚑ ${title}, says ${user} (${timeOf(created_at)})${note ? `: ${note}` : "."} `;
    return html("p", {}, text, mayResolve(person, flag) && button(kind === "tree" ? "flag" : "comments", "Resolve"));
  });

/** @param {Annotating} session */
function uncoveredLine({ uncovered, editable }) {
  if (!editable || !uncovered.length) return [];
  const text = `Not yet annotated here: ${uncovered.join(", ")}. Add any such facts, and save even if there are none.`;
  return [html("p", { class: "round" }, text)];
}

/** What it means for this person that several people annotate the sentence. @param {Annotating} session */
function roundLine({ review: { round, gold, entry, dispute_page }, person, editable, uncovered }) {
  /** @param {(string | Element)[]} content */
  const line = (...content) => [html("p", { class: "round" }, ...content)];
  if (!round || !editable) return [];
  if (round.state === "open") {
    const how = round.assisted ? "apart" : "apart and without suggestions";
    return line(`${round.size} people annotate this sentence ${how}. The others’ versions stay hidden until it is settled.`);
  }
  if (round.state === "disputed") {
    const next = person.curates ? html("a", { href: dispute_page }, "Decide it") : "A curator will decide.";
    return line(`The versions of this sentence differ${entry ? ", and this is yours" : ""}. `, next);
  }
  if (uncovered.length && !person.curates) return line("This sentence is settled, so leave its other facts as they are.");
  if (round.state === "agreed" && gold?.made_by.some(({ annotator }) => annotator === person.name))
    return line("All versions of this sentence agree. If you change yours, it goes to a curator.");
  if (person.curates) return [];
  return line("This sentence is settled. Only a curator can change it, but you can comment on it.");
}

/** @param {Annotating} session */
export function showAttention(session) {
  const refused = session.outbox.parcels.filter((parcel) => parcel.refusal);
  const lines = [
    ...obstacle(session),
    ...refused.map((parcel) => refusal(parcel, session)),
    ...otherDrafts(session),
    ...flags(session),
    ...uncoveredLine(session),
    ...roundLine(session),
  ];
  // A screen reader would read the same lines again after every key.
  if (lines.map((line) => line.textContent).join("") !== part("attention").textContent)
    part("attention").replaceChildren(...lines);
}
