/** Where the track's spaces lie: round the edge of a square 400 wide, whose middle is 0, 0. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {ReturnType<typeof route>} Route */

const EDGE = 195;
const BAND = 36;
const MOST_IN_ONE_LAP = 70;
const SAMPLES = 1440;
/** The part of each lap that is left open at the bottom, between the finish and START. */
const GAP = 0.04;

/** @param {number} track */
export function route(track) {
  const laps = track > MOST_IN_ONE_LAP ? 2 : 1;
  const lane = BAND / laps;
  const line = Array.from({ length: laps }, (_, index) => lap(EDGE - lane * (index + 0.5))).flat();
  const points = evenlySpaced(line);
  const stride = (points.length - 1) / (track + 1);
  const index = (/** @type {number} */ space) => Math.round(space * stride);

  /**
   * The way from one space to another, forward or back.
   * @param {number} from
   * @param {number} to
   */
  function along(from, to) {
    const stretch = points.slice(index(Math.min(from, to)), index(Math.max(from, to)) + 1);
    return from > to ? stretch.reverse() : stretch;
  }

  return {
    lane,
    along,
    radius: Math.min(lane, stride) * 0.44,
    at: (/** @type {number} */ space) => points[index(space)],
    /** The same way, for a polyline. */
    between: (/** @type {number} */ from, /** @type {number} */ to) =>
      along(from, to)
        .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
        .join(" "),
  };
}

/**
 * A rounded square, counterclockwise from the bottom.
 * @param {number} reach
 * @returns {Point[]}
 */
function lap(reach) {
  return Array.from({ length: SAMPLES + 1 }, (_, index) => {
    const angle = 2 * Math.PI * (GAP / 2 + ((1 - GAP) * index) / SAMPLES);
    const [x, y] = [Math.sin(angle), Math.cos(angle)];
    const scale = reach / (x ** 10 + y ** 10) ** 0.1;
    return { x: x * scale, y: y * scale };
  });
}

/**
 * The same line, with a point at every unit of its length.
 * @param {Point[]} line
 */
function evenlySpaced(line) {
  const points = [];
  let along = 0;
  for (const [index, to] of line.slice(1).entries()) {
    const from = line[index];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    for (; along < length; along++) {
      const part = along / length;
      points.push({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
    }
    along -= length;
  }
  return points;
}
