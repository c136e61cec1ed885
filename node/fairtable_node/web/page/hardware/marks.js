/** Rings on a game's drawing, round the places where the real board needs a hand. */

import { svg } from "../dom.js";

/** @import { PlaceMark } from "./types.js" */

/**
 * @param {(place: string) => {x: number, y: number, radius: number} | undefined} locate Undefined
 *   for a place of the real board that this game does not use.
 */
export function placeMarks(locate) {
  const element = svg("g", { "aria-hidden": "true" });

  /** @param {PlaceMark} mark */
  function ring({ place, add }) {
    const at = locate(place);
    if (!at) return "";
    return svg(
      "g",
      {
        class: `mend ${add < 0 ? "take" : "put"}`,
        "data-mend": place,
        transform: `translate(${at.x} ${at.y}) scale(${at.radius / 10})`,
      },
      svg("circle", { class: "edge", r: 10 }),
      svg("circle", { class: "ring", r: 10 }),
      svg("circle", { class: "tag", cx: 9, cy: -9, r: 6.5 }),
      svg("text", { x: 9, y: -9 }, add < 0 ? `−${-add}` : `+${add}`),
    );
  }

  const mark = (/** @type {PlaceMark[]} */ marks) => element.replaceChildren(...marks.map(ring));
  return { element, mark };
}
