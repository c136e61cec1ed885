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
 * @property {"flag" | "choice" | "file"} kind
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
 * @property {Record<string, string | boolean>} options For a file, whether one was given.
 * @property {number} players
 * @property {string | null} invite
 * @property {boolean} watching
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
 * @property {string | null} notice
 */

/** @typedef {{seat: number, cards: (string | null)[], trades: Trade[]}} OwnHand */
/** @typedef {{gave: string, got: string}} Trade */
/** @typedef {{name: string, bot: boolean, mine: boolean, connected: boolean}} Seat */
/** @typedef {{step: number, seat: number | null, action: string, text: string}} StoryLine */
/** @typedef {"red" | "blue" | "yellow" | "green" | "purple" | "orange" | "white" | "black"} Colour */
/** @typedef {{element: HTMLElement, update(snapshot: Snapshot): void}} Screen */

/**
 * @typedef {object} Drawing How a game looks. It knows no rules: it is handed the legal actions.
 * @property {Colour[] | null} colours One for each seat, or null to number the seats.
 * @property {boolean} hasDice Whether the table needs a Roll button.
 * @property {(table: Table, act: (action: string) => void) => Board} mount Called once.
 * @property {(action: string, table: Table) => string | null} describe An action in players'
 *   words, or null if the board has a button of its own for it.
 * @property {(table: Table) => string | null} [hint] A line for the prompt, in place of the usual.
 */

/**
 * @typedef {object} Board
 * @property {Element} element
 * @property {Element} tray Shown beside the prompt: the dice, for example.
 * @property {Element[]} [holdings] Shown beside each seat's name.
 * @property {Element} [aside] Shown below the seats.
 * @property {(table: Table) => void} update
 * @property {(action: string | null) => void} preview Picks out one of the legal actions.
 */

export {};
