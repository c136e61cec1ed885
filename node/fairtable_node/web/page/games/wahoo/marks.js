/** Marks on the board: the move just made, and the moves on offer. */

import { svg } from "../../dom.js";
import { centred, pointList } from "./layout.js";
import { COLOURS } from "./picture.js";

/** @import { Layout, Point } from "./layout.js" */
/** @import { Move, Offer, Picture } from "./picture.js" */

/** In holes. On a phone 360 px wide, even the six-player board then has handles over 44 px. */
const REACH = 1.4;
const SIDES = 16;
const BURST = Array.from({ length: 20 }, (_, index) => around(index / 20, index % 2 ? 0.55 : 0.85));

/**
 * @param {number} turns
 * @param {number} radius
 */
function around(turns, radius) {
  return { x: radius * Math.cos(2 * Math.PI * turns), y: radius * Math.sin(2 * Math.PI * turns) };
}

/**
 * The mark of a capture.
 * @param {Point} point
 */
function burst({ x, y }) {
  const transform = `translate(${x} ${y})`;
  return svg("polygon", { class: "burst", points: pointList(BURST), transform });
}

/**
 * @param {Move} move
 * @param {Picture} picture
 * @param {Layout} layout
 */
export function lastMove(move, picture, layout) {
  const { arm, marbles } = picture.seats[move.seat];
  const route = layout.route(arm, move, Math.max(marbles.indexOf(move.to), 0));
  const end = route[route.length - 1];
  const trail = svg(
    "g",
    { class: `last ${COLOURS[move.seat]}` },
    svg("polyline", { points: pointList(route) }),
    svg("circle", { ...centred(end), r: 0.6 }),
  );
  if (move.captures === null) return trail;
  return svg("g", { class: COLOURS[move.captures] }, trail, burst(end));
}

/**
 * @param {Offer} offer
 * @param {Picture} picture
 * @param {Layout} layout
 */
function routeOf(offer, { seats }, layout) {
  const { arm, marbles } = seats[offer.seat];
  return layout.route(arm, offer, marbles.indexOf(offer.from));
}

/**
 * A ring round the marble, a trail, and a ring where it lands.
 * @param {Offer} offer
 * @param {Picture} picture
 * @param {Layout} layout
 */
export function offerMark(offer, picture, layout) {
  const route = routeOf(offer, picture, layout);
  const end = route[route.length - 1];
  return svg(
    "g",
    { class: `offer ${COLOURS[offer.seat]}` },
    svg("polyline", { points: pointList(route) }),
    svg("circle", { class: "from", ...centred(route[0]), r: 0.5 }),
    offer.captures === null ? svg("circle", { class: "to", ...centred(end), r: 0.5 }) : burst(end),
  );
}

/**
 * What a finger presses: either end of a move, unless another move shares that end. A handle is
 * far wider than its hole, but stops halfway to any other end, so that the nearest one wins.
 * @param {Offer[]} offers
 * @param {Picture} picture
 * @param {Layout} layout
 */
export function handles(offers, picture, layout) {
  const ends = offers.flatMap((offer) => {
    const route = routeOf(offer, picture, layout);
    return [route[0], route[route.length - 1]].map((point, index) => ({
      ...point,
      action: offer.action,
      lands: index === 1,
    }));
  });
  return ends.flatMap((end) => {
    const rivals = ends
      .filter(({ action }) => action !== end.action)
      .map(({ x, y, lands }) => ({ x: x - end.x, y: y - end.y, lands }));
    const apart = rivals.filter(({ x, y }) => Math.hypot(x, y) > 0.01);
    // Where one marble stands and another could land, the press is for the one that stands.
    if (rivals.some((rival) => !apart.includes(rival) && (end.lands || !rival.lands))) return [];
    const outline = Array.from({ length: SIDES }, (_, side) => {
      const way = around(side / SIDES, 1);
      const halfways = apart.map(({ x, y }) => (x * x + y * y) / (2 * (x * way.x + y * way.y)));
      const reach = Math.min(REACH, ...halfways.filter((distance) => distance > 0));
      return { x: end.x + way.x * reach, y: end.y + way.y * reach };
    });
    return svg("polygon", {
      class: "handle",
      points: pointList(outline),
      "data-action": end.action,
    });
  });
}
