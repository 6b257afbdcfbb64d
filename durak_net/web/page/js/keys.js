// Shortcuts. They go by the key's place, so they work under any keyboard layout.

import { find } from "./dom.js";
import { closeSheet, openSheet } from "./sheets.js";
import { change, state } from "./state.js";

/** @param {string} name */
const press = (name) => () => find(`[data-key="${name}"]`)?.click();

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Escape: () => change({ asking: null, picked: null }),
  KeyT: press("take"),
  KeyP: press("pass"),
  KeyB: press("pass-bout"),
  KeyS: press("several"),
  KeyH: press("hint"),
  KeyC: () => openSheet("chat"),
  Slash: () => openSheet("guide"),
};

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const typing = event.target instanceof Element && event.target.matches("input, select");
  if (state.sheet && event.key === "Escape") return closeSheet();
  if (typing || !state.update || state.sheet) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that is held down must not play card after card.
  if (event.repeat && !event.code.startsWith("Arrow") && event.code !== "Tab") {
    if (event.code === "Enter") event.preventDefault();
    return;
  }
  const gathered = event.key === "Enter" && state.picked?.length && find(".held:focus");
  const shortcut = gathered
    ? press("together")
    : SHORTCUTS[event.key === "?" ? "Slash" : event.code];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
}

/**
 * Move along the hand, or along the answers to a question.
 * @param {number} direction
 */
function step(direction) {
  const choices = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll(state.asking ? ".battle button.target" : ".hand button"),
  ]);
  const at = choices.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const next =
    at < 0
      ? find(".hand [tabindex='0']")
      : choices[(at + direction + choices.length) % choices.length];
  (state.asking && at < 0 ? choices[0] : next)?.focus({ preventScroll: true });
}
