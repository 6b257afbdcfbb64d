// My place at the table, across connections. A command stays pending until it is answered and is
// sent again after a reconnection; the host knows it by its id, so it acts once.

/** @import {Command, HostMessage, Listing} from "./types.js" */
/** @typedef {{name: string, password: string | null, watch: boolean}} Guest */

import { Line } from "./line.js";
import { arrive, forgetUpdates } from "./pacer.js";
import { prefs, remember } from "./prefs.js";
import { change, emptyTable, flash, state } from "./state.js";
import { refusalText } from "./words.js";

const VERSION = 1;
const PENDING_COMMANDS = 32;
const NO_PLACE = { table: "", token: "", watch: false };

const line = new Line({ opened, heard, lost });
let run = newRun(null);

/** @param {Guest | null} guest */
function newRun(guest) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return {
    id: Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""),
    guest,
    /** @type {Listing | null} */
    listing: null,
    /** The token, once this run has been welcomed. */
    token: "",
    seated: false,
    lastId: 0,
    /** @type {Map<number, Command>} */
    pending: new Map(),
  };
}

/** @param {Guest | null} guest null takes back a remembered place, or else stops at the door */
export function connect(guest) {
  run = newRun(guest);
  forgetUpdates();
  change({ ...emptyTable(), door: null, farewell: null, offline: false });
  line.start();
}

/** @param {Command} command */
export function send(command) {
  if (state.farewell) return flash(refusalText("offline"));
  if (run.pending.size >= PENDING_COMMANDS) return flash(refusalText("too-fast"));
  const numbered = { ...command, id: ++run.lastId };
  run.pending.set(numbered.id, numbered);
  if (run.seated) line.send(numbered);
  change();
}

/** @param {string} type */
export function isPending(type) {
  return [...run.pending.values()].some((command) => command.type === type);
}

function opened() {
  run.seated = false;
  line.send({ type: "ask" });
}

function lost() {
  if (!state.offline) change({ offline: true });
}

/** @param {HostMessage} message */
function heard(message) {
  if (run.seated && state.offline) change({ offline: false });
  switch (message.type) {
    case "about":
      return greet(message.listing);
    case "welcome":
      return settle(message);
    case "update":
      return arrive(message);
    case "answer":
      if (!run.pending.delete(message.id)) return;
      return message.refusal ? flash(refusalText(message.refusal)) : change();
    case "hint":
      return change({ hint: message, flash: "" });
    case "record":
      return change({ record: message });
    case "ping":
      return line.send({ type: "pong" });
    case "bye":
      return part(message.reason);
  }
}

/** @param {Listing} listing */
function greet(listing) {
  if (run.token && listing.table !== run.listing?.table) return connect(null);
  run.listing = listing;
  const place = prefs.place.table === listing.table ? prefs.place : NO_PLACE;
  const token = run.token || place.token;
  if (!token && !run.guest) return waitAtDoor(null);
  run.guest ??= { name: prefs.name, password: null, watch: place.watch };
  line.send({
    type: "hello",
    version: VERSION,
    session: run.id,
    token: token || null,
    resume: run.token !== "",
    auto_pass: prefs.autoPass,
    ...run.guest,
  });
}

/** @param {HostMessage & {type: "welcome"}} welcome */
function settle({ table, token, chat }) {
  run.token = token;
  run.seated = true;
  remember({ place: { table, token, watch: run.guest?.watch ?? false } });
  for (const command of run.pending.values()) line.send(command);
  change({ chat, offline: false });
}

/** @param {string} reason */
function part(reason) {
  const comingBack = reason === "timeout" || (reason === "full" && run.token);
  if (comingBack) return;
  if (["left", "removed", "password"].includes(reason)) remember({ place: NO_PLACE });
  if (reason === "password") return waitAtDoor(reason);
  line.stop();
  change({ farewell: reason, offline: false, sheet: null });
}

/** @param {string | null} farewell */
function waitAtDoor(farewell) {
  line.stop();
  forgetUpdates();
  change({ ...emptyTable(), door: run.listing, farewell, offline: false });
}
