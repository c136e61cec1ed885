/** What the node sends, and what a game's drawing provides. Types only. */

/**
 * @typedef {object} Snapshot Everything the page shows. The page keeps no other state of play.
 * @property {string} name
 * @property {GameInfo[]} games
 * @property {StoredTable[]} tables Newest first, and empty while a table is open.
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
 * @property {"flag" | "choice"} kind
 * @property {string | boolean | null} default Null when the number of players decides.
 * @property {string[]} choices
 */

/**
 * @typedef {object} StoredTable
 * @property {string} id
 * @property {string | null} game Null if the table was never reached.
 * @property {string[]} names
 * @property {"lobby" | "playing" | "over" | "halted"} status
 * @property {number[] | null} winners
 * @property {number} updated Unix seconds.
 */

/**
 * @template [Picture=any]
 * @typedef {object} Table
 * @property {"joining" | "lobby" | "playing" | "over" | "halted" | "stopped"} phase
 * @property {string} id
 * @property {string | null} game
 * @property {Record<string, string | boolean>} options
 * @property {number} players
 * @property {string | null} invite
 * @property {boolean} watching
 * @property {Seat[]} seats
 * @property {number} step
 * @property {Picture} picture Null until play starts. Only the game's drawing looks inside.
 * @property {{seat: number, kind: "roll" | "move"} | null} turn
 * @property {string[]} actions What this page may send now.
 * @property {number[]} waiting
 * @property {StoryLine[]} story
 * @property {number[] | null} winners
 * @property {boolean} final
 * @property {string | null} notice
 */

/** @typedef {{name: string, bot: boolean, mine: boolean, connected: boolean}} Seat */
/** @typedef {{step: number, seat: number | null, action: string, text: string}} StoryLine */
/** @typedef {"red" | "blue" | "yellow" | "green" | "purple" | "white"} Colour */
/** @typedef {{element: HTMLElement, update(snapshot: Snapshot): void}} Screen */

/**
 * @typedef {object} Drawing How a game looks. It knows no rules: it is handed the legal actions.
 * @property {Colour[]} colours One for each seat.
 * @property {boolean} hasDice Whether the table needs a Roll button.
 * @property {(table: Table, act: (action: string) => void) => Board} mount Called once.
 * @property {(action: string, table: Table) => string} describe An action in players' words.
 */

/**
 * @typedef {object} Board
 * @property {Element} element
 * @property {Element} tray Shown beside the prompt: the dice, for example.
 * @property {(table: Table) => void} update
 * @property {(action: string | null) => void} preview Picks out one of the legal actions.
 */

export {};
