/**
 * Sends each `<form data-api action="/api/…">` to the REST API.
 *
 *   data-method="DELETE"   the method; POST by default
 *   data-confirm="Sure?"   asks first
 *
 * A form with a file input goes as multipart, any other as JSON. There, a name that several controls
 * share and a `<select multiple>` give lists, a lone checkbox without a value gives a boolean, and an
 * empty number is left out.
 *
 * On success the browser goes to the answer's `page`, or else reloads. But a form with an
 * `<output name="…">` shows that part of the answer, stays, and fires `api-done`.
 */

import { request } from "./api.js";

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.hasAttribute("data-api")) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  if (!form.dataset.confirm || confirm(form.dataset.confirm)) submit(form, event.submitter);
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function submit(form, submitter) {
  const data = new FormData(form, submitter);
  const body = form.querySelector("input[type=file]") ? withoutEmptyFiles(data) : asJson(form, data);
  form.querySelector(".form-error")?.remove();
  const release = hold(form);
  try {
    // Not form.action, which a control named "action" would hide.
    const answer = await request(form.dataset.method ?? "POST", form.getAttribute("action") ?? "", body);
    if (!form.querySelector("output[name]")) return leave(answer?.page, release);
    showOutputs(form, answer);
  } catch (error) {
    showError(form, error instanceof Error ? error.message : String(error));
  }
  release();
  submitter?.focus();
}

/**
 * Disables the form's buttons, and returns what enables them again.
 * @param {HTMLFormElement} form
 */
function hold(form) {
  const buttons = [...form.querySelectorAll("button")].filter((button) => !button.disabled);
  const setBusy = (/** @type {boolean} */ busy) => {
    form.ariaBusy = String(busy);
    for (const button of buttons) button.disabled = busy;
  };
  setBusy(true);
  return () => setBusy(false);
}

/**
 * The form stays held until the page is gone, so that a second click starts nothing twice.
 * @param {string | undefined} page
 * @param {() => void} release
 */
function leave(page, release) {
  addEventListener("pagehide", release, { once: true });
  if (page) location.assign(page);
  else location.reload();
}

/**
 * A file input with nothing chosen would send a nameless file.
 * @param {FormData} data
 */
function withoutEmptyFiles(data) {
  const kept = new FormData();
  for (const [name, value] of data) if (typeof value === "string" || value.name) kept.append(name, value);
  return kept;
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} data
 */
export function asJson(form, data) {
  /** @type {Record<string, unknown>} */
  const json = Object.fromEntries(data);
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const found = form.querySelectorAll(":is(input, select, textarea)[name]:enabled:not([type=radio])");
  const controls = [...found];
  for (const control of controls) {
    const { name, type } = control;
    const shared = controls.some((other) => other !== control && other.name === name);
    if (shared || control.multiple || control.matches("[type=checkbox][value]")) json[name] = data.getAll(name);
    else if (type === "checkbox") json[name] = data.has(name);
    else if (type === "number" && !control.value) delete json[name];
  }
  return json;
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} answer
 */
function showOutputs(form, answer) {
  form.reset();
  for (const output of form.querySelectorAll("output")) {
    output.closest("[hidden]")?.removeAttribute("hidden");
    output.value = answer[output.name] ?? "";
  }
  form.dispatchEvent(new Event("api-done", { bubbles: true }));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} message
 */
function showError(form, message) {
  const notice = document.createElement("p");
  notice.className = "notice danger form-error";
  notice.role = "alert";
  notice.textContent = message;
  form.append(notice);
}
