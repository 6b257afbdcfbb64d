// Puts one update on the screen: its words, its movement and its sound.

/** @import {Update} from "./types.js" */

import { chime } from "./chime.js";
import { find } from "./dom.js";
import { rememberWatching } from "./prefs.js";
import { bubble, change, state } from "./state.js";
import { glide } from "./table/glide.js";
import { gatherable, isMyMove, movesWith } from "./table/moves.js";
import { promptFor } from "./table/prompt.js";
import { cardText, narrate, spokenCard } from "./words.js";

const CHAT_KEPT = 100;
const SPOKEN_KEPT = 8;

/**
 * @param {Update} update
 * @param {number} arrived
 */
export function show(update, arrived) {
  const before = state.update;
  const told = update.events.flatMap((e) =>
    e.type === "said" ? [] : narrate(e, update, cardText),
  );
  const moved = JSON.stringify(before?.view) !== JSON.stringify(update.view);
  hearChat(update);
  if (before && !before.you.seat && update.you.seat) rememberWatching(false);
  if (moved) keepChoices(update);
  glide(before, update, () => change({ update, arrived, told: told.length ? told : state.told }));

  const spoken = update.events.flatMap((event) => narrate(event, update, spokenCard));
  const myMove = isMyMove(update);
  const myMoveBegins = myMove && !(before && isMyMove(before));
  if (myMoveBegins) chime();
  if (myMove && (moved || myMoveBegins)) spoken.push(promptFor(update));
  speak(spoken.join(" "));
}

/** @param {Update} update */
function hearChat({ events, you }) {
  for (const event of events) {
    if (event.type !== "said") continue;
    state.chat = [...state.chat, event.line].slice(-CHAT_KEPT);
    if (state.sheet !== "chat" && event.line.name !== you.name) {
      state.unread += 1;
      bubble(event.line);
    }
  }
}

/**
 * A half-made choice outlives a change of the table only while it still makes sense.
 * @param {Update} update
 */
function keepChoices({ view }) {
  const { asking, picked, cursor, dragged } = state;
  if (dragged && !view?.hand.includes(dragged)) state.dragged = null;
  state.hint = null;
  if (!view || (asking && movesWith(view, asking).length < 2)) state.asking = null;
  const allowed = view ? gatherable(view) : [];
  if (!allowed.length || picked?.some((card) => !allowed.includes(card))) state.picked = null;
  if (cursor && view && !view.hand.includes(cursor)) {
    const slot = find(`.hand [data-card="${cursor}"]`);
    const neighbour = slot?.nextElementSibling ?? slot?.previousElementSibling;
    state.cursor = neighbour?.getAttribute("data-card") ?? null;
  }
}

/** @param {string} text for a screen reader */
function speak(text) {
  const region = find("#spoken");
  if (!region || !text) return;
  region.appendChild(document.createElement("p")).textContent = text;
  if (region.children.length > SPOKEN_KEPT) region.firstElementChild?.remove();
}
