/** The tables that this computer remembers. */

import { send } from "../api.js";
import { button, html, message, onChange } from "../dom.js";
import { listed } from "../words.js";

/** @import { GameInfo, StoredTable } from "../types.js" */

const STATUS = {
  lobby: "Not started",
  playing: "Adjourned",
  over: "Won by ",
  claimed: "Ended with a claim",
  halted: "Halted",
};
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {GameInfo[]} games */
export function storedTables(games) {
  const list = html("ul", { class: "stored" });
  const error = message("error", "alert");
  const heading = html("h2", {}, "Your tables");
  const element = html("section", { class: "card stack" }, heading, error.element, list);

  /** @param {StoredTable} table */
  function row(table) {
    const title = games.find((game) => game.id === table.game)?.title ?? "An invitation";
    const winners = listed((table.winners ?? []).map((seat) => table.names[seat]));
    if (table.status === "over" && !winners.length) winners.push("nobody");
    const when = WHEN.format(table.updated * 1000);
    const ended = table.status !== "lobby" && table.status !== "playing";
    return html(
      "li",
      {},
      html(
        "div",
        {},
        html("strong", {}, title),
        table.names.length ? " · " : "",
        ...listed(table.names),
        html("small", {}, STATUS[table.status], ...winners, ` · ${when}`),
      ),
      button(ended ? "View" : "Resume", { "data-action": "resume" }, async () =>
        error.say(await send("resume", { table: table.id })),
      ),
    );
  }

  const update = onChange((/** @type {StoredTable[]} */ tables) => {
    element.hidden = tables.length === 0;
    list.replaceChildren(...tables.map(row));
  });
  return { element, update };
}
