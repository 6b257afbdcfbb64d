// A WebSocket to the host that mends itself.
//
// Browsers delay a WebSocket by seconds once a few have failed, so while the host is silent it is
// knocked for with plain requests, and a socket is opened only when one of them is answered.

/** @import {Command, HostMessage} from "./types.js" */

const TICK = 500;
const PING_AFTER = 1000;
const SILENT_AFTER = 3000;
const PROVING_TIME = 1000;
const OPENING_TIME = 5000;
const KNOCK_TIME = 2500;

export class Line {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #heard = 0;
  #trustedUntil = 0;
  #listener;

  /**
   * @param {object} listener
   * @param {() => void} listener.opened
   * @param {(message: HostMessage) => void} listener.heard
   * @param {() => void} listener.lost
   */
  constructor(listener) {
    this.#listener = listener;
    const wake = () => this.#wake();
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    document.addEventListener("visibilitychange", wake);
  }

  start() {
    this.stop();
    this.#timer = setInterval(() => this.#tick(), TICK);
    this.#open();
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#hangUp();
  }

  /** @param {Command} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message, wellFormed));
  }

  #open() {
    this.#hangUp();
    const socket = new WebSocket(`ws://${location.host}/ws`);
    this.#socket = socket;
    this.#heard = Number.POSITIVE_INFINITY;
    this.#trustedUntil = Date.now() + OPENING_TIME;
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      this.#heard = Date.now();
      this.#trustedUntil = this.#heard + SILENT_AFTER;
      this.#listener.heard(JSON.parse(data));
    };
    socket.onclose = () => {
      this.#hangUp();
      this.#listener.lost();
    };
  }

  #hangUp() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#trustedUntil = 0;
  }

  get #silent() {
    return this.#timer !== 0 && Date.now() >= this.#trustedUntil;
  }

  /** After sleep or a change of network a dead socket still looks open, so it must prove itself. */
  #wake() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#trustedUntil = Math.min(this.#trustedUntil, Date.now() + PROVING_TIME);
      this.send({ type: "ping" });
    }
    this.#tick();
  }

  #tick() {
    if (Date.now() - this.#heard >= PING_AFTER) this.send({ type: "ping" });
    if (!this.#silent) return;
    this.#listener.lost();
    // Without credentials a knock gets a connection of its own. Those that loaded the page may
    // be dead too, and each would swallow one.
    const signal = AbortSignal.timeout(KNOCK_TIME);
    fetch("/alive", { cache: "no-store", credentials: "omit", signal }).then(
      (answer) => answer.ok && this.#silent && this.#open(),
      () => {}, // the next tick knocks again
    );
  }
}

/**
 * Half an emoji is not valid text, and the host would hang up on it.
 * @param {string} _key
 * @param {unknown} value
 */
function wellFormed(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value;
}
