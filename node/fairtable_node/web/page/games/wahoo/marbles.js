/** The marbles. Each is drawn once, and slides when its place changes. */

import { animate, svg } from "../../dom.js";
import { symbol } from "../../pieces.js";
import { COLOURS } from "./picture.js";

/** @import { Layout } from "./layout.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Colour } from "../../types.js" */

const RADIUS = 0.43;

/**
 * @param {Picture} first
 * @param {Layout} layout
 */
export function marbles(first, layout) {
  const all = first.seats.flatMap(({ arm, marbles: places }, seat) =>
    places.map((place, index) => ({ seat, arm, index, place, element: marble(COLOURS[seat]) })),
  );

  /** @param {Picture} picture */
  function update(picture) {
    for (const each of all) {
      const { seat, arm, index, element, place: from } = each;
      const to = picture.seats[seat].marbles[index];
      const { x, y } = layout.at(arm, to, index);
      element.setAttribute("transform", `translate(${x} ${y})`);
      element.dataset.place = to;
      each.place = to;
      if (from === to) continue;
      const route = layout.route(arm, { from, to }, index);
      const frames = route.map((point) => ({ transform: `translate(${point.x}px, ${point.y}px)` }));
      animate(element, frames, {
        duration: Math.min(180 + 55 * route.length, 600),
        // A captured marble stays until its captor is nearly there.
        delay: to === "base" ? 350 : 0,
        fill: "backwards",
        easing: "ease-in-out",
      });
    }
  }
  return { element: svg("g", {}, ...all.map((each) => each.element)), update };
}

/** @param {Colour} colour */
function marble(colour) {
  return svg(
    "g",
    { class: `marble ${colour}` },
    svg("circle", { class: "shadow", cx: 0.04, cy: 0.08, r: RADIUS }),
    svg("circle", { class: "glass", r: RADIUS }),
    svg("circle", { r: RADIUS, fill: "url(#wahoo-gloss)" }),
    symbol(colour, RADIUS / 2),
  );
}
