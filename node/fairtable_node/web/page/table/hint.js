/** In a game against bots, shows the move that the strongest of them would make. */

import { button, message } from "../dom.js";

/** @import { Board, Drawing, Table } from "../types.js" */

/**
 * @param {Drawing} drawing
 * @param {Board} board
 */
export function hint(drawing, board) {
  /** @type {Table} */
  let table;
  const advice = message("quiet advice", "status");
  const opener = button("Hint", { class: "plain hint" }, async () => {
    const asked = table.step;
    advice.say("Thinking…");
    const reply = await fetch("api/hint").catch(() => null);
    const found = reply?.ok ? await reply.json() : null;
    if (table.step !== asked) return;
    if (found?.step !== asked) return advice.say("No hint came. Try again.");
    board.preview(found.action);
    advice.say(`Hint: ${wordsFor(found.action)}.`);
  });

  /** @param {string} action */
  function wordsFor(action) {
    const onBoard = board.element.querySelector(`[data-action="${CSS.escape(action)}"]`);
    const words = drawing.describe(action, table) ?? drawing.describeOnBoard?.(action, table);
    return words ?? onBoard?.ariaLabel ?? "the move that is marked on the board";
  }

  /** @param {Table} latest */
  function update(latest) {
    if (latest.step !== table?.step) advice.say(null);
    table = latest;
    opener.hidden = !table.hint || table.actions.length < 2;
  }
  return { opener, element: advice.element, update };
}
