/** Keys go to the open menu, else to the argument that is being picked, else to the commands. */

import { available } from "./commands.js";
import { menuIsOpen, menuKey } from "./menu.js";
import { cancel, goTo, pick } from "./model/editor.js";
import { wordKeys } from "./model/shortcuts.js";
import { insistOnTyping } from "./typing.js";
import { setWhy, whyIsOpen } from "./why.js";

/** @import { Editor } from "./model/editor.js" */
/** @import { Session } from "./session.js" */

/** Digits closer together than this, in milliseconds, make one number. */
const NUMBER_PAUSE = 900;

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (ctrlKey && altKey) return key; // AltGr, as Windows reports it
  if (ctrlKey || metaKey) return `Ctrl+${shiftKey ? key.toUpperCase() : key.toLowerCase()}`;
  return altKey ? `Alt+${key}` : key;
}

/** @param {Editor} editor @param {string} key @param {string[]} forms @returns {Editor | undefined} */
function picked(editor, key, forms) {
  const host = editor.picking?.item.anchors[0].token ?? 0;
  const [token] = [...wordKeys(forms, host)].find(([, letter]) => letter === key) ?? [];
  if (token) return pick(editor, token);
  if (key === "Escape") return cancel(editor);
  if (key === " ") return pick(editor, null);
  if (key === "Enter") return editor.token === host ? editor : pick(editor, editor.token);
  if (key === "ArrowLeft") return goTo(editor, editor.token - 1);
  if (key === "ArrowRight") return goTo(editor, editor.token + 1);
  return undefined;
}

/** @param {Session} session */
export function listenToKeys(session) {
  let number = { digits: "", time: 0 };

  /** Whether the key meant something. @param {KeyboardEvent} event */
  function handle(event) {
    const key = nameOf(event);
    const earlier = event.timeStamp - number.time < NUMBER_PAUSE ? number.digits : "";
    number = { digits: "", time: event.timeStamp };
    if (menuIsOpen()) return menuKey(key);
    if (/^\d$/.test(key)) {
      number.digits = Number(earlier + key) <= session.editor.tokenCount ? earlier + key : key;
      session.update((editor) => goTo(editor, Number(number.digits)));
      return true;
    }
    if (session.editor.picking) {
      const editor = picked(session.editor, key, session.forms);
      if (editor) session.update(() => editor);
      return Boolean(editor) || key === "Ctrl+s";
    }
    if (key === "Escape" && whyIsOpen()) setWhy(session, false);
    if (key === "Enter" && event.target instanceof Element && event.target.closest("a, button, summary"))
      return false;
    const command = Object.values(available(session)).find(({ keys }) => keys.includes(key));
    // A key held down must not accept or delete what nobody has looked at.
    const held = event.repeat && !key.startsWith("Arrow");
    if (!held && !session.busy) command?.run(session, key);
    return Boolean(command);
  }

  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || (event.key !== "Tab" && insistOnTyping())) return;
    if (handle(event)) event.preventDefault();
  });
}
