// Everything that the screen is drawn from.

/** @import {Card, ChatLine, GameRecord, Hint, Listing, Section, Update} from "./types.js" */
/** @typedef {"chat" | "guide" | "players" | "menu" | "bouts" | "leave"} Sheet */

const FLASH_TIME = 4500;

/** What belongs to one stay at a table. */
export function emptyTable() {
  return {
    /** @type {Update | null} what is on the screen, which can be a moment behind the host */
    update: null,
    /** When that update arrived; its countdowns run from then. */
    arrived: 0,
    /** @type {ChatLine[]} */
    chat: [],
    unread: 0,
    /** @type {string[]} what has just happened */
    told: [],
    /** @type {GameRecord | null} */
    record: null,
    /** @type {Hint | null} */
    hint: null,
    /** @type {Card | null} a card with several uses, waiting for the player to choose one */
    asking: null,
    /** @type {Card[] | null} cards being gathered to play together */
    picked: null,
    /** @type {Card | null} where the keyboard is in the hand */
    cursor: null,
    /** @type {Card | null} */
    dragged: null,
    /** @type {Sheet | null} */
    sheet: null,
  };
}

export const state = {
  ...emptyTable(),
  /** @type {Listing | null} set while the player is at the door */
  door: null,
  /** @type {string | null} why the host ended the connection */
  farewell: null,
  offline: false,
  /** A refusal, for a few seconds. */
  flash: "",
  /** @type {ChatLine | null} the latest chat, for a few seconds */
  bubble: null,
  /** @type {Section[] | "failed" | null} */
  guide: null,
};

let draw = () => {};

/** @param {() => void} drawer */
export function drawWith(drawer) {
  draw = drawer;
}

/** @param {Partial<typeof state>} changes */
export function change(changes = {}) {
  Object.assign(state, changes);
  draw();
}

const timers = { flash: 0, bubble: 0 };

/** @param {string} text */
export function flash(text) {
  clearTimeout(timers.flash);
  timers.flash = setTimeout(() => change({ flash: "" }), FLASH_TIME);
  change({ flash: text });
}

/** @param {ChatLine} line */
export function bubble(line) {
  clearTimeout(timers.bubble);
  timers.bubble = setTimeout(() => change({ bubble: null }), FLASH_TIME);
  state.bubble = line;
}

/** @param {Update} update */
export function hasControls({ room, you }) {
  return room.controls === you.person;
}
