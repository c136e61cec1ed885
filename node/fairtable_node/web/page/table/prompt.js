/** Says what is happening now: whose turn it is, whom the table waits for, or who won. */

import { html, onChange } from "../dom.js";
import { listed } from "../words.js";

/** @import { Drawing, Table } from "../types.js" */

/** @typedef {{before?: string, names?: string[], after?: string, detail?: string}} Prompt */

/** @param {Drawing} drawing */
export function prompt(drawing) {
  const element = html("div", { class: "prompt", role: "status" });
  const show = onChange((/** @type {Prompt} */ { before = "", names = [], after = "", detail }) =>
    element.replaceChildren(
      html("h2", {}, before, ...listed(names), after),
      html("p", { class: "quiet" }, detail ?? ""),
    ),
  );
  return {
    element,
    update: (/** @type {Table} */ table) => show(wording(table, drawing.hint?.(table))),
  };
}

/**
 * @param {Table} table
 * @param {string | null | undefined} hint
 * @returns {Prompt}
 */
function wording(table, hint) {
  const { seats, turn, winners } = table;
  const namesOf = (/** @type {number[]} */ some) => some.map((seat) => seats[seat].name);
  if (table.phase === "halted" || table.phase === "stopped") {
    return { before: "The game has stopped" };
  }
  if (winners) {
    const cheer = winners.some((seat) => seats[seat].mine) ? "Well played! " : "";
    const detail = cheer + (table.final ? "The result is sealed." : "Sealing the result…");
    if (!winners.length) return { before: "Nobody wins", detail };
    return { names: namesOf(winners), after: winners.length === 1 ? " wins" : " win", detail };
  }
  if (table.actions.length) {
    return {
      before: "Your turn",
      detail: hint ?? (turn?.kind === "roll" ? "Roll." : "Choose a move."),
    };
  }
  const away = table.waiting.filter((seat) => !seats[seat].connected);
  if (away.length) {
    const detail = "Not connected. Play goes on when they are back.";
    return { before: "Waiting for ", names: namesOf(away), detail };
  }
  if (!turn) return { before: "One moment…", detail: hint ?? "" };
  if (seats[turn.seat].mine) return { before: "Your turn" };
  const detail = table.watching ? "You are watching." : "";
  return { names: namesOf([turn.seat]), after: ` to ${turn.kind}`, detail };
}
