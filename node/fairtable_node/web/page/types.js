/** What the node sends, and what a game's drawing provides. Types only. */

/** @import { DicePolicy } from "./hardware/policy.js" */
/** @import { Device, PlaceMark, Port, Tabletop } from "./hardware/types.js" */

/**
 * @typedef {object} Snapshot Everything the page shows. The page keeps no other state of play.
 * @property {Role} role
 * @property {string} name
 * @property {GameInfo[]} games
 * @property {StoredTable[]} tables Newest first, and empty while a table is open.
 * @property {NearbyTable[] | null} nearby Null when this node does not look.
 * @property {Device[]} devices
 * @property {Port[]} ports The likely ones, when the page last asked.
 * @property {Table | null} table
 */

/**
 * @typedef {object} GameInfo
 * @property {string} id
 * @property {string} title
 * @property {string} blurb
 * @property {number[]} players
 * @property {string[]} levels
 * @property {Option[]} options
 */

/**
 * @typedef {object} Option
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {"flag" | "choice" | "file"} kind
 * @property {string | boolean | null} default Null when the number of players decides.
 * @property {string[]} choices
 */

/**
 * @typedef {object} StoredTable
 * @property {string} id
 * @property {string | null} game Null if the table was never reached.
 * @property {string[]} names
 * @property {"lobby" | "playing" | "over" | "claimed" | "halted"} status
 * @property {number[] | null} winners
 * @property {number} updated Unix seconds.
 */

/**
 * @template [Picture=any]
 * @typedef {object} Table
 * @property {"joining" | "lobby" | "playing" | "over" | "claimed" | "halted" | "stopped"} phase
 * @property {string} id
 * @property {string | null} game
 * @property {Record<string, string | boolean>} options For a file, whether one was given.
 * @property {DicePolicy} dice
 * @property {Tabletop | null} tabletop
 * @property {number} players
 * @property {string | null} invite
 * @property {boolean} watching A spectator, or a member who was voted out.
 * @property {Seat[]} seats
 * @property {number} step
 * @property {Picture} picture Null until play starts. Only the game's drawing looks inside.
 * @property {OwnHand[]} hands Only those of the people at this node.
 * @property {{seat: number, kind: "roll" | "move"} | null} turn
 * @property {string[]} actions What this page may send now.
 * @property {number[]} waiting
 * @property {StoryLine[]} story
 * @property {number[] | null} winners
 * @property {boolean} final
 * @property {string | null} notice In play, "{2}" stands for the name of seat 2.
 * @property {Verified | null} verified
 * @property {boolean} [hint] Whether the node would suggest a move now.
 * @property {{member: number} | null} rematch Who has set up the next game.
 * @property {SharedLink[] | null} [sharing] Null unless the page is open to phones.
 * @property {boolean} [maker] Only in the lobby.
 * @property {Guest | null} [guest] Only in the lobby.
 * @property {Knock[]} knocks
 * @property {number | null} member This node's number at the table. Null for a spectator.
 * @property {{member: number, serial: number, text: string}[]} chat
 * @property {Absence | null} absence
 * @property {Ballot[]} ballots
 * @property {boolean} mayEnd Whether this node may concede or claim.
 * @property {{member: number} | null} ending Who conceded or claimed.
 */

/**
 * @typedef {object} Verified
 * @property {number} steps
 * @property {number} fairRolls
 * @property {boolean} cards
 * @property {{name: string, words: string[]}[]} members
 */

/**
 * @typedef {object} Roll How a roll was made, or the draw for who goes first.
 * @property {string} action
 * @property {{name: string, promise: string, promisedAt: number, secret: string}[]} reveals
 * @property {{faces: number[], source: string} | null} thrown
 */

/** @typedef {"owner" | "phone" | "view"} Role */
/** @typedef {{name: string | null, seat: number | null, addresses: string[], open: boolean}} SharedLink */

/**
 * @typedef {object} Absence
 * @property {number[]} members
 * @property {"left" | "lost" | "idle"} why
 * @property {string | null} obstacle Why there can be no vote.
 * @property {number[]} against Who last said no at this step, if anyone did.
 */

/**
 * @typedef {object} LobbySeat
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} mine
 * @property {boolean} [ready]
 * @property {string} [caller] With `words`, what only the maker is told of a guest.
 * @property {string[]} [words]
 */

/**
 * @typedef {object} InPlay What a seat gains once play starts.
 * @property {number} member
 * @property {boolean} connected Whether the computer that now plays it can be reached.
 * @property {boolean} left
 * @property {boolean} vacated
 */

/**
 * @typedef {"new" | "join" | "knock" | "resume" | "leave" | "act" | "admit" | "bots" | "ready"
 *   | "say" | "vote" | "end" | "ports" | "device" | "offer" | "setup" | "share" | "rematch"
 *   | "delete"} Command
 */

/** @typedef {{seat: number, cards: (string | null)[], trades: Trade[]}} OwnHand */
/** @typedef {{gave: string, got: string}} Trade */
/** @typedef {LobbySeat & InPlay} Seat */
/** @typedef {{key: string, game: string, host: string, players: number, free: number}} NearbyTable */
/** @typedef {{knocking: boolean, ready: boolean, words: string[]}} Guest */
/** @typedef {{caller: string, name: string | null, words: string[]}} Knock */
/** @typedef {{absent: number[], agreed: number[], awaited: number[], asked: boolean}} Ballot */
/** @typedef {(command: Command, details: object) => Promise<void>} Ask */
/** @typedef {{draw(face: number): SVGElement, name(face: number): string}} Dice */
/** @typedef {"red" | "blue" | "yellow" | "green" | "purple" | "orange" | "white" | "black"} Colour */
/** @typedef {{element: HTMLElement, update(snapshot: Snapshot): void}} Screen */

/**
 * @typedef {object} StoryLine
 * @property {number} step
 * @property {number | null} seat
 * @property {string} action Empty for a vote.
 * @property {string} text
 * @property {number[] | null} thrown What real dice showed, if a fair roll then shifted them.
 */

/**
 * @typedef {object} Drawing How a game looks. It knows no rules: it is handed the legal actions.
 * @property {Colour[] | null} colours One for each seat, or null to mark seats by monograms.
 * @property {Dice | null} dice Null for a game without any.
 * @property {(table: Table, act: (action: string) => void) => Board} mount Called once.
 * @property {(action: string, table: Table) => string | null} describe An action in players'
 *   words, or null if the board has a button of its own for it.
 * @property {(action: string, table: Table) => string | undefined} [describeOnBoard] The words
 *   for a move that has a button on the board.
 * @property {(table: Table) => string | null} [hint] A line for the prompt, in place of the usual.
 * @property {(seat: number, table: Table) => number | null} [partner] A seat's partner, for the
 *   lobby. There is no picture yet.
 */

/**
 * @typedef {object} Board
 * @property {Element} element
 * @property {Element} tray Shown beside the prompt: the dice, for example.
 * @property {Element[]} [holdings] Shown beside each seat's name.
 * @property {Element} [aside] Shown below the seats.
 * @property {(table: Table) => void} update
 * @property {(action: string | null) => void} preview Picks out one of the legal actions.
 * @property {(marks: PlaceMark[]) => void} [mark] Rings places, by their ids on a sensor board.
 */

export {};
