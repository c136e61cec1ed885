/**
 * Where everything is on a board. The centre is (0, 0) and neighbouring holes are 1 apart.
 * All three boards are stars: each arm is 4 wide, with a home up its middle.
 */

/** @import { Picture } from "./picture.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {ReturnType<typeof layOut>} Layout */

const HALF_WIDTH = 2;
const BASE_SPREAD = 0.5;
export const HOME = ["h1", "h2", "h3", "h4"];

/**
 * @param {Picture} picture
 * @param {number} nearArm The arm that points at the viewer.
 */
export function layOut({ arms, perArm }, nearArm) {
  const side = perArm / 2 - HALF_WIDTH;
  const corner = HALF_WIDTH / Math.tan(Math.PI / arms);
  const tip = corner + side;
  const round = arms > 4;
  const lastHole = arms * perArm - 2;

  /**
   * The point `out` along an arm and `across` it, where positive is clockwise.
   * @param {number} arm
   * @param {number} across
   * @param {number} out
   * @returns {Point}
   */
  function onArm(arm, across, out) {
    const angle = ((arm - nearArm) / arms) * 2 * Math.PI;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return { x: -across * cos - out * sin, y: out * cos - across * sin };
  }

  /**
   * The track runs in along one arm, out along the next, and across that one's tip.
   * @param {number} arm
   * @param {number} number Counted from that arm's start.
   */
  function hole(arm, number) {
    const from = arm + Math.floor(number / perArm);
    const along = number % perArm;
    if (along <= side) return onArm(from, HALF_WIDTH, tip - along);
    if (along <= 2 * side) return onArm(from + 1, -HALF_WIDTH, corner + along - side);
    return onArm(from + 1, along - 2 * side - HALF_WIDTH, tip);
  }

  /** @param {number} arm */
  function base(arm) {
    return onArm(arm + 0.5, 0, round ? tip - 0.4 : (HALF_WIDTH + side / 2 + 0.7) * Math.SQRT2);
  }

  /**
   * @param {number} arm
   * @param {string} place
   * @param {number} marble Each has its own hole in the base.
   * @returns {Point}
   */
  function at(arm, place, marble = 0) {
    if (place === "c") return { x: 0, y: 0 };
    if (HOME.includes(place)) return onArm(arm, 0, tip - 1 - HOME.indexOf(place));
    if (place !== "base") return hole(arm, Number(place));
    const { x, y } = base(arm);
    return {
      x: x + (marble % 2 ? BASE_SPREAD : -BASE_SPREAD),
      y: y + (marble < 2 ? -BASE_SPREAD : BASE_SPREAD),
    };
  }

  const lane = [...Array.from({ length: lastHole + 1 }, (_, number) => `${number}`), ...HOME];

  /**
   * The points that a marble passes, both ends included. Off the lane it goes straight.
   * @param {number} arm
   * @param {{from: string, to: string}} move
   * @param {number} marble
   */
  function route(arm, { from, to }, marble = 0) {
    const start = lane.indexOf(from);
    const end = to === "c" ? side : lane.indexOf(to);
    const along = start >= 0 && end >= start ? lane.slice(start + 1, end + 1) : [];
    return [...new Set([from, ...along, to])].map((place) => at(arm, place, marble));
  }

  /** @param {string} id A sensor board's name for a place: "7", "c", "2:base" or "2:h1". */
  function sensed(id) {
    const [arm, place] = id.includes(":") ? id.split(":") : ["0", id];
    if (place === "base") return { ...base(Number(arm)), radius: 0.62, wider: 2.3 };
    return { ...at(Number(arm), place), radius: 0.62 };
  }

  return { round, radius: tip + (round ? 1.4 : 1), lastHole, hole, base, at, route, sensed };
}

/** @param {Point[]} points */
export function pointList(points) {
  return points.map(({ x, y }) => `${x},${y}`).join(" ");
}

/** @param {Point} point */
export function centred({ x, y }) {
  return { cx: x, cy: y };
}
