// My place at the table, across connections. Shared vectors hold it to client/session.py.

/** @import {Luggage} from "./moving.js" */
/** @import {Settle} from "./pending.js" */
/** @import {BareUpdate, Bye, Command, Listing, Presented, ToPage, Welcome} from "./types.js" */
/** @typedef {{name: string, password: string | null, watch: boolean}} Guest */

import { hearAgain } from "./chatter.js";
import { Connection } from "./connection.js";
import { _, currentLanguage, onLanguage } from "./i18n.js";
import { moveTo, parcel } from "./moving.js";
import { draft, setDraft } from "./panels/typing.js";
import { Pending } from "./pending.js";
import { NO_PLACE, prefs, recallPlace, remember } from "./prefs.js";
import { change, emptyTable, flash, notice, state } from "./state.js";
import { Succession } from "./succession.js";
import { refusalText } from "./words.js";

const VERSION = 1;

const connection = new Connection({ opened, heard, lost, unreachable });
const succession = new Succession(connection, greet);
/** @type {{arrive: (update: BareUpdate, presented: Presented) => void, forgetUpdates: () => void}} */
let screen = { arrive() {}, forgetUpdates() {} };
let run = newRun(null);

onLanguage(() => post({ type: "speak", language: currentLanguage() }));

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
    /** Whether the next hello must give way to a newer tab. */
    resume: false,
    /** A name that was typed at the door. It is remembered once the host has accepted it. */
    newName: guest && guest.name !== prefs.name ? guest.name : "",
    packing: false,
    /** @type {BareUpdate | null} the last one, which is drawn once its words have come */
    update: null,
    pending: new Pending(),
  };
}

/** @param {typeof screen} pacer which puts updates on the screen */
export function showWith(pacer) {
  screen = pacer;
}

/**
 * @param {Guest | null} guest null takes back a remembered place, or else stops at the door
 * @param {Luggage | null} [luggage] from the page at the table's last host
 */
export function connect(guest, luggage) {
  run.pending.abandon("offline");
  run = newRun(guest);
  succession.forget();
  if (luggage) succession.seen = luggage.seen;
  for (const text of luggage?.notes ?? []) notice(text);
  screen.forgetUpdates();
  change({ ...emptyTable(), door: null, farewell: null, offline: false, flash: "" });
  connection.start();
}

/**
 * @param {Command} command
 * @returns {Promise<string | null>} the refusal, which the player is shown too
 */
export function send(command) {
  return new Promise((resolve) => {
    /** @type {Settle} */
    const settle = (refusal) => {
      if (!refusal && command.type === "rename") remember({ name: command.name });
      if (refusal) flash(refusalText(refusal));
      else change();
      resolve(refusal);
    };
    if (!run.seated || run.packing || !connection.open) return settle("offline");
    if (run.pending.full) return settle("too-fast");
    connection.send(run.pending.add(command, settle));
    change();
  });
}

/**
 * Send what is no command: it gets no answer, and is not sent again.
 * @param {Command} message
 * @returns {boolean} whether there was a connection
 */
export function post(message) {
  if (run.seated) connection.send(message);
  return run.seated && connection.open;
}

/**
 * The commands of one type that have no answer yet.
 * @template {Command["type"]} Type
 * @param {Type} type
 */
export function pending(type) {
  const commands = run.pending.commands.filter((command) => command.type === type);
  return /** @type {Extract<Command, {type: Type}>[]} */ (commands);
}

/** @param {Command["type"]} type */
export const isPending = (type) => pending(type).length > 0;

/** Why nothing is heard, for while `state.offline` is set. */
export function troubleText() {
  if (connection.blocked) {
    return _(
      "The table is within reach, but this browser cannot keep a connection to it open. Some versions of Safari have this fault: open the same link in another browser, such as Chrome or Firefox.",
    );
  }
  return state.update
    ? _("The connection is lost. Reconnecting…")
    : _("The table does not answer. Check that you are on the host's Wi-Fi.");
}

function opened() {
  run.seated = false;
  connection.send({ type: "ask" });
}

function lost() {
  change({ offline: true });
}

function unreachable() {
  succession.callHeir();
}

/** @param {ToPage} message */
function heard(message) {
  if (run.seated || message.type === "welcome") succession.hear(message);
  if (run.seated && state.offline) change({ offline: false });
  heed(message);
  if (message.type !== "welcome") followHost();
}

