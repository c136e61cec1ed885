/** What the node says of real dice and boards. Types only. */

/**
 * @typedef {object} Device
 * @property {string} port
 * @property {{kind: "tray" | "board", name: string, layout: string | null} | null} hello Null
 *   while it is not connected.
 * @property {string | null} problem What is wrong, and the remedy.
 * @property {{faces?: number[], pieces?: number, cocked?: boolean} | null} last
 */

/**
 * @typedef {object} Tabletop
 * @property {{dice: number, faces: number[]} | null} throw How many real dice the game waits for,
 *   and those that this node's devices have seen so far.
 * @property {Offer | null} offer
 * @property {string | null} remark Why the last roll did not count.
 * @property {SensorBoard} board
 */

/**
 * @typedef {object} Offer What a device saw, for a seat of ours.
 * @property {number} member Whose device it is.
 * @property {string} device
 * @property {string} choice
 * @property {boolean} allowed If so, it is about to be signed.
 */

/**
 * @typedef {object} SensorBoard
 * @property {string | null} problem
 * @property {"right" | "moved" | "behind" | "wrong" | null} verdict
 * @property {string[]} actions The moves that would leave the board as it is.
 * @property {{place: string, label: string, add: number}[]} mend
 * @property {{place: string, label: string, done: number, of: number} | null} setup
 */

/** @typedef {{port: string, description: string}} Port */
/** @typedef {{place: string, add: number}} PlaceMark Pieces to add there, or if negative to take. */

export {};
