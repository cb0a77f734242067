/** Pointing, clicking and dragging, in every view alike: they share their `data-` attributes. */

import { add, askFor, available } from "./commands.js";
import { dataAt, part } from "./draw/elements.js";
import { light } from "./draw/links.js";
import * as edit from "./model/editor.js";
import { insistOnTyping } from "./typing.js";

/** @import { Session } from "./session.js" */

/** A press that moves less than this, in pixels, is a click. */
const DRAG_DISTANCE = 6;

/** @param {Session} session @param {EventTarget | null} target */
function selectAt(session, target) {
  const item = edit.find(session.editor, dataAt(target, "item") ?? "");
  if (item) session.update((editor) => edit.select(editor, item));
}

/** @param {Session} session @param {Element} target */
function click(session, target) {
  const [token, command] = [Number(dataAt(target, "token")), dataAt(target, "command")];
  const place = Number(dataAt(target, "place"));
  selectAt(session, target);
  if (token && session.editor.picking) return session.update((editor) => edit.pick(editor, token));
  if (token) session.update((editor) => edit.goTo(editor, token));
  if (token && session.editable) return add(session, target.closest("[data-token]"));
  if (command === "unsaid") return session.update((editor) => edit.pick(editor, null));
  if (command === "cancel") return session.update(edit.cancel);
  if (command === "place") return askFor(session, place);
  if (command) session.update(edit.cancel);
  return available(session)[command ?? ""]?.run(session, dataAt(target, "argument") ?? "");
}

/** An argument dropped on a word moves there; a word dropped on another starts something between them. @param {Session} session @param {Element} source @param {Element | null} target */
function drop(session, source, target) {
  const [from, to] = [Number(dataAt(source, "token")), Number(dataAt(target, "token"))];
  const item = edit.find(session.editor, dataAt(source, "item") ?? "");
  if (!to) return;
  if (item) {
    const place = Number(dataAt(source, "place"));
    session.update((editor) => edit.pick(edit.ask(editor, item, item, [place]), to));
  } else if (from !== to) {
    session.update((editor) => edit.goTo(edit.cancel(editor), from));
    add(session, target, to);
  }
}

/** @param {Session} session @param {Element} source @param {PointerEvent} press */
function drag(session, source, press) {
  const page = part("page");
  const finished = new AbortController();
  const options = { signal: finished.signal };
  /** @param {PointerEvent} event */
  const moved = (event) => Math.hypot(event.x - press.x, event.y - press.y) >= DRAG_DISTANCE;
  const finish = () => {
    finished.abort();
    page.classList.remove("dragging");
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    part("thread").setAttribute("d", `M${press.x} ${press.y}L${event.x} ${event.y}`);
    page.classList.toggle("dragging", moved(event));
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    finish();
    const target = document.elementFromPoint(event.x, event.y);
    // After the click that ends the drag, which would close a menu that the drop opens.
    if (moved(event)) setTimeout(() => drop(session, source, target));
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", finish, options);
}

/** @param {Session} session */
export function listenToPointer(session) {
  const page = part("page");
  /** @param {EventTarget | null} target @returns {target is Element} */
  const inEditor = (target) =>
    target instanceof Element &&
    !target.closest("dialog, form, [popover]") &&
    !session.busy &&
    !insistOnTyping();

  page.addEventListener("pointerover", ({ target }) => light(session.editor, target));
  page.addEventListener("pointerleave", () => light(session.editor, null));
  page.addEventListener("pointerdown", (event) => {
    const source = inEditor(event.target) && event.target.closest("[data-token], [data-place]:not(.claim *)");
    if (source && session.editable && event.button === 0) drag(session, source, event);
  });
  page.addEventListener("click", ({ target, detail }) => {
    if (!inEditor(target)) return;
    // Enter must go on meaning "save", rather than press the same button again.
    if (detail > 0) page.focus({ preventScroll: true });
    click(session, target);
  });
}