/** @param {ToPage} message */
function heed(message) {
  switch (message.type) {
    case "about":
      return greet(message.listing);
    case "welcome":
      return sitDown(message);
    case "update":
      run.update = message;
      return;
    case "presented":
      return draw(message);
    case "answer":
      return run.pending.answer(message.id, message.refusal);
    case "packed":
      connection.stop();
      return moveTo(connection.address, message.code);
    case "hinted":
      return change({ hint: message, flash: "" });
    case "record":
      return change({ record: message });
    case "score-board":
      return change({ board: message.board });
    case "evening":
      return change({ evening: message.summary });
    case "ping":
      return connection.send({ type: "pong" });
    case "bye":
      return part(message);
  }
}

/** @param {Presented} presented */
function draw(presented) {
  const { update } = run;
  if (!update) return;
  run.update = { ...update, events: [] }; // in another language it comes again, but is no news
  screen.arrive(update, presented);
}

/** @param {Listing} listing */
function greet(listing) {
  run.seated = false;
  if (succession.doubts(listing)) {
    connection.drop();
    return succession.callHeir();
  }
  succession.hangUp();
  recallPlace(listing.table);
  const known = prefs.place.table === listing.table;
  if (!known && prefs.place.token) {
    if (!prefs.place.left) notice(_("This is a new table: the one where you sat has closed."));
    remember({ place: NO_PLACE });
  }
  if (run.token && listing.table !== run.listing?.table) return connect(null);
  run.listing = listing;
  const { token, watch, left } = prefs.place;
  if (!run.guest && (!token || left)) return waitAtDoor(null);
  run.guest ??= { name: prefs.name, password: null, watch };
  connection.send({ type: "speak", language: currentLanguage() });
  connection.send({
    type: "hello",
    version: VERSION,
    session: run.id,
    token: run.token || token || null,
    resume: run.resume,
    auto_pass: prefs.autoPass,
    face: prefs.face || null,
    understands: ["witness-2"],
    seen: succession.seen,
    ...run.guest,
    name: run.newName || prefs.name || _("Player"),
  });
}

/** @param {Welcome} welcome */
function sitDown({ table, token, chat }) {
  // A host that has forgotten us has also forgotten which commands it carried out.
  if (run.token && token !== run.token) run.pending.abandon("forgotten");
  const watch = run.token ? prefs.place.watch : Boolean(run.guest?.watch);
  if (!run.token && draft("name")?.trim() === run.guest?.name) setDraft("name", null);
  const returned = token === prefs.place.token;
  Object.assign(run, { token, seated: true, resume: true, packing: false });
  remember({ place: { table, token, watch, left: false } });
  for (const command of run.pending.commands) connection.send(command);
  if (returned && run.newName) send({ type: "rename", name: run.newName });
  else if (run.newName) remember({ name: run.newName });
  run.newName = "";
  state.offline = false;
  hearAgain(chat);
}

/** With a new host, the page itself moves there, at a moment when that loses nothing. */
function followHost() {
  const { seen } = succession;
  const caughtUp = run.seated && state.update?.moment === seen;
  const busy =
    run.pending.commands.length || state.sheet || state.dragged || state.asking || state.picked;
  if (connection.address === location.host || run.packing || !caughtUp || busy) return;
  run.packing = true;
  const notes = state.notes.filter(({ name }) => !name).map(({ text }) => text);
  connection.send({ type: "pack", parcel: parcel({ seen, notes }) });
}

/** @param {Bye} bye */
function part({ reason, moved }) {
  // The other host may never have heard of this run. One with no welcome yet may be an old tab.
  if (moved && run.seated) run.resume = false;
  if (moved) succession.movedTo(moved);
  run.seated = false;
  const comingBack = reason === "timeout" || (reason === "full" && run.token);
  if (comingBack) return;
  // After leaving, the token still brings the name and the tally back, but only when asked to.
  if (reason === "left" || reason === "password")
    remember({ place: { ...prefs.place, left: true } });
  if (reason === "removed") remember({ place: NO_PLACE });
  if (reason === "password") return waitAtDoor(reason);
  connection.stop();
  succession.forget();
  change({ farewell: reason, offline: false, sheet: null });
}

/** @param {string | null} farewell */
function waitAtDoor(farewell) {
  connection.stop();
  screen.forgetUpdates();
  change({ ...emptyTable(), door: run.listing, farewell, offline: false });
}
