/** What the node says of a log. Types only. */

/** @import { Roll, StoryLine } from "../types.js" */

/**
 * @typedef {object} Review
 * @property {string} game
 * @property {string} title
 * @property {Record<string, string | boolean>} options
 * @property {{name: string, bot: boolean, mine: boolean}[]} seats
 * @property {"valid" | "unfinished" | "invalid"} outcome
 * @property {number[] | null} winners
 * @property {Frame[]} frames The start, and then the board after each action or takeover.
 * @property {number} omitted How many frames are left out before the last.
 * @property {Markup} verdict
 * @property {Markup[]} findings
 */

/** @typedef {Omit<StoryLine, "thrown"> & {picture: unknown, roll: Roll | null}} Frame */
/** @typedef {{tag: any, attributes: Record<string, string>, children: (Markup | string)[]}} Markup */

export {};
