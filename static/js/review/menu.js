/** A menu of fact types or roles, each with a key of its own. */

import { html, kbd, part } from "./draw/elements.js";

/** @import { Option } from "./types.js" */

const EDGE = 8;
const menu = part("menu");

export const menuIsOpen = () => menu.matches(":popover-open");

/** Below the element, or beside it where the window is too low. @param {Element} near */
function place(near) {
  const [own, { left, right, bottom }] = [menu.getBoundingClientRect(), near.getBoundingClientRect()];
  const fits = bottom + own.height + 2 * EDGE <= innerHeight;
  const beside = right + own.width + 2 * EDGE <= innerWidth ? right + EDGE : left - own.width - EDGE;
  menu.style.left = `${Math.max(EDGE, Math.min(fits ? left : beside, innerWidth - own.width - EDGE))}px`;
  menu.style.top = `${Math.max(EDGE, Math.min(bottom + EDGE / 2, innerHeight - own.height - EDGE))}px`;
}

/** @param {string} title @param {Option[]} options @param {Element} near @param {(option: Option) => void} choose */
export function openMenu(title, options, near, choose) {
  const entries = options.map((option) => {
    const { key, name, note } = option;
    const attributes = { type: "button", role: "menuitem", "data-key": key, title: note };
    const entry = html("button", attributes, kbd(key), html("b", {}, name), note && html("span", {}, note));
    entry.addEventListener("click", () => {
      closeMenu();
      choose(option);
    });
    return entry;
  });
  const [described, compact] = [true, false].map((noted) =>
    entries.filter((_, index) => Boolean(options[index].note) === noted),
  );
  menu.replaceChildren(
    html("p", {}, title),
    html(
      "div",
      { role: "menu", "aria-label": title },
      html("div", { role: "none", class: "described" }, ...described),
      html("div", { role: "none", class: "compact" }, ...compact),
    ),
  );
  menu.showPopover();
  place(near);
  menu.querySelector("button")?.focus();
}

export function closeMenu() {
  if (!menuIsOpen()) return;
  menu.hidePopover();
  part("page").focus({ preventScroll: true });
}

/** Whether the key meant something to the menu. @param {string} key */
export function menuKey(key) {
  const entries = [...menu.querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
  const entry = entries.find((each) => each.dataset.key === key);
  if (step)
    entries.at((entries.findIndex((each) => each.matches(":focus")) + step) % entries.length)?.focus();
  if (key === "Escape") closeMenu();
  entry?.click();
  return Boolean(step || entry || key === "Escape");
}
