// One sentence on what I can do.

/** @import {Update} from "../types.js" */

import { _ } from "../i18n.js";
import { state } from "../state.js";
import { promptText, questionText } from "../words.js";
import { movesWith } from "./moves.js";

/** @param {Update} update */
export function promptFor(update) {
  const { room, view } = update;
  if (!view) return "";
  if (state.asking && !room.paused) return questionText(movesWith(view, state.asking), view);
  if (state.picked && !room.paused) return _("Choose cards of one rank to play together.");
  return promptText(update, view);
}
