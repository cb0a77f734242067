/**
 * The review page.
 *
 *     keyboard, pointer ─► commands ─► session ─► view ─► draw/
 *                                      │     └─► work ─► outbox ─► shelf, server
 *                                      └─► model/   (pure: no page, no server)
 */

import { part } from "./draw/elements.js";
import { listenToKeys } from "./keyboard.js";
import { closeMenu } from "./menu.js";
import { Outbox } from "./outbox.js";
import { listenToPointer } from "./pointer.js";
import { Server } from "./server.js";
import { Session } from "./session.js";
import { Shelf } from "./shelf.js";
import { showAttention } from "./status.js";
import { closeTyping, isTyping } from "./typing.js";
import { show } from "./view.js";

/** @import { Review, Scheme } from "./types.js" */

/** Each sentence has its URL, and Back and Forward move among those visited. @param {Session} session */
function followInHistory(session) {
  const entry = () =>
    /** @type {const} */ ([
      { sentence: session.review.sentence.id },
      "",
      session.review.pages[session.review.task],
    ]);
  history.replaceState(...entry());
  session.addEventListener("change", () => {
    if (session.busy || history.state?.sentence === session.review.sentence.id) return;
    closeTyping();
    closeMenu();
    history.pushState(...entry());
  });
  addEventListener("popstate", ({ state }) => state && session.visit(state.sentence));
}

/** @type {{ api: string, author: string, editable: boolean, scheme: Scheme, review: Review }} */
const { api, author, editable, scheme, review } = JSON.parse(part("opening").textContent ?? "");
const outbox = new Outbox(new Server(api, review.task, author, scheme), new Shelf(author, api));
const session = new Session(outbox, scheme, review, editable);

session.addEventListener("change", () => showAttention(session));
session.addEventListener("change", () => show(session));
addEventListener("resize", () => show(session));
addEventListener("beforeunload", (event) => {
  outbox.leave();
  if (outbox.atRisk || isTyping()) event.preventDefault();
});
for (const chance of ["online", "focus", "visibilitychange"]) addEventListener(chance, () => outbox.send());
followInHistory(session);
listenToKeys(session);
listenToPointer(session);
session.changed();
outbox.send();
part("page").focus({ preventScroll: true });
