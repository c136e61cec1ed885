/** Marks on the board: the move just made, and the moves on offer. */

import { svg } from "../../dom.js";
import { centred, pointList } from "./layout.js";
import { COLOURS } from "./picture.js";

/** @import { Layout } from "./layout.js" */
/** @import { Move, Offer, Picture } from "./picture.js" */

/**
 * @param {Move} move
 * @param {Picture} picture
 * @param {Layout} layout
 */
export function lastMove(move, picture, layout) {
  const { arm, marbles } = picture.seats[move.seat];
  const route = layout.route(arm, move, Math.max(marbles.indexOf(move.to), 0));
  return svg(
    "g",
    { class: `last ${COLOURS[move.seat]}` },
    svg("polyline", { points: pointList(route) }),
    svg("circle", { ...centred(route[route.length - 1]), r: 0.6 }),
  );
}

/**
 * A ring round the marble, a trail, and a ring where it lands. Either end plays the move, unless
 * another move shares that end.
 * @param {Offer} offer
 * @param {Offer[]} offers
 * @param {Picture} picture
 * @param {Layout} layout
 */
export function offerMark(offer, offers, picture, layout) {
  const { arm, marbles } = picture.seats[offer.seat];
  const route = layout.route(arm, offer, marbles.indexOf(offer.from));

  /** @param {"from" | "to"} end */
  function ring(end) {
    const centre = centred(route[end === "from" ? 0 : route.length - 1]);
    const shared = offers.some((other) => other !== offer && other[end] === offer[end]);
    const handle = svg("circle", { ...centre, r: 0.5, "data-action": offer.action });
    return [svg("circle", { class: end, ...centre, r: 0.5 }), shared ? "" : handle];
  }

  return svg(
    "g",
    { class: `offer ${COLOURS[offer.seat]}${offer.captures === null ? "" : " capture"}` },
    svg("polyline", { points: pointList(route) }),
    ...ring("from"),
    ...ring("to"),
  );
}
