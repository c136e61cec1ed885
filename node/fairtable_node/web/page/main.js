/** Shows the screen that the node's latest snapshot calls for. */

import { follow } from "./api.js";
import { onChange } from "./dom.js";
import { devicesPanel } from "./hardware/devices.js";
import { lobbyScreen } from "./screens/lobby.js";
import { startScreen } from "./screens/start.js";
import { tableScreen } from "./screens/table.js";

/** @import { Screen, Snapshot, Table } from "./types.js" */

const LOST = "Fairtable is not answering. If it was closed, start it again. Reconnecting…";
const SCREENS = { start: startScreen, lobby: lobbyScreen, table: tableScreen };

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));
const devices = devicesPanel();
document.querySelector(".masthead")?.append(devices.opener);
main.after(devices.dialog);

/** @type {{key: string, screen: Screen} | undefined} */
let shown;

const showConnected = onChange((/** @type {boolean} */ connected) => {
  connection.textContent = connected ? "" : LOST;
  main.classList.toggle("offline", !connected);
});

/** @param {Snapshot} snapshot */
function show(snapshot) {
  const { table } = snapshot;
  const kind = !table ? "start" : table.picture ? "table" : "lobby";
  // A stopped table may show a step that was never saved, so resuming it starts afresh.
  const key = `${kind} ${table?.id} ${table?.phase === "stopped"}`;
  if (shown?.key !== key) {
    shown = { key, screen: SCREENS[kind](snapshot) };
    main.replaceChildren(shown.screen.element);
    scrollTo(0, 0);
  }
  shown.screen.update(snapshot);
  devices.update(snapshot);
  showConnected(true);
  document.title = [table && summons(table), "Fairtable"].filter(Boolean).join(" · ");
}

/**
 * What a player who is looking at another tab is wanted for.
 * @param {Table} table
 */
function summons({ knocks, ballots, actions }) {
  if (knocks.length) return "Someone is knocking";
  if (ballots.some(({ asked }) => asked)) return "Your vote";
  return actions.length ? "Your turn" : null;
}

follow(show, () => showConnected(false));
