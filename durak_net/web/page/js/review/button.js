// All of the review that a first visit loads.

/** @import {Update} from "../types.js" */

import { _ } from "../i18n.js";
import { button } from "../panels/fields.js";
import { flash, state } from "../state.js";
import { refusalText } from "../words.js";

/** @param {Update} update of a game that is over; only its players have the record */
export function reviewButton({ room }) {
  const mine = state.record?.game === room.game;
  return mine && !state.farewell && button(_("Review the game"), open);
}

function open() {
  import("./review.js").then(
    ({ openReview }) => openReview(),
    () => flash(refusalText("offline")),
  );
}
