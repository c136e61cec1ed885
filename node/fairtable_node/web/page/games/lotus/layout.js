/**
 * Where everything is, on a square of 360: one unit is about a pixel on a small phone.
 * The path winds from the near bank round the pond to the flower, in rows far enough apart that
 * no stack hides another.
 */

import { startStacks, TRAMPOLINE } from "./picture.js";

/** @import { Move, Picture } from "./picture.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {ReturnType<typeof layOut>} Layout */

export const SIZE = 360;
const THICKEST = 7.5;
const TALLEST = 44;

/** @type {Record<string, Point>} */
export const POND = {
  a1: { x: 32, y: 273 },
  a2: { x: 81, y: 271 },
  a3: { x: 130, y: 265 },
  b1: { x: 328, y: 273 },
  b2: { x: 279, y: 271 },
  b3: { x: 230, y: 265 },
  4: { x: 180, y: 254 },
  5: { x: 172, y: 186 },
  6: { x: 222, y: 194 },
  7: { x: 272, y: 194 },
  8: { x: 323, y: 168 },
  9: { x: 285, y: 122 },
  10: { x: 235, y: 117 },
  11: { x: 185, y: 115 },
  12: { x: 135, y: 116 },
  13: { x: 85, y: 120 },
  14: { x: 35, y: 134 },
  off: { x: 80, y: 196 },
};

const SHARED = Array.from({ length: 11 }, (_, index) => `${index + 4}`);
export const LANES = ["a", "b"].map((lane) => [lane + 1, lane + 2, lane + 3, ...SHARED, "off"]);

/**
 * Stones grow thinner in a tall stack, so that every stack fits under the row behind it.
 * @param {number} height
 */
export function thickness(height) {
  return Math.min(THICKEST, TALLEST / height);
}

/**
 * @param {Picture} picture
 * @param {number} viewer The seat that has the near bank.
 */
export function layOut(picture, viewer) {
  const players = picture.off.length;
  const points = { ...POND };
  const banks = picture.off.map((_, seat) => {
    const order = (seat - viewer + players) % players;
    const near = order === 0;
    const x = near ? SIZE / 2 : ((order - 0.5) * SIZE) / (players - 1);
    const y = near ? 340 : players === 2 ? 43 : 34;
    const places = startStacks(picture, seat);
    const crowded = !near && players > 2;
    const gap = crowded ? 35 : 42;
    for (const [index, place] of places.entries()) {
      points[place] = { x: x + (index - (places.length - 1) / 2) * gap, y };
    }
    const tally = crowded ? { x, y: y + 18 } : { x: 42, y };
    return { x, y, places, width: places.length * gap + 6, tally };
  });

  /**
   * The point on which a stack's next stone would rest.
   * @param {string} place
   * @param {number} height
   * @returns {Point}
   */
  function above(place, height) {
    const { x, y } = points[place];
    return { x, y: y - height * thickness(height) };
  }

  return { points, banks, above };
}

/**
 * The places that a piece touches, both ends included. A jump is one leap.
 * @param {Move} move
 */
export function route({ from, to, jump }) {
  const lane = LANES[from[0] === "b" || to[0] === "b" ? 1 : 0];
  const steps = lane.slice(lane.indexOf(from) + 1, lane.indexOf(jump ? TRAMPOLINE : to) + 1);
  return [from, ...steps, ...(jump ? [to] : [])];
}

/** @param {Point} point */
export function placed({ x, y }) {
  return { transform: `translate(${x} ${y})` };
}

/**
 * A smooth line through the points.
 * @param {Point[]} points
 */
export function curve(points) {
  const bends = points.slice(1).map((end, index) => {
    const start = points[index];
    const [before, after] = [points[index - 1] ?? start, points[index + 2] ?? end];
    const leave = `${start.x + (end.x - before.x) / 6} ${start.y + (end.y - before.y) / 6}`;
    const arrive = `${end.x - (after.x - start.x) / 6} ${end.y - (after.y - start.y) / 6}`;
    return `C${leave} ${arrive} ${end.x} ${end.y}`;
  });
  return `M${points[0].x} ${points[0].y}${bends.join("")}`;
}
