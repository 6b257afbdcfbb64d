// Dragging a card out of the hand: onto the card that it beats, the transfer spot or the felt.

/** @import {Card, Playing} from "../types.js" */

import { find } from "../dom.js";
import { change, state } from "../state.js";
import { playOnto, tapCard } from "./play.js";

const SLOP = 12; // pixels that a tapping finger may slide
const ANSWER_TIME = 250; // a played card waits this long where it was dropped, to glide on from there

/** @type {{card: Card, slot: HTMLElement, x: number, y: number} | null} */
let grip = null;
let droppedAt = Number.NEGATIVE_INFINITY;

/** @param {Event} click a mouse ends a drag with one, which is not a tap */
export const endsDrag = (click) => click.timeStamp - droppedAt < 50;

/** @param {Card} card */
export function dragHandlers(card) {
  return {
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      if (!event.isPrimary || event.button !== 0 || state.picked) return;
      const slot = /** @type {HTMLElement} */ (event.currentTarget);
      slot.setPointerCapture(event.pointerId);
      grip = { card, slot, x: event.clientX, y: event.clientY };
    },
    onpointermove: move,
    onpointerup: drop,
    onpointercancel: () => release(0),
  };
}

/** @param {PointerEvent} event */
function move(event) {
  if (!grip || !event.isPrimary || event.currentTarget !== grip.slot) return;
  const [x, y] = [event.clientX - grip.x, event.clientY - grip.y];
  if (!state.dragged && Math.hypot(x, y) < SLOP) return;
  if (!state.dragged) change({ dragged: grip.card, asking: null });
  grip.slot.style.transform = `translate(${x}px, ${y}px)`;
}

/** @param {PointerEvent} event */
function drop(event) {
  if (!event.isPrimary) return;
  const card = state.dragged;
  const update = /** @type {Playing} */ (state.update);
  if (!card) return release(0);
  droppedAt = event.timeStamp;
  const target = document
    .elementsFromPoint(event.clientX, event.clientY)
    .map((element) => element.getAttribute("data-target"))
    .find(Boolean);
  const onFelt = event.clientY < (find(".hand")?.getBoundingClientRect().top ?? 0);
  release(onFelt ? ANSWER_TIME : 0);
  if (target) playOnto(update, card, target);
  else if (onFelt) tapCard(update, card);
}

/** @param {number} delay before the card slides back, if it is still in the hand */
function release(delay) {
  const slot = grip?.slot;
  grip = null;
  if (!state.dragged) return;
  change({ dragged: null });
  setTimeout(() => slot?.style.removeProperty("transform"), delay);
}
