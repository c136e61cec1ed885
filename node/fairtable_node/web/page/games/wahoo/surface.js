/** The parts of the board that never move: its holes and its paint. */

import { svg } from "../../dom.js";
import { symbol } from "../../pieces.js";
import { centred, HOME, pointList } from "./layout.js";
import { COLOURS } from "./picture.js";

/** @import { Layout, Point } from "./layout.js" */
/** @import { Picture } from "./picture.js" */

/**
 * @param {Picture} picture
 * @param {Layout} layout
 */
export function surface(picture, layout) {
  const track = Array.from({ length: picture.arms * picture.perArm }, (_, n) => layout.hole(0, n));
  const arms = Array.from({ length: picture.arms }, (_, arm) => {
    const seat = picture.seats.findIndex((each) => each.arm === arm);
    return paint(layout, arm, seat);
  });
  const centre = picture.shortcut
    ? [svg("circle", { class: "centre", r: 0.62 }), hole({ x: 0, y: 0 })]
    : [];
  const element = svg(
    "g",
    {},
    shading(),
    svg("polygon", { class: "track", points: pointList(track) }),
    ...arms,
    ...track.map(hole),
    ...centre,
  );

  /** @param {number | undefined} seat */
  function showTurn(seat) {
    for (const [arm, painted] of arms.entries()) {
      painted.classList.toggle("on-turn", seat !== undefined && picture.seats[seat].arm === arm);
    }
  }
  return { element, showTurn };
}

/**
 * An arm's base, start and home, in its player's colour.
 * @param {Layout} layout
 * @param {number} arm
 * @param {number} seat Negative when nobody sits there.
 */
function paint(layout, arm, seat) {
  const home = HOME.map((place) => layout.at(arm, place));
  const base = [0, 1, 2, 3].map((marble) => layout.at(arm, "base", marble));
  const { x, y } = layout.base(arm);
  const mark = seat < 0 ? "" : symbol(COLOURS[seat], 0.2);
  // The arrow beside the start shows which way round the marbles go.
  const [start, next] = [layout.hole(arm, 0), layout.hole(arm, 1)];
  const heading = (Math.atan2(next.y - start.y, next.x - start.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arm ${COLOURS[seat] ?? "vacant"}` },
    svg("circle", { class: "halo", cx: x, cy: y, r: 1.48 }),
    svg("circle", { class: "paint", cx: x, cy: y, r: 1.3 }),
    svg("circle", { class: "paint", ...centred(start), r: 0.5 }),
    svg("polyline", { class: "home", points: pointList(home) }),
    svg("path", {
      class: "arrow",
      d: "M1 1H2M1.75 .8 2 1 1.75 1.2",
      transform: `translate(${start.x} ${start.y}) rotate(${heading})`,
    }),
    svg("g", { transform: `translate(${x} ${y})` }, mark),
    ...[...home, ...base].map(hole),
  );
}

/** @param {Point} point */
function hole(point) {
  return svg("circle", { class: "hole", ...centred(point), r: 0.27, fill: "url(#wahoo-hole)" });
}

/** Light from above: it makes a hole look sunk and a marble look round, whatever its colour. */
function shading() {
  /** @type {(offset: number, colour: string, opacity: number) => SVGElement} */
  const stop = (offset, colour, opacity) =>
    svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
  return svg(
    "defs",
    {},
    svg(
      "radialGradient",
      { id: "wahoo-hole", cy: 0.72, r: 0.72 },
      stop(0.2, "#5a3410", 0.55),
      stop(1, "#241202", 0.92),
    ),
    svg(
      "radialGradient",
      { id: "wahoo-gloss", cx: 0.36, cy: 0.26, r: 0.8 },
      stop(0, "#fff", 0.75),
      stop(0.3, "#fff", 0.1),
      stop(0.6, "#000", 0.03),
      stop(1, "#000", 0.45),
    ),
  );
}
