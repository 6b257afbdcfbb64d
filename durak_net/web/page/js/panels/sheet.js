// A dialog over the table. The game goes on behind it.

/** @import {Child} from "../dom.js" */
/** @import {Sheet} from "../state.js" */
/** @import {Update} from "../types.js" */

import { stillPairs } from "../cards.js";
import { find, h } from "../dom.js";
import { _ } from "../i18n.js";
import { send } from "../session.js";
import { change, state } from "../state.js";
import { isMyMove } from "../table/moves.js";
import { tellBout } from "../words.js";
import { chat } from "./chat.js";
import { button, iconButton } from "./fields.js";
import { guide, loadGuide } from "./guide.js";
import { menu } from "./menu.js";
import { players } from "./players.js";
import { setup } from "./setup.js";

const close = () => change({ sheet: null });

/** @param {Sheet} name */
export function openSheet(name) {
  if (name === "guide") loadGuide();
  change({ sheet: name, flash: "", ...(name === "chat" && { unread: 0, bubble: null }) });
}

export function sheet() {
  const { update } = state;
  const [title, body] = state.sheet ? contents(state.sheet, update) : [];
  const onclick = (/** @type {Event} */ event) => event.target === event.currentTarget && close();
  return h(
    "dialog",
    { "aria-label": title, onclose: () => find("dialog[open]") || close(), onclick },
    title &&
      h(
        "div.sheet",
        { key: state.sheet, class: state.sheet },
        h(
          "header",
          {},
          h("h2", {}, title),
          update && isMyMove(update) && button(_("Your move"), close, "button nudge"),
          iconButton("close", _("Close"), close),
        ),
        h("div", { role: "alert" }, state.flash && h("p.note.trouble", {}, state.flash)),
        body,
      ),
  );
}

/** Only these calls make a dialog modal; an attribute does not. */
export function syncSheet() {
  const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  if (state.sheet && !dialog.open) dialog.showModal();
  if (!state.sheet && dialog.open) dialog.close();
}

/**
 * @param {Sheet} name
 * @param {Update | null} update
 * @returns {[string, Child] | []}
 */
function contents(name, update) {
  if (name === "guide") return [_("Rules and tips"), scrolling(guide())];
  if (!update) return [];
  switch (name) {
    case "chat":
      return [_("Chat"), chat(update)];
    case "players":
      return [_("Players"), scrolling([players(update), setup(update)])];
    case "menu":
      return [_("Settings"), scrolling(menu(update))];
    case "bouts":
      return [_("Last bout"), scrolling(lastBout(update))];
    case "leave":
      return [_("Leave the table?"), scrolling(leaving())];
  }
}

/** @param {Child} body */
function scrolling(body) {
  return h("div.scroll", { tabindex: 0 }, body);
}

/** @param {Update} update */
function lastBout({ room, view }) {
  if (!view?.last_bout) return null;
  const names = room.seats.map((seat) => seat.name);
  return [
    stillPairs(view.last_bout.table, view.trump),
    h("p.centred", {}, tellBout(view.last_bout, names).join(" ")),
  ];
}

function leaving() {
  return [
    h("p", {}, _("A bot will finish this game in your place.")),
    h(
      "div.buttons",
      {},
      button(_("Stay"), close),
      button(_("Leave the table"), () => send({ type: "leave" }), "button danger"),
    ),
  ];
}
