/** The Devices panel: the trays, boards and Bluetooth dice that this node listens to. */

import { asker } from "../api.js";
import { button, html, message, onChange } from "../dom.js";
import { t, tn } from "../language.js";
import { nameOf } from "../participants/members.js";
import { named, sentence } from "../words.js";
import { plainLines } from "./lines.js";
import { portPicker } from "./ports.js";

/** @import { Device, DeviceAnswer, Snapshot } from "../node.js" */
/** @import { Ask } from "../types.js" */

const ABOUT = t(
  "A dice tray, a sensor board or Pixels dice. For a webcam or a phone, choose Camera instead.",
);

export function devicesPanel() {
  const error = message("error", "alert");
  const ask = asker(error.say);
  const picker = portPicker(error.say);
  const list = html("ul", { class: "attached", "aria-label": t("In use") });
  const answered = html("ul", { class: "answered", "aria-label": t("Other players’ devices") });
  /** @type {Map<string, ReturnType<typeof deviceRow>>} */
  const rows = new Map();
  const dialog = html("dialog", { class: "card devices", "aria-label": t("Devices") });
  const close = button(t("Close"), { class: "plain", "data-action": "close" }, () =>
    dialog.close(),
  );
  const opener = button(t("Devices"), { class: "plain", "data-action": "devices" }, () => {
    error.say(null);
    ask("ports", {});
    dialog.showModal();
  });
  const setUp = button(t("Set up the board"), { "data-action": "learn" }, () => {
    ask("setup", { move: "start" });
    dialog.close();
  });
  const wiring = html(
    "div",
    { class: "field" },
    setUp,
    html("small", {}, t("Learns which sensor is under which place, however the board is wired.")),
  );
  dialog.append(
    html(
      "div",
      { class: "stack" },
      html("header", {}, html("h2", {}, t("Devices")), close, html("p", { class: "quiet" }, ABOUT)),
      list,
      answered,
      wiring,
      picker.element,
      error.element,
    ),
  );

  /** @param {DeviceAnswer & {whose: string}} answer */
  function answerRow({ member, device, allowed, whose }) {
    const again = button(t("Ask me again"), { class: "plain", "data-action": "reconsider" }, () =>
      ask("reconsider", { member, device }),
    );
    const words = allowed
      ? t("{name}’s “{device}” always plays for you.")
      : t("{name}’s “{device}” never plays for you.");
    return html("li", {}, html("div", {}, ...sentence(words, { name: whose, device })), again);
  }

  const showAnswers = onChange((/** @type {(DeviceAnswer & {whose: string})[]} */ answers) => {
    answered.hidden = !answers.length;
    answered.replaceChildren(...answers.map(answerRow));
  });

  const show = onChange((/** @type {Device[]} */ devices) => {
    list.hidden = !devices.length;
    for (const [port, row] of rows) {
      if (devices.some((device) => device.port === port)) continue;
      row.element.remove();
      rows.delete(port);
    }
    for (const device of devices) {
      const row = rows.get(device.port) ?? deviceRow(device.port, ask);
      if (!rows.has(device.port)) list.append(row.element);
      rows.set(device.port, row);
      row.update(device);
    }
    const away = devices.filter(({ hello }) => !hello).length;
    // A sketch that has given no throw may be printing them in words that we do not know yet.
    const isUnread = devices.some(
      (each) => each.ignored.length && !each.last && !each.throwLines.length,
    );
    const working = isUnread
      ? t("Devices: lines ignored")
      : tn("Devices: {count} connected", "Devices: {count} connected", devices.length);
    const state = away
      ? tn("Devices: {count} not connected", "Devices: {count} not connected", away)
      : working;
    opener.textContent = devices.length ? state : t("Devices");
    opener.classList.toggle("error", away > 0 || isUnread);
  });

  /** @param {Snapshot} snapshot */
  function update({ devices, deviceAnswers, ports, table }) {
    show(devices);
    showAnswers(
      deviceAnswers.map((each) => ({ ...each, whose: table ? nameOf(table, each.member) : "" })),
    );
    picker.update(
      ports,
      devices.map(({ port }) => port),
    );
    wiring.hidden =
      table?.phase !== "playing" || !devices.some(({ hello }) => hello?.kind === "board");
  }
  return { opener, dialog, update };
}

/**
 * @param {string} port
 * @param {Ask} ask
 */
function deviceRow(port, ask) {
  const title = html("h3");
  const state = html("p");
  const lines = plainLines(port, ask);
  const stop = button(t("Stop using"), { class: "plain" }, () =>
    ask("device", { port, use: false }),
  );

  /** @param {Device} device */
  function update(device) {
    const { hello, problem, last } = device;
    const where =
      hello?.kind === "board" ? t("board on {port}", { port }) : t("tray on {port}", { port });
    title.replaceChildren(...(hello ? [named(hello.name), html("small", {}, " ", where)] : [port]));
    state.className = hello ? "" : problem ? "error" : "quiet";
    const connected = [t("Connected."), reading(last)].join(" ");
    state.textContent = hello ? connected : (problem ?? t("Connecting…"));
    lines.update(device);
  }
  return { element: html("li", {}, title, stop, state, lines.element), update };
}

/** @param {Device["last"]} last */
function reading(last) {
  if (!last) return t("Nothing read yet.");
  if (last.faces?.length === 0) return t("Last reading: no dice.");
  if (last.cocked) return t("Last reading: a cocked die.");
  if (last.faces) return t("Last reading: {faces}.", { faces: last.faces.join(", ") });
  return tn("Last reading: {count} piece.", "Last reading: {count} pieces.", last.pieces ?? 0);
}
