// Who is at the table, with what the holder of the controls can do about each.

/** @import {Seat, Update, Watcher} from "../types.js" */

import { h, icon } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { rememberWatching } from "../prefs.js";
import { send } from "../session.js";
import { hasControls } from "../state.js";
import { statusText } from "../table/seats.js";
import { valueName } from "../words.js";
import { button, iconButton, select } from "./fields.js";

const LEVELS = ["easy", "medium", "hard"];

/** @param {Update} update */
export function players(update) {
  const { room } = update;
  const wish = seatWish(update);
  const pause = () => send({ type: "pause", on: !room.paused });
  return h(
    "section.players",
    {},
    h(
      "ol",
      { "aria-label": _("Seats") },
      room.seats.map((seat, index) => seatRow(update, seat, index + 1)),
    ),
    room.watchers.length > 0 && [
      h("h2", {}, _("Watching")),
      h(
        "ul",
        {},
        room.watchers.map((watcher) => watcherRow(update, watcher)),
      ),
    ],
    h(
      "div.buttons",
      {},
      hasControls(update) &&
        room.phase === "playing" &&
        button(room.paused ? _("Resume the game") : _("Pause the game"), pause),
      button(wish.label, wish.act),
    ),
  );
}

/**
 * Ask for a seat, or give up having or wanting one.
 * @param {Update} update
 */
export function seatWish({ room, you }) {
  const wanted = you.wants_seat;
  const act = () => {
    rememberWatching(wanted);
    send({ type: "want-seat", on: !wanted });
  };
  if (!wanted) return { label: you.seat ? _("Keep my seat") : _("Ask for a seat"), act };
  const later = you.seat && room.phase === "playing";
  return { label: later ? _("Only watch from the next game") : _("Only watch"), act };
}

/**
 * @param {Update} update
 * @param {Seat} seat
 * @param {number} number
 */
function seatRow(update, seat, number) {
  const { room } = update;
  const controls = hasControls(update);
  const levelled =
    controls && room.phase === "lobby" && seat.status === "bot" && LEVELS.includes(seat.bot);
  const level = (/** @type {string} */ chosen) =>
    send({ type: "set-bot", seat: number, level: /** @type {"easy"} */ (chosen) });
  const other = number === 1 ? room.seats.length : number - 1;
  const notes = [levelled ? _("bot") : statusText(seat), seat.tally.games > 0 && tallyText(seat)];
  return h(
    "li.person",
    {},
    who(update, seat, notes),
    levelled &&
      select(seat.bot, LEVELS, valueName, level, {
        "aria-label": `${seat.name}: ${_("Bot's level")}`,
      }),
    removal(update, seat),
    controls &&
      room.phase === "lobby" &&
      iconButton("up", `${seat.name}: ${_("Move up")}`, () =>
        send({ type: "swap", seat: number, other }),
      ),
    controls && room.phase !== "lobby" && seat.status !== "here" && absence(update, seat, number),
  );
}

/**
 * @param {Update} update
 * @param {Watcher} watcher
 */
function watcherRow(update, watcher) {
  const notes = [watcher.waiting && _("waits for a seat")];
  return h("li.person", {}, who(update, watcher, notes), removal(update, watcher));
}

/**
 * @param {Update} update
 * @param {Seat | Watcher} somebody
 * @param {(string | false)[]} notes
 */
function who({ room, you }, { name, person }, notes) {
  const all = [
    person === you.person && _("you"),
    person !== null && person === room.controls && _("host"),
    ...notes,
  ];
  return [
    h(
      "span.avatar",
      { "aria-hidden": "true", class: person === null && "bot", vars: { nth: person ?? 0 } },
      person === null ? icon("bot") : [...name][0]?.toUpperCase(),
    ),
    h("span.who", {}, h("b.name", {}, name), h("small", {}, all.filter(Boolean).join(" · "))),
  ];
}

/** @param {Seat} seat */
function tallyText({ tally }) {
  const wins = ngettext("{count} win", "{count} wins", tally.wins);
  const fools = ngettext("the fool {count} time", "the fool {count} times", tally.fools);
  return `${wins}, ${fools}`;
}

/**
 * @param {Update} update
 * @param {Seat | Watcher} somebody
 */
function removal(update, { name, person }) {
  if (!hasControls(update) || person === null || person === update.you.person) return null;
  const label = `${name}: ${_("Remove from the table")}`;
  return iconButton("close", label, () => confirm(`${label}?`) && send({ type: "remove", person }));
}

/**
 * What can be done about a seat whose person is not playing it.
 * @param {Update} update
 * @param {Seat} seat
 * @param {number} number
 */
function absence({ room }, seat, number) {
  const standIn = (/** @type {"now" | "never"} */ when) => () =>
    send({ type: "stand-in", seat: number, when });
  const away = seat.status === "away" && room.phase === "playing";
  const heirs = seat.status === "resting" ? [] : room.watchers;
  const give = (/** @type {number} */ person) => send({ type: "give-seat", seat: number, person });
  const heir = (/** @type {number} */ person) =>
    heirs.find((watcher) => watcher.person === person)?.name ?? _("Give the seat to…");
  const buttons = [
    away && !seat.stand_in && button(_("Let a bot stand in now"), standIn("now")),
    away &&
      (seat.stand_in || seat.grace_left !== null) &&
      button(_("Keep waiting"), standIn("never")),
    heirs.length > 0 &&
      select(-1, [-1, ...heirs.map((watcher) => watcher.person)], heir, give, {
        "aria-label": `${seat.name}: ${_("Give the seat to…")}`,
      }),
  ];
  return buttons.some(Boolean) && h("div.buttons", {}, buttons);
}
