/** Small pieces of English. */

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A player's name, isolated so that right-to-left text cannot reorder the words around it.
 * @param {string} name
 */
export function named(name) {
  return html("bdi", {}, name);
}

/**
 * "Ann, Ben and Cy".
 * @param {string[]} names
 * @returns {Child[]}
 */
export function listed(names) {
  return new Intl.ListFormat("en-GB")
    .formatToParts(names)
    .map((part) => (part.type === "element" ? named(part.value) : part.value));
}
