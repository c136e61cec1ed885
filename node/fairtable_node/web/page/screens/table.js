/** A table in play: the game's own board, and beside it what all games have in common. */

import { asker, send } from "../api.js";
import { absenceList } from "../company/absence.js";
import { chat } from "../company/chat.js";
import { exits } from "../company/exits.js";
import { knockList } from "../company/knocks.js";
import { button, html, message } from "../dom.js";
import { drawings } from "../games/index.js";
import { guidance } from "../hardware/guidance.js";
import { offerList } from "../hardware/offers.js";
import { throwPad } from "../hardware/pad.js";
import { controls } from "../table/controls.js";
import { inviteBox } from "../table/invite.js";
import { prompt } from "../table/prompt.js";
import { rulesLine } from "../table/rules.js";
import { seatList } from "../table/seats.js";
import { story } from "../table/story.js";

/** @import { Screen, Snapshot, Table } from "../types.js" */

/**
 * @param {Snapshot} first
 * @returns {Screen}
 */
export function tableScreen(first) {
  let table = /** @type {Table} */ (first.table);
  // A click withdraws the actions until the node has dealt with it, so none is sent twice.
  let sent = false;
  let awaitingReply = false;

  const drawing = drawings[table.game ?? ""];
  const board = drawing.mount(table, act);
  const status = prompt(drawing);
  const buttons = controls(drawing, act, board.preview);
  const seats = seatList(drawing.colours, board.holdings);
  const tale = story(drawing);
  const rules = rulesLine();
  const notice = message("notice", "status");
  const error = message("error", "alert");
  const invite = inviteBox("Whoever pastes this invite can watch the game.");
  const spectators = html("details", {}, html("summary", {}, "Invite a spectator"), invite.element);
  const ask = asker(error.say);
  const pad = drawing.dice && throwPad(drawing.dice, act);
  const remark = message("notice remark", "status");
  const offers = offerList(drawing, ask, act, board.preview);
  const guide = guidance(board, ask);
  const knocks = knockList(ask);
  const absence = absenceList(ask);
  const talk = chat();
  const ways = exits(ask);
  const retry = button("Resume the game", { class: "primary" }, () =>
    ask("resume", { table: table.id }),
  );
  const download = html(
    "a",
    { href: "api/export", download: true, "data-action": "export" },
    "Download the log",
  );

  /** @param {string} action */
  async function act(action) {
    if (sent) return;
    sent = true;
    awaitingReply = true;
    draw();
    const refusal = await send("act", { step: table.step, action });
    awaitingReply = false;
    error.say(refusal);
    if (refusal) {
      sent = false;
      draw();
    }
  }

  function draw() {
    const offered = sent ? { ...table, actions: [] } : table;
    // The focus follows the play only for someone who is playing by keyboard.
    const byKeyboard = element.querySelector(":is(.board, .turn) :focus-visible");
    board.update(offered);
    buttons.update(offered);
    pad?.update(offered);
    offers.update(offered);
    if (byKeyboard && !element.querySelector(".board :focus, .turn [data-action]:focus")) {
      const next = element.querySelector(".board button:enabled, .turn [data-action]");
      /** @type {HTMLElement} */ (next ?? buttons.element).focus({ preventScroll: true });
    }
  }

  const element = html(
    "div",
    { class: "table" },
    html("div", { class: "board" }, board.element),
    html(
      "div",
      { class: "side" },
      html(
        "section",
        { class: "card turn", "aria-label": "This turn" },
        html("div", { class: "now" }, board.tray, status.element),
        pad?.element ?? "",
        buttons.element,
        remark.element,
        notice.element,
        retry,
        error.element,
      ),
      offers.element,
      guide.element,
      absence.element,
      knocks.element,
      html(
        "section",
        { class: "card company" },
        seats.element,
        board.aside ?? "",
        tale.element,
        talk.element,
      ),
      html("footer", {}, rules.element, spectators, html("div", {}, download, ...ways.elements)),
    ),
  );
  return {
    element,
    update(snapshot) {
      if (!snapshot.table) return;
      const movedOn = snapshot.table.step !== table.step;
      if (movedOn) error.say(null);
      if (movedOn || !awaitingReply) sent = false;
      table = snapshot.table;
      element.dataset.phase = table.phase;
      element.dataset.step = `${table.step}`;
      draw();
      status.update(table);
      seats.update(table);
      tale.update(table);
      rules.update(table, snapshot.games);
      notice.say(table.notice);
      remark.say(table.tabletop?.remark ?? null);
      guide.update(table);
      retry.hidden = table.phase !== "stopped";
      knocks.update(table.knocks);
      absence.update(table);
      talk.update(table);
      ways.update(table);
      spectators.hidden = !table.invite;
      invite.update(table.invite);
    },
  };
}
