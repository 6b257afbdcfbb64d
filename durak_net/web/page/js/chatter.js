// The table's chat, with the notices between its lines.

/** @import {ChatLine} from "./types.js" */

import { prefs, remember } from "./prefs.js";
import { change, notice, state } from "./state.js";

const KEPT = 100;

/**
 * @param {ChatLine} line with no name for a notice
 * @param {boolean} mine
 */
export function hear(line, mine) {
  state.chat = [...state.chat, line].slice(-KEPT);
  if (state.sheet === "chat" || mine) return;
  if (line.name) state.unread += 1;
  notice(line.text, line.name);
}

/** @param {ChatLine[]} lines the latest, as a welcome brings them */
export function hearAgain(lines) {
  const missed = lines.filter(
    (line) => !state.chat.some(({ number, text }) => number === line.number && text === line.text),
  );
  const me = state.update?.you.name ?? prefs.name;
  // After a reload the page has heard nothing, but its player has read some of it.
  const read = !state.update && prefs.read.table === prefs.place.table ? prefs.read.number : 0;
  const unread = missed.filter(({ name, number }) => name !== me && number > read).length;
  change({ chat: [...state.chat, ...missed].slice(-KEPT), unread: state.unread + unread });
}

/** Call while the chat is open. */
export function markRead() {
  const number = Math.max(0, ...state.chat.map((line) => line.number));
  state.unread = 0;
  if (number !== prefs.read.number) remember({ read: { table: prefs.place.table, number } });
}
