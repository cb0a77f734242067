/**
 * The review page.
 *
 *     keyboard, pointer ─► commands ─► session ─► view ─► draw/
 *                                      │     └─► work ─► outbox ─► shelf, server
 *                                      └─► model/   (pure: no page, no server)
 *
 * The session is one of annotating, adjudicating or practising.
 */

import { Adjudicating } from "./adjudicating.js";
import { Annotating } from "./annotating.js";
import { part } from "./draw/elements.js";
import { listenToKeys } from "./keyboard.js";
import { closeMenu } from "./menu.js";
import { Outbox } from "./outbox.js";
import { listenToPointer } from "./pointer.js";
import { Practising } from "./practising.js";
import { Server } from "./server.js";
import { Shelf } from "./shelf.js";
import { showAttention } from "./status.js";
import { closeTyping, isTyping } from "./typing.js";
import { show } from "./view.js";

/** @import { Setting } from "./session.js" */
/** @import { Dispute, Person, Review, Scheme } from "./types.js" */

/** Each sentence has its URL, and Back and Forward move among those visited. @param {Annotating | Adjudicating | Practising} session */
function followInHistory(session) {
  const entry = () => /** @type {const} */ ([{ sentence: session.review.sentence.id }, "", session.address]);
  history.replaceState(...entry());
  session.addEventListener("change", () => {
    if (session.busy || history.state?.sentence === session.review.sentence.id) return;
    closeTyping();
    closeMenu();
    history.pushState(...entry());
  });
  addEventListener("popstate", ({ state }) => state && session.visit(state.sentence));
}

/** @param {Setting} setting @param {Review} review */
function annotate(setting, review) {
  const { author, root } = setting.server;
  const outbox = new Outbox(setting.server, new Shelf("outbox", author, root));
  const session = new Annotating(setting, review, outbox);
  session.addEventListener("change", () => showAttention(session));
  addEventListener("beforeunload", () => outbox.leave());
  for (const chance of ["online", "focus", "visibilitychange"]) addEventListener(chance, () => outbox.send());
  outbox.send();
  return session;
}

function begin() {
  if (dispute) return new Adjudicating(setting, review, dispute, new Shelf("decisions", author, api));
  return practice ? new Practising(setting, review) : annotate(setting, review);
}

/** @type {{ api: string, author: string, person: Person, scheme: Scheme, review: Review, dispute?: Dispute, practice?: true }} */
const { api, author, person, scheme, review, dispute, practice } = JSON.parse(part("opening").textContent ?? "");
const setting = { server: new Server(api, review.task, author, scheme), scheme, person };
const session = begin();

session.addEventListener("change", () => show(session));
addEventListener("resize", () => show(session));
addEventListener("beforeunload", (event) => (isTyping() || session.atRisk) && event.preventDefault());
followInHistory(session);
listenToKeys(session);
listenToPointer(session);
session.changed();
part("page").focus({ preventScroll: true });
