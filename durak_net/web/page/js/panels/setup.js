// The table's options. Everybody reads them, and the holder of the controls changes them.

/** @import {Setup, Update} from "../types.js" */

import { h } from "../dom.js";
import { _, currentLanguage, optionChoices, wordsFor } from "../i18n.js";
import { send } from "../session.js";
import { hasControls } from "../state.js";
import { valueName } from "../words.js";
import { button, choice, textForm, toggle } from "./fields.js";

const SEATS = [2, 3, 4, 5, 6];
const PACES = [0, 0.5, 1, 1.5, 2, 3];
const TURN_TIMES = [0, 15, 30, 60, 120];
const GRACES = [10, 30, 60, 120, 300];
const PASSWORD_CHARACTERS = 100;

/** @param {Update} update */
export function setup(update) {
  const now = update.room.setup;
  const controls = hasControls(update);
  const between = controls && update.room.phase === "lobby";
  const set = (/** @type {Partial<Setup>} */ changes) =>
    send({ type: "configure", setup: { ...now, ...changes } });

  /** @type {(label: string, name: "hints" | "fool_leaves") => import("../dom.js").Tag} */
  const flag = (label, name) =>
    controls
      ? toggle(label, now[name], (on) => set({ [name]: on }))
      : choice(label, now[name] ? "on" : "off", [], valueName, false);
  /** @type {(label: string, name: "pace" | "turn_time" | "grace", times: number[]) => import("../dom.js").Tag} */
  const time = (label, name, times) =>
    choice(label, now[name], times, seconds, controls && ((value) => set({ [name]: value })));

  return h(
    "section.setup",
    {},
    h("h2", {}, _("Table options")),
    choice(_("Seats"), now.seats, SEATS, String, between && ((seats) => set({ seats }))),
    Object.entries(optionChoices()).map(([name, values]) =>
      choice(
        wordsFor("options", name),
        now.options[name],
        values,
        valueName,
        between && ((value) => set({ options: { ...now.options, [name]: value } })),
      ),
    ),
    flag(_("Hints"), "hints"),
    time(_("Pause between moves"), "pace", PACES),
    time(_("Time for a move"), "turn_time", TURN_TIMES),
    time(_("Wait for a lost player"), "grace", GRACES),
    flag(_("The fool gives up the seat"), "fool_leaves"),
    controls && lock(update.room.locked),
  );
}

/** @param {number} count */
function seconds(count) {
  if (!count) return valueName("off");
  return count.toLocaleString(currentLanguage(), { style: "unit", unit: "second" });
}

/** @param {boolean} locked */
function lock(locked) {
  const set = (/** @type {string | null} */ password) => send({ type: "lock", password });
  if (locked) {
    const unlock = button(_("Unlock"), () => set(null));
    return h("p.row", {}, h("span", {}, _("The table is locked.")), unlock);
  }
  const input = {
    "aria-label": _("Password"),
    placeholder: _("Password"),
    maxlength: PASSWORD_CHARACTERS,
    autocapitalize: "none",
  };
  return textForm(input, _("Lock"), set);
}
