// Updates go on the screen one by one, and a finished bout stays in view for a moment.

/** @import {Bout, Playing, Update, View} from "./types.js" */

import { show } from "./show.js";
import { state } from "./state.js";
import { cardsOn } from "./table/moves.js";

// In milliseconds for each second of the table's pace.
const BOUT_HOLD = 1200;
const MOVE_HOLD = 150;
const SLOWEST_PACE = 3;
const MOST_BEHIND = 6;

/** @type {{update: Update, arrived: number}[]} */
let queue = [];
let timer = 0;

/** @param {Update} update */
export function arrive(update) {
  queue.push({ update, arrived: Date.now() });
  if (!timer) showNext();
}

export function forgetUpdates() {
  clearTimeout(timer);
  timer = 0;
  queue = [];
}

function showNext() {
  timer = 0;
  for (let next = queue.shift(); next; next = queue.shift()) {
    const hold = showOne(next.update, next.arrived);
    if (hold) {
      timer = setTimeout(showNext, hold);
      return;
    }
  }
}

/**
 * @param {Update} update
 * @param {number} arrived
 * @returns {number} how long it should stay
 */
function showOne(update, arrived) {
  const { room, view, events } = update;
  const rushed = room.hurrying || document.hidden || queue.length > MOST_BEHIND;
  const pace = rushed ? 0 : Math.min(room.setup.pace, SLOWEST_PACE);
  const end = events.findIndex((event) => event.type === "bout-ended") + 1;
  const before = state.update?.room.game === room.game && state.update.view;
  if (pace && end && before && view?.last_bout) {
    /** @type {Playing} */
    const held = {
      ...update,
      room: { ...room, phase: "playing" },
      view: beforeClearing(before, view.last_bout, view),
      events: events.slice(0, end),
    };
    queue.unshift({ update: { ...update, events: events.slice(end) }, arrived });
    show(held, arrived);
    return BOUT_HOLD * pace;
  }
  show(update, arrived);
  return events.some((event) => event.type === "moved") ? MOVE_HOLD * pace : 0;
}

/**
 * The host never sends the moment between a bout's last move and the clearing of the table.
 * @param {View} before
 * @param {Bout} bout
 * @param {View} after
 * @returns {View}
 */
function beforeClearing(before, bout, after) {
  const cards = cardsOn(bout.table);
  const taken = (/** @type {number} */ seat) =>
    bout.taken && seat === bout.defender ? cards.length : 0;
  return {
    ...before,
    table: bout.table,
    attacker: bout.defender === before.defender ? before.attacker : before.defender,
    defender: bout.defender,
    taking: bout.taken,
    counts: after.counts.map((count, index) => count - bout.drawn[index] - taken(index + 1)),
    hand: before.hand.filter((card) => !cards.includes(card)),
    waiting: [],
    legal: [],
  };
}
