/**
 * A sentence's comment threads and flags, in a panel at the side. It needs css/comments.css and no markup.
 *
 *     const panel = new CommentsPanel(api, author);   // the project's part of the API, and who is writing
 *     await panel.show(sentence.id);                  // once closed: whether anything was changed
 *
 * It is a modal dialog, so the editor's keys rest while it is open.
 */

import { request } from "../api.js";
import { timeOf } from "./dialogs.js";
import { html } from "./draw/elements.js";

/**
 * @typedef {{ id: number, user: string, text: string, created_at: string, may_delete: boolean }} Comment
 * @typedef {{ id: number, resolved_at: string | null, may_resolve: boolean, comments: Comment[] }} Thread
 * @typedef {{ id: number, user: string, title: string, note: string, created_at: string, may_resolve: boolean }} Flag
 * @typedef {{ threads: Thread[], flags: Flag[], private: boolean, may_write: boolean,
 *             flag_kinds: Record<string, string>, max_length: number }} Discussion
 */

const PRIVATE = "Several people annotate this sentence independently. Until it is settled, you see only your own words.";

/** @param {string} label @param {() => unknown} act */
function button(label, act) {
  const element = html("button", { type: "button", class: "quiet small" }, label);
  element.addEventListener("click", act);
  return element;
}

/** @param {{ user: string, created_at: string }} by @param {string} text @param {Node | false} action @param {Node} [badge] */
const remark = ({ user, created_at }, text, action, badge) =>
  html(
    "div",
    { class: "remark" },
    html("p", { class: "byline" }, badge, html("b", {}, user), timeOf(created_at), action),
    text && html("p", { dir: "auto" }, text),
  );

export class CommentsPanel {
  #body = html("div", { class: "threads" });
  #error = html("p", { class: "notice danger", role: "alert", hidden: true });
  #dialog = /** @type {HTMLDialogElement} */ (html("dialog", { class: "comments", "aria-label": "Comments and flags" }));
  #sentence = 0;
  #changed = false;
  #busy = false;

