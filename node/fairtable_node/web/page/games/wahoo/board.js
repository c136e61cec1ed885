/** Puts the board together, keeps it up to date, and reports clicks on it. */

import { animate, html, onChange, svg } from "../../dom.js";
import { placeMarks } from "../../hardware/marks.js";
import { badge, die } from "../../pieces.js";
import { layOut } from "./layout.js";
import { marbles } from "./marbles.js";
import { lastMove, offerMark } from "./marks.js";
import { COLOURS } from "./picture.js";
import { surface } from "./surface.js";

/** @import { Offer, Picture } from "./picture.js" */
/** @import { Board, Table } from "../../types.js" */

/**
 * @param {Table<Picture>} first
 * @param {(action: string) => void} act
 * @returns {Board}
 */
export function mount(first, act) {
  const viewer = Math.max(
    first.seats.findIndex((seat) => seat.mine),
    0,
  );
  const layout = layOut(first.picture, first.picture.seats[viewer].arm);
  const wood = surface(first.picture, layout);
  const pieces = marbles(first.picture, layout);
  const trail = svg("g");
  const offered = svg("g");
  const mending = placeMarks(layout.sensed);
  const { radius } = layout;
  const drawn = svg(
    "svg",
    {
      viewBox: `${-radius} ${-radius} ${2 * radius} ${2 * radius}`,
      role: "img",
      "aria-label": "The Wahoo board",
    },
    wood.element,
    trail,
    pieces.element,
    offered,
    mending.element,
  );
  const tray = dieTray();
  /** @type {Map<string, SVGElement>} */
  let marks = new Map();

  offered.addEventListener("click", ({ target }) => {
    const { action } = /** @type {SVGElement} */ (target).dataset;
    if (action) act(action);
  });

  const show = onChange((/** @type {Picture} */ picture, /** @type {Offer[]} */ offers) => {
    pieces.update(picture);
    trail.replaceChildren(picture.last ? lastMove(picture.last, picture, layout) : "");
    marks = new Map(offers.map((each) => [each.action, offerMark(each, offers, picture, layout)]));
    offered.replaceChildren(...marks.values());
  });

  return {
    element: html("div", { class: layout.round ? "wahoo round" : "wahoo" }, drawn),
    tray: tray.element,
    /** @param {Table<Picture>} table */
    update({ picture, actions, turn, story }) {
      const offers = picture.moves.filter((move) => actions.includes(move.action));
      show(picture, offers);
      wood.showTurn(turn?.seat);
      const lastRoll = story.findLast((line) => line.action.startsWith("roll"));
      tray.update(picture.die, picture.dieSeat, lastRoll?.step);
    },
    mark: mending.mark,
    preview(action) {
      for (const [each, mark] of marks) mark.classList.toggle("previewed", each === action);
    },
  };
}

function dieTray() {
  const element = html("div", { class: "wahoo-tray" });
  /**
   * The step is passed so that the die tumbles also when the same face comes up again.
   * @type {(face: number | null, seat: number | null, step: number | undefined) => void}
   */
  const draw = (face, seat) => {
    const rolled = die(face);
    element.replaceChildren(rolled, seat === null ? "" : badge(COLOURS[seat]));
    const tumble = [{ transform: "rotate(-150deg) scale(0.6)" }, { transform: "none" }];
    if (face) animate(rolled, tumble, { duration: 280, easing: "ease-out" });
  };
  return { element, update: onChange(draw) };
}
