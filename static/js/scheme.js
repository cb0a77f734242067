/** Shows, while a fact type's form is filled in, how its facts will be written. */

import { request } from "./api.js";
import { asJson } from "./forms.js";

/** @typedef {{ forms: string[], fact: string, action: string }} Example */

/** @param {HTMLFormElement} form @param {string} name */
const shown = (form, name) => /** @type {HTMLElement} */ (form.querySelector(`[data-shows=${name}]`));

/** @param {string} word @param {number} index */
function numbered(word, index) {
  const number = document.createElement("sub");
  number.textContent = `${index + 1}`;
  return [word, number];
}

/** @param {HTMLFormElement} form @param {Example | string} example  Or why there is none. */
function show(form, example) {
  const hint = shown(form, "hint");
  const failed = typeof example === "string";
  hint.hidden = !failed;
  hint.nextElementSibling?.toggleAttribute("hidden", failed);
  if (failed) return hint.replaceChildren(example);
  shown(form, "forms").replaceChildren(...example.forms.flatMap(numbered));
  shown(form, "fact").textContent = example.fact;
  shown(form, "action").textContent = `==> ${example.action}.`;
}

/** @param {HTMLFormElement} form */
function keepExampleFresh(form) {
  const invitation = shown(form, "hint").textContent ?? "";
  let latest = 0;
  const refresh = async () => {
    const asked = ++latest;
    const type = asJson(form, new FormData(form));
    const example = type.name
      ? await request("POST", form.dataset.example ?? "", type).catch((error) => error.message)
      : invitation;
    if (asked === latest) show(form, example);
  };
  form.addEventListener("input", refresh);
  form.closest("details")?.addEventListener("toggle", refresh);
}

for (const form of document.forms) if (form.dataset.example) keepExampleFresh(form);
