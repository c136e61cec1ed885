/** A table before play: finding it, waiting for friends, or being turned away. */

import { send } from "../api.js";
import { button, html, message, onChange } from "../dom.js";
import { inviteBox } from "../table/invite.js";
import { rulesLine } from "../table/rules.js";
import { seatRow } from "../table/seats.js";
import { counted } from "../words.js";

/** @import { Screen, Seat, Table } from "../types.js" */

/** @returns {Screen} */
export function lobbyScreen() {
  const heading = html("h2", { "aria-live": "polite" });
  const rules = rulesLine();
  const seats = html("ul", { class: "seats" });
  const notice = message("notice", "status");
  const invite = inviteBox("Send this invite to your friends. They paste it into their Fairtable.");
  const leave = button("Back to the start", { class: "plain", "data-action": "leave" }, async () =>
    notice.say(await send("leave", {})),
  );
  const showHeading = onChange((/** @type {string} */ words) => heading.replaceChildren(words));
  const showSeats = onChange((/** @type {Seat[]} */ taken, /** @type {number} */ free) => {
    const dot = () => html("span", { class: "dot" });
    seats.replaceChildren(
      ...taken.map((seat) => seatRow(seat, dot())),
      ...Array.from({ length: free }, () => html("li", { class: "free" }, dot(), "Free seat")),
    );
  });
  const element = html(
    "section",
    { class: "lobby card stack" },
    html("div", {}, heading, rules.element),
    notice.element,
    seats,
    invite.element,
    leave,
  );
  return {
    element,
    update({ table, games }) {
      if (!table) return;
      const open = table.phase === "lobby";
      const free = table.players - table.seats.length;
      showHeading(headline(table, free));
      rules.update(table, games);
      seats.hidden = !open;
      showSeats(table.seats, free);
      notice.say(table.notice);
      invite.update(open ? table.invite : null);
    },
  };
}

/**
 * @param {Table} table
 * @param {number} free
 */
function headline(table, free) {
  if (table.phase === "joining") return "Looking for the table…";
  if (table.phase !== "lobby") return "This game cannot start";
  return free ? `Waiting for ${counted(free, "more player")}` : "Starting…";
}
