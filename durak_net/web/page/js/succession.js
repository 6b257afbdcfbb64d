// Finding the table when its host is gone, and being the witness that lets the heir take over.
// protocol/succession.md has the conversation.

/** @import {Listing, Moment, Pad, Place, ToPage, Update} from "./types.js" */

import { Connection } from "./connection.js";

const PADS_USED = 16;
// How long a table at the old address is passed over while the heir may still answer.
const OLDER_TERM_PATIENCE = 60000;
const OTHER_TABLE_PATIENCE = 8000;

export class Succession {
  /** @type {Moment | null} of the last update */
  seen = null;
  /** @type {number[]} the pads that this browser has given to an heir */
  used = [];
  /** @type {Pad | null} in memory only */
  #pad = null;
  /** The heir's host and port. */
  #heir = "";
  #table = "";
  #calling = false;
  #doubtedAt = 0;
  #host;
  #call;

  /**
   * @param {Connection} host
   * @param {(listing: Listing) => void} found `host` now leads to the table's new place
   */
  constructor(host, found) {
    this.#host = host;
    this.#call = new Connection({
      opened: () => {
        this.#call.send({ type: "call", table: this.#table, pad: this.#pad?.number ?? 0 });
      },
      heard: (message) => {
        if (message.type === "standing-by" && message.wants_pad) this.#givePad();
        if (message.type !== "about" || !this.#isMine(message.listing)) return;
        host.adopt(this.#call);
        this.#calling = false;
        found(message.listing);
      },
    });
  }

  /** A new stay at a table begins. */
  forget() {
    this.hangUp();
    this.seen = this.#pad = null;
    this.#heir = "";
  }

  hangUp() {
    this.#call.stop();
    this.#calling = false;
  }

  /** The host cannot be reached. */
  callHeir() {
    if (this.#calling || !this.#heir) return;
    this.#calling = true;
    this.#call.start(this.#heir, `/follow/${this.#table}`);
  }

  /**
   * Whether what answers at the host's address should wait, as my table may be elsewhere.
   * @param {Listing} listing
   */
  doubts(listing) {
    if (!this.#heir || this.#isMine(listing)) return false;
    this.#doubtedAt ||= Date.now();
    const patience = listing.table === this.#table ? OLDER_TERM_PATIENCE : OTHER_TABLE_PATIENCE;
    return Date.now() - this.#doubtedAt < patience;
  }

  /** @param {ToPage} message from the host that I sit with */
  hear(message) {
    this.hangUp();
    this.#doubtedAt = 0;
    if (message.type === "welcome") [this.#table, this.#pad] = [message.table, null];
    if (message.type === "update") this.#note(message);
    if (message.type === "pad") {
      this.#pad = message.key ? message : null;
      this.#host.send({ type: "pad-kept", number: message.number, used: this.used });
    }
  }

  /** @param {Place} place where the host says that the table goes on */
  movedTo(place) {
    this.#pad = null;
    this.#heir = this.#spell(place);
    this.hangUp();
    this.callHeir();
  }

  /** @param {Update} update */
  #note({ room, moment }) {
    this.seen = moment;
    if (room.heir) this.#heir = this.#spell(room.heir.place);
  }

  #givePad() {
    if (!this.#pad?.key) return;
    const { number, key } = this.#pad;
    this.used = [...this.used.filter((other) => other !== number), number].slice(-PADS_USED);
    this.#call.send({ type: "give-pad", key });
  }

  /** @param {Listing} listing */
  #isMine({ table, term }) {
    return table === this.#table && term >= (this.seen?.term ?? 0);
  }

  /** @param {Place} place */
  #spell({ address, port }) {
    const host = address ?? this.#host.address.replace(/:\d+$/, "");
    return `${address?.includes(":") ? `[${host}]` : host}:${port}`;
  }
}
