/** Wahoo in five pictures. */

import { closeUp, stepList } from "../steps.js";
import { layOut } from "./layout.js";
import { marbles } from "./marbles.js";
import { offerMark } from "./marks.js";
import { surface } from "./surface.js";

/** @import { Picture } from "./picture.js" */

export function guide() {
  return stepList([
    [
      scene([-3.9, 5.3, 7], "base", "0"),
      "Come out on a 1 or a 6",
      "Your four marbles wait in your base. Roll a 1 or a 6 to put one on your start hole.",
    ],
    [
      scene([-3.6, 3.9, 7.6], "2", "8"),
      "Race clockwise",
      "Move one marble by the whole roll, jumping any on the track. After a 6 you roll again.",
    ],
    [
      scene([-3.6, 3.9, 7.6], "3", "7", true),
      "Send them back",
      "Land on an opponent and that marble returns to its base. You cannot land on your own.",
    ],
    [
      scene([-0.8, 1.95, 7.4], "3", "c"),
      "Take the shortcut",
      "If your table allows it, an exact roll takes you from your first corner into the centre. " +
        "A 1 or a 6 takes you out on the far side.",
    ],
    [
      scene([0, 5, 7], "52", "h2"),
      "Fill your home to win",
      "After one lap, turn into your home. You may not overshoot, or jump a marble that is in it.",
    ],
  ]);
}

/**
 * @param {[number, number, number]} view
 * @param {string} from
 * @param {string} to
 */
function scene(view, from, to, capturing = false) {
  const [arms, perArm] = [4, 14];
  const move = { action: "", seat: 0, from, to, captures: capturing ? 1 : null };
  const others = to === "h2" ? ["h4", "h3"] : ["base", "base"];
  const seats = [
    { arm: 0, marbles: [from, "base", ...others] },
    { arm: 2, marbles: capturing ? [`${Number(to) + 2 * perArm}`] : [] },
  ];
  const still = { die: null, dieSeat: null, moves: [], last: null };
  /** @type {Picture} */
  const picture = { arms, perArm, shortcut: true, seats, ...still };
  const layout = layOut(picture, 0);
  const pieces = marbles(picture, layout);
  pieces.update(picture);
  const mark = offerMark(move, picture, layout);
  return closeUp("wahoo", view, surface(picture, layout).element, pieces.element, mark);
}
