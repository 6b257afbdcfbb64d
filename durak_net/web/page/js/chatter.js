// The table's chat, with the notices between its lines.

/** @import {ChatLine} from "./types.js" */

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
  change({ chat: lines });
}
