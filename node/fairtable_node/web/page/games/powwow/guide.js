/** Pow Wow in five pictures. */

import { html } from "../../dom.js";
import { closeUp, stepList } from "../steps.js";
import { teepee } from "./teepee.js";
import { card, colourDie } from "./things.js";
import { track } from "./track.js";

/** @import { Layout } from "./picture.js" */

/** @type {Layout} */
const BOARD = {
  track: 40,
  stone_spaces: [4],
  moccasin_spaces: [6],
  segments: [0, 1, 2, 3, 4].map((segment) =>
    [0, 1, 2, 3, 4].map((row) => ({ steps: ((segment + 2 * row) % 5) + 1, dark: row === segment })),
  ),
};

export function guide() {
  return stepList([
    [
      spread(card("red"), card("blue"), card(null)),
      "Keep your cards secret",
      "Nobody owns a runner. Your two cards say which ones you want to win.",
    ],
    [
      spread(colourDie("green"), colourDie("red"), colourDie("yellow")),
      "Take a die",
      "Each round the leader rolls, and everyone takes one die. You will move that runner.",
    ],
    [
      tent(),
      "Push a marker",
      "Push one down to its next number, and the runner goes that far. " +
        "On a dark number you may send it back instead.",
    ],
    [
      stretch([140, 148, 135], { red: 3, green: 5 }),
      "Stones and moccasins",
      "Land on a stone to earn one, which pays for rolling your die again. " +
        "Land on moccasins and you swap a card, unseen, with another hand.",
    ],
    [
      stretch([-70, 172, 140], { red: 40, yellow: 38 }),
      "Hold the winner’s card",
      "When a runner crosses the line, the cards are turned up. Whoever holds its card wins.",
    ],
  ]);
}

/** @param {Element[]} things */
function spread(...things) {
  return html("div", { class: "powwow spread" }, ...things);
}

function tent() {
  const drawn = teepee(BOARD);
  drawn.update([1, 0, 3, 2, 0], []);
  return closeUp("powwow", [0, -52, 300], drawn.element);
}

/**
 * @param {[number, number, number]} view
 * @param {Record<string, number>} seen The other runners stand out of sight.
 */
function stretch(view, seen) {
  const course = track(BOARD);
  const runners = { red: 20, orange: 20, yellow: 20, green: 20, blue: 20, purple: 20, ...seen };
  course.update({ runners, last: null }, []);
  return closeUp("powwow", view, course.element);
}
