/** The game so far, in words. Lines are only ever added, so a screen reader says each once. */

import { html } from "../dom.js";
import { faceWords } from "../hardware/faces.js";
import { seatBadge } from "../pieces.js";
import { named } from "../words.js";

/** @import { Drawing, Seat, StoryLine, Table } from "../types.js" */

const MOST_LINES = 200;

/** @param {Drawing} drawing */
export function story({ colours, dice }) {
  const lines = html("ol");
  const element = html(
    "div",
    { class: "story", role: "log", "aria-live": "polite", "aria-label": "Story", tabindex: 0 },
    lines,
  );
  let toldUpTo = -1;

  /**
   * @param {StoryLine} line
   * @param {Seat[]} seats
   */
  function row(line, seats) {
    // Splitting on a group leaves the seats at the odd places.
    const words = line.text
      .split(/\{(\d+)\}/)
      .map((part, index) => (index % 2 ? named(seats[Number(part)].name) : part));
    if (dice && line.thrown?.length) {
      words.push(` (Thrown: ${faceWords(line.thrown, dice)}, then shifted by a fair roll.)`);
    }
    const mark = line.seat === null ? "" : seatBadge(colours, line.seat);
    return html("li", {}, html("span", { "aria-hidden": "true" }, mark), html("p", {}, ...words));
  }

  /** @param {Table} table */
  function update(table) {
    const news = table.story.filter((line) => line.step > toldUpTo);
    toldUpTo = news.at(-1)?.step ?? toldUpTo;
    lines.append(...news.map((line) => row(line, table.seats)));
    while (lines.childElementCount > MOST_LINES) lines.firstElementChild?.remove();
  }
  return { element, update };
}
