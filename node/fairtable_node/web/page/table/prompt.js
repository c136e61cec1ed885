/** Says what is happening now: whose turn it is, whom the table waits for, or who won. */

import { html, onChange } from "../dom.js";
import { listed } from "../words.js";

/** @import { Table } from "../types.js" */

/** @typedef {{before?: string, names?: string[], after?: string, detail?: string}} Prompt */

export function prompt() {
  const element = html("div", { class: "prompt", role: "status" });
  const show = onChange((/** @type {Prompt} */ { before = "", names = [], after = "", detail }) =>
    element.replaceChildren(
      html("h2", {}, before, ...listed(names), after),
      html("p", { class: "quiet" }, detail ?? ""),
    ),
  );
  return { element, update: (/** @type {Table} */ table) => show(wording(table)) };
}

/**
 * @param {Table} table
 * @returns {Prompt}
 */
function wording(table) {
  const { seats, turn, winners } = table;
  const namesOf = (/** @type {number[]} */ some) => some.map((seat) => seats[seat].name);
  if (table.phase === "halted" || table.phase === "stopped") {
    return { before: "The game has stopped" };
  }
  if (winners) {
    const cheer = winners.some((seat) => seats[seat].mine) ? "Well played! " : "";
    const detail = cheer + (table.final ? "The result is sealed." : "Sealing the result…");
    return { names: namesOf(winners), after: winners.length === 1 ? " wins" : " win", detail };
  }
  if (table.actions.length) {
    return { before: "Your turn", detail: turn?.kind === "roll" ? "Roll." : "Choose a move." };
  }
  const away = table.waiting.filter((seat) => !seats[seat].connected);
  if (away.length) {
    const detail = "Not connected. Play goes on when they are back.";
    return { before: "Waiting for ", names: namesOf(away), detail };
  }
  if (!turn || seats[turn.seat].mine) return { before: turn ? "Your turn" : "One moment…" };
  const detail = table.watching ? "You are watching." : "";
  return { names: namesOf([turn.seat]), after: ` to ${turn.kind}`, detail };
}
