/**
 * The review page.
 *
 *     keyboard, pointer ─► commands ─► session ─► view ─► draw/
 *                                      │     └─► server
 *                                      └─► model/   (pure: no page, no server)
 */

import { part } from "./draw/elements.js";
import { listenToKeys } from "./keyboard.js";
import { closeMenu } from "./menu.js";
import { listenToPointer } from "./pointer.js";
import { Server } from "./server.js";
import { Session } from "./session.js";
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

/** @type {{ api: string, editable: boolean, scheme: Scheme, review: Review }} */
const { api, editable, scheme, review } = JSON.parse(part("opening").textContent ?? "");
const session = new Session(new Server(api, review.task), scheme, review, editable);

session.addEventListener("change", () => show(session));
addEventListener("resize", () => show(session));
addEventListener("beforeunload", (event) => {
  if (session.edited || isTyping()) event.preventDefault();
});
followInHistory(session);
listenToKeys(session);
listenToPointer(session);
show(session);
part("page").focus({ preventScroll: true });
