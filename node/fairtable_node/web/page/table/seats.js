/** Who is at the table. */

import { html, onChange } from "../dom.js";
import { seatBadge } from "../pieces.js";
import { named } from "../words.js";

/** @import { Colour, Seat, Table } from "../types.js" */

/**
 * @param {Seat} seat
 * @param {Element} mark
 */
export function seatRow(seat, mark) {
  const row = html("li", {}, mark, named(seat.name));
  if (seat.mine || seat.bot) row.append(html("small", {}, seat.mine ? "you" : "bot"));
  if (!seat.connected) row.append(html("small", { class: "away" }, "not connected"));
  return row;
}

/**
 * @param {Colour[] | null} colours
 * @param {Element[]} holdings
 */
export function seatList(colours, holdings = []) {
  const element = html("ul", { class: "seats", "aria-label": "Players" });
  const show = onChange(
    (/** @type {Pick<Table, "seats" | "turn" | "winners">} */ { seats, turn, winners }) => {
      const rows = seats.map((seat, index) => seatRow(seat, seatBadge(colours, index)));
      for (const [seat, row] of rows.entries()) row.append(holdings[seat] ?? "");
      if (turn) rows[turn.seat].ariaCurrent = "true";
      for (const seat of winners ?? []) {
        rows[seat].append(html("small", { class: "winner" }, "winner"));
      }
      element.replaceChildren(...rows);
    },
  );
  const update = (/** @type {Table} */ { seats, turn, winners }) => show({ seats, turn, winners });
  return { element, update };
}
