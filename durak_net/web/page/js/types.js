// The messages of protocol/, as far as the page reads them. Only the type checker loads this file.

/**
 * @typedef {string} Card such as "10H"
 * @typedef {[Card, Card | null]} Pair
 * @typedef {"attack" | "beat" | "transfer" | "take" | "pass"} Kind
 * @typedef {{kind: Kind, cards: Card[]}} Play
 * @typedef {Play & {seat: number}} Move
 * @typedef {{table: Pair[], defender: number, taken: boolean, drawn: number[], out: number[]}} Bout
 * @typedef {Record<string, string | number>} Options
 * @typedef {{name: string, text: string}} ChatLine
 * @typedef {{person: number, name: string, waiting: boolean}} Watcher
 * @typedef {{table: string, host: string, variant: string, deck: number, locked: boolean}} Listing
 * @typedef {{type: string} & Record<string, unknown>} Command
 */

/**
 * @typedef {object} View
 * @property {Options} options
 * @property {string} trump
 * @property {Card | null} shown
 * @property {number[]} counts
 * @property {number} stock
 * @property {number} discard
 * @property {number} bout
 * @property {Pair[]} table
 * @property {number} attacker
 * @property {number} defender
 * @property {boolean} taking
 * @property {number[]} passed
 * @property {number[]} waiting
 * @property {number} room
 * @property {number} transfer_room
 * @property {Bout | null} last_bout
 * @property {number[]} out
 * @property {boolean} over
 * @property {number | null} winner
 * @property {number | null} fool
 * @property {number | null} seat
 * @property {Card[]} hand
 * @property {Move[]} legal
 */

/**
 * @typedef {object} Setup
 * @property {Options} options
 * @property {number} seats
 * @property {number} pace
 * @property {number} grace
 * @property {number} turn_time
 * @property {boolean} hints
 * @property {boolean} fool_leaves
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {"here" | "away" | "resting" | "left" | "bot"} status
 * @property {string} bot
 * @property {number | null} person
 * @property {boolean} stand_in
 * @property {number | null} grace_left
 * @property {number | null} turn_left
 * @property {{games: number, wins: number, fools: number}} tally
 */

/**
 * @typedef {object} Room
 * @property {"lobby" | "playing" | "over"} phase
 * @property {number} game
 * @property {Setup} setup
 * @property {Seat[]} seats
 * @property {Watcher[]} watchers
 * @property {number | null} controls
 * @property {boolean} paused
 * @property {boolean} hurrying
 * @property {boolean} locked
 * @property {boolean} deals_itself
 */

/**
 * @typedef {object} You
 * @property {number} person
 * @property {string} name
 * @property {number | null} seat
 * @property {boolean} wants_seat
 * @property {boolean} auto_pass
 * @property {boolean} passing_bout
 * @property {boolean} will_pass
 */

/**
 * @typedef {{type: "dealt", leader: number, lowest: Card | null, shown_to: number | null}} Dealt
 * @typedef {Dealt
 *   | {type: "moved", move: Move, lead: boolean}
 *   | {type: "bout-ended", bout: Bout}
 *   | {type: "game-ended"}
 *   | {type: "said", line: ChatLine}
 *   | {type: "notice", what: string, name: string}} TableEvent
 */

/**
 * @typedef {{type: "update", room: Room, you: You, view: View | null, events: TableEvent[]}} Update
 * @typedef {Update & {view: View}} Playing
 * @typedef {{type: "hint", move: Move, reason: string}} Hint
 * @typedef {{type: "record", game: number, text: string}} GameRecord
 * @typedef {Update | Hint | GameRecord
 *   | {type: "about", listing: Listing}
 *   | {type: "welcome", table: string, token: string, chat: ChatLine[]}
 *   | {type: "answer", id: number, refusal: string | null}
 *   | {type: "bye", reason: string}
 *   | {type: "ping"}
 *   | {type: "pong"}} HostMessage
 */

/**
 * @typedef {{trump: string, table: Pair[], hand: Card[], playable: Card[], caption: string}} Example
 * @typedef {{type: "paragraph", text: string}
 *   | {type: "entry", heading: string, text: string}
 *   | {type: "example"} & Example} Block
 * @typedef {{key: string, title: string, blocks: Block[]}} Section
 */

export {};
