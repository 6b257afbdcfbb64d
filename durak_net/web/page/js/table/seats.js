// The players round the table.

/** @import {Playing, Room, Seat, View} from "../types.js" */

import { h, icon } from "../dom.js";
import { _, pgettext } from "../i18n.js";
import { state } from "../state.js";
import { cardCount, valueName } from "../words.js";

const WIDEST_FAN = 9;
const URGENT = 5; // seconds

/**
 * The other seats clockwise from mine: up the left edge, along the top and down the right.
 * @param {Playing} update
 */
export function opponents(update) {
  const { room, you } = update;
  const count = room.seats.length;
  const others = room.seats
    .map((_seat, index) => (((you.seat ?? 0) + index) % count) + 1)
    .filter((number) => number !== you.seat)
    .map((number) => opponent(update, number));
  const [left, right] = others.length > 2 ? [others.shift(), others.pop()] : [];
  return [h("div.west", {}, left), h("div.north", {}, others), h("div.east", {}, right)];
}

/**
 * @param {Playing} update
 * @param {number} number
 */
function opponent(update, number) {
  const { view, room } = update;
  const seat = room.seats[number - 1];
  const count = view.counts[number - 1];
  const length = Math.min(count, WIDEST_FAN);
  const waitedFor = view.waiting.includes(number);
  return h(
    "div.seat",
    {
      key: number,
      role: "group",
      "aria-label": seat.name,
      "data-seat": number,
      class: [waitedFor && "turn", view.out.includes(number) && "out"],
    },
    h(
      "div.fan",
      { role: "img", "aria-label": cardCount(count) },
      Array.from({ length }, (_back, nth) =>
        h("i.back", { vars: { nth: nth - (length - 1) / 2 } }),
      ),
      count > 0 && h("b.count", {}, count),
      seat.status === "bot" && icon("bot"),
    ),
    h(
      "div.plate",
      { title: statusText(seat) },
      h("span.name", {}, seat.name),
      seat.status === "bot" && h("span.unseen", {}, statusText(seat)),
      waitedFor && h("span.unseen", {}, _("{name} is thinking…", { name: seat.name })),
      countdown(seat, room),
    ),
    h(
      "div.tags",
      {},
      role(view, number),
      !["here", "bot"].includes(seat.status) && h("span.tag.absent", {}, statusText(seat)),
    ),
  );
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function role(view, seat) {
  const tag = (/** @type {string} */ look, /** @type {string} */ text) =>
    h("span.tag", { class: look }, icon(look), h("span", {}, text));
  if (seat === view.winner) return tag("crown", pgettext("role", "winner"));
  if (view.out.includes(seat)) return tag("done", pgettext("role", "out"));
  if (seat === view.defender) {
    return view.taking
      ? tag("take", pgettext("role", "takes"))
      : tag("defend", pgettext("role", "defends"));
  }
  if (view.passed.includes(seat)) return tag("done", pgettext("role", "passes"));
  return seat === view.attacker && tag("attack", pgettext("role", "attacks"));
}

/** @param {Seat} seat */
export function statusText(seat) {
  const away = pgettext("seat", "away");
  const waiting = seat.grace_left === null ? away : `${away} ${clock(left(seat.grace_left, true))}`;
  return {
    here: "",
    away: seat.stand_in ? pgettext("seat", "away, bot") : waiting,
    resting: pgettext("seat", "break, bot"),
    left: pgettext("seat", "left, bot"),
    bot: _("bot, {level}", { level: valueName(seat.bot) }),
  }[seat.status];
}

/**
 * @param {Seat} seat
 * @param {Room} room
 */
export function countdown(seat, room) {
  if (seat.turn_left === null) return null;
  const seconds = left(seat.turn_left, !room.paused);
  return h("span.clock", { role: "timer", class: seconds <= URGENT && "urgent" }, clock(seconds));
}

/** @param {Room} room */
export function isCounting(room) {
  return room.seats.some((seat) => seat.turn_left !== null || seat.grace_left !== null);
}

/**
 * @param {number} seconds as of the update on the screen
 * @param {boolean} running a pause stops a turn's clock, but not the wait for a lost player
 */
function left(seconds, running) {
  const gone = running ? (Date.now() - state.arrived) / 1000 : 0;
  return Math.max(0, Math.ceil(seconds - gone));
}

/** @param {number} seconds */
function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
