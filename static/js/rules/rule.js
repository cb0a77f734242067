/** The page of one rule: its matches in the chosen corpus, a stretch of sentences at a time. */

import { request } from "../api.js";
import { html } from "../review/draw/elements.js";
import { drawMatches } from "./findings.js";
import { Pane, part } from "./pane.js";

/** @import { Matches } from "./types.js" */

const corpus = /** @type {HTMLSelectElement} */ (part("corpus"));
const pane = new Pane(part("matches"));

function show(goldAfter = 0, othersAfter = 0) {
  const query = `corpus=${corpus.value}&gold_after=${goldAfter}&others_after=${othersAfter}`;
  pane.ask(query, async () => {
    /** @type {Matches} */
    const matches = await request("GET", `${pane.element.dataset.api}?${query}`);
    const onward = html("button", { type: "button", class: "small" }, "Look at the next sentences");
    onward.addEventListener("click", () => show(matches.gold.last, matches.others.last));
    const [verdict, extent, groups] = drawMatches(matches);
    if (matches.gold.more || matches.others.more) extent.append(" ", onward);
    return [verdict, extent, groups];
  });
}

corpus.addEventListener("change", () => show());
show();
