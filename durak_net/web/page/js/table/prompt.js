// One sentence on what I can do.

/** @import {Update} from "../types.js" */

import { _, phrases } from "../i18n.js";
import { promptText, questionText } from "../prompts.js";
import { state } from "../state.js";
import { actOf, capital, fillMove } from "../words.js";
import { movesWith, targetOf } from "./moves.js";

/** @param {Update} update */
export function promptFor(update) {
  const { room, view } = update;
  if (!view) return "";
  const aimed = movesWith(view, state.dragged ?? "").find((move) => targetOf(move) === state.aim);
  // The card hides what it is over.
  if (aimed) return capital(fillMove(phrases()[actOf(aimed, view)].named, aimed));
  if (state.asking && !room.paused) return questionText(movesWith(view, state.asking), view);
  if (state.picked && !room.paused) return _("Choose cards of one rank to play together.");
  return promptText(update, view);
}