  /** @param {string} root @param {string} author */
  constructor(root, author) {
    this.root = root;
    this.author = author;
    const close = button("Close", () => this.#dialog.close());
    this.#dialog.append(html("header", {}, html("h2", {}, "Comments and flags"), close), this.#error, this.#body);
    document.body.append(this.#dialog);
  }

  /** @param {number} sentence @returns {Promise<boolean>} */
  async show(sentence) {
    [this.#sentence, this.#changed] = [sentence, false];
    this.#body.replaceChildren();
    this.#dialog.showModal();
    const closed = new Promise((resolve) => this.#dialog.addEventListener("close", resolve, { once: true }));
    await this.#refresh("new");
    await closed;
    return this.#changed;
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  #ask(method, path, body) {
    return request(method, `${this.root}${path}?${new URLSearchParams({ author: this.author })}`, body);
  }

  /** What is typed and not sent lasts as long as the tab. @param {string} [box] */
  #unsentKey(box) {
    return `comment ${this.author} ${this.#sentence} ${box}`;
  }

  /** @param {unknown} error */
  #report(error) {
    this.#error.textContent = error instanceof Error ? error.message : "";
    this.#error.hidden = !error;
  }

  /** @param {string} box  The one that gets the focus. */
  async #refresh(box) {
    const sentence = this.#sentence;
    try {
      const discussion = await this.#ask("GET", `sentences/${sentence}/comments/`);
      if (sentence !== this.#sentence) return;
      this.#report(null);
      this.#body.replaceChildren(...this.#drawn(discussion));
      /** @type {HTMLElement | null} */ (this.#body.querySelector(`[data-box="${box}"]`))?.focus();
    } catch (error) {
      this.#report(error);
    }
  }

  /** @param {string} method @param {string} path @param {unknown} [body] @param {string} [box]  Where the text came from. */
  async #change(method, path, body, box) {
    if (this.#busy) return;
    const typed = this.#unsentKey(box);
    this.#busy = this.#changed = true;
    try {
      await this.#ask(method, path, body);
      sessionStorage.removeItem(typed);
      await this.#refresh(box ?? "new");
    } catch (error) {
      this.#report(error);
    }
    this.#busy = false;
  }

  /** @param {Discussion} discussion */
  #drawn(discussion) {
    const { threads, flags } = discussion;
    return [
      discussion.private && html("p", { class: "notice" }, PRIVATE),
      !threads.length && !flags.length && html("p", { class: "muted" }, "No comments to show."),
      ...flags.map((flag) => this.#flag(flag)),
      ...threads.map((thread) => this.#thread(thread, discussion)),
      discussion.may_write && this.#opening(discussion),
    ].filter((each) => each !== false);
  }

  /** @param {Flag} flag */
  #flag(flag) {
    const resolve = flag.may_resolve && button("Resolve", () => this.#change("DELETE", `flags/${flag.id}/`));
    return html("section", {}, remark(flag, flag.note, resolve, html("span", { class: "badge warning" }, flag.title)));
  }

  /** @param {Thread} thread @param {Discussion} discussion */
  #thread({ id, comments, resolved_at, may_resolve }, discussion) {
    const turn = () => this.#change("PUT", `threads/${id}/`, { resolved: !resolved_at });
    const send = (/** @type {string} */ text) =>
      this.#change("POST", `sentences/${this.#sentence}/comments/`, { text, thread: id }, `${id}`);
    const resolve = may_resolve && button(resolved_at ? "Reopen" : "Resolve", turn);
    const parts = [
      ...comments.map((comment) => this.#comment(comment)),
      discussion.may_write && this.#form(`${id}`, "Your reply", "Reply", discussion, send, resolve),
    ];
    if (!resolved_at) return html("section", {}, ...parts);
    return html("details", {}, html("summary", {}, `Resolved: ${comments[0].text}`), ...parts);
  }

  /** @param {Comment} comment */
  #comment(comment) {
    const remove = () => confirm("Delete this comment?") && this.#change("DELETE", `comments/${comment.id}/`);
    return remark(comment, comment.text, comment.may_delete && button("Delete", remove));
  }

  /** The form for a new thread or flag. @param {Discussion} discussion */
  #opening(discussion) {
    const kinds = Object.entries(discussion.flag_kinds).map(([value, title]) => html("option", { value }, `Flag: ${title}`));
    const kind = /** @type {HTMLSelectElement} */ (
      html("select", { "aria-label": "Comment or flag" }, html("option", { value: "" }, "Comment"), ...kinds)
    );
    const send = (/** @type {string} */ text) =>
      kind.value
        ? this.#change("POST", `sentences/${this.#sentence}/flags/`, { kind: kind.value, note: text }, "new")
        : this.#change("POST", `sentences/${this.#sentence}/comments/`, { text }, "new");
    return this.#form("new", "A new comment", "Send", discussion, send, kind);
  }

  /**
   * @param {string} box @param {string} label @param {string} verb @param {Discussion} discussion
   * @param {(text: string) => unknown} send @param {Node | false} beside
   */
  #form(box, label, verb, { max_length }, send, beside) {
    const typed = this.#unsentKey(box);
    const attributes = { "aria-label": label, placeholder: label, maxlength: max_length, dir: "auto", "data-box": box };
    const field = /** @type {HTMLTextAreaElement} */ (html("textarea", attributes, sessionStorage.getItem(typed)));
    const submit = html("button", { class: "small", title: "Ctrl+Enter" }, verb);
    const form = /** @type {HTMLFormElement} */ (html("form", {}, field, html("div", { class: "actions" }, submit, beside)));
    field.addEventListener("input", () => sessionStorage.setItem(typed, field.value));
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      send(field.value);
    });
    return form;
  }
}
