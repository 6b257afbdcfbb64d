// Where the cards lie. CSS sizes the hand and the middle of the table; this fills them.

import { find } from "../dom.js";

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{x: string, y: string, w: string, turn?: string, rise?: number}} Spot CSS variables
 */

// In card widths.
const TALL = 1.4;
const CORNER = { width: 0.43, height: 0.78 }; // what must stay visible of a covered card
const WIDEST_STEP = 0.8;
const LAST_ROW = 0.85; // the rest may go under the edge of the table
const RISE = { fan: 0.16, rows: 0.06 }; // of a playable card
const PAIR = { width: 1.52, height: 1.68 };
const SMALLEST = 24; // pixels

const sizes = { hand: { width: 0, height: 0 }, battle: { width: 0, height: 0 } };

/** @returns {boolean} whether the cards need laying out again */
export function remeasure() {
  let changed = false;
  for (const [name, size] of Object.entries(sizes)) {
    const { clientWidth: width = 0, clientHeight: height = 0 } = find(`.${name}`) ?? {};
    changed ||= width !== size.width || height !== size.height;
    Object.assign(size, { width, height });
  }
  return changed;
}

/**
 * The largest cards whose corners all show, in as many rows as that takes.
 * @param {number} count
 * @returns {Spot[]}
 */
export function handSpots(count) {
  const { width, height } = sizes.hand;
  if (!width) return [];
  const widthIn = (/** @type {number} */ rows) =>
    Math.min(
      width / (1 + CORNER.width * (Math.ceil(count / rows) - 1)),
      height / (RISE.fan + CORNER.height * (rows - 1) + (rows > 1 ? LAST_ROW : TALL)),
      width / 4,
    );
  const rows = best([1, 2, 3, 4], widthIn);
  const card = widthIn(rows);
  const perRow = Math.ceil(count / rows);
  const step = Math.min(card * WIDEST_STEP, (width - card) / Math.max(1, perRow - 1));
  const top = height - card * (CORNER.height * (rows - 1) + (rows > 1 ? LAST_ROW : TALL));
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const fromMiddle = (index % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2;
    const bend = rows > 1 ? 0 : fromMiddle / Math.max(3, (count - 1) / 2);
    const y = top + card * (row * CORNER.height + 0.08 * bend ** 2);
    return {
      ...spot((width - card) / 2 + fromMiddle * step * (rows > 1 ? 1 : 0.96), y, card),
      turn: `${bend * 4}deg`,
      rise: rows > 1 ? RISE.rows : RISE.fan,
    };
  });
}

/**
 * @param {number} count pairs, and the places for passing the attack on
 * @returns {Spot[]}
 */
export function battleSpots(count) {
  const { width, height } = sizes.battle;
  if (!width) return [];
  const largest = Math.min(Math.max(60, innerHeight / 7), width / 3.1);
  const widthIn = (/** @type {number} */ rows) =>
    Math.min(largest, width / Math.ceil(count / rows) / PAIR.width, height / rows / PAIR.height);
  const rows = best([1, 2, 3], widthIn);
  const card = Math.max(SMALLEST, widthIn(rows));
  const perRow = Math.ceil(count / rows);
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const fromMiddle = (index % perRow) - Math.min(perRow, count - row * perRow) / 2;
    const x = width / 2 + card * (fromMiddle * PAIR.width + 0.06);
    return spot(x, height / 2 + card * ((row - rows / 2) * PAIR.height + 0.06), card);
  });
}

/**
 * @param {number[]} choices
 * @param {(choice: number) => number} score
 */
function best(choices, score) {
  return choices.reduce((chosen, other) => (score(other) > score(chosen) ? other : chosen));
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 */
function spot(x, y, width) {
  return { x: `${Math.round(x)}px`, y: `${Math.round(y)}px`, w: `${Math.floor(width)}px` };
}
