/** Gets a log from the node or from a file, and shows it. */

import { button, html, message } from "../dom.js";
import { drawings } from "../games/index.js";
import { reviewView } from "./view.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const picker = html("input", { type: "file", hidden: true });
const status = message("quiet", "status");
const error = message("error", "alert");
const shown = html(
  "div",
  {},
  html(
    "section",
    { class: "card dropzone" },
    html("h2", {}, "Replay a game"),
    html("p", {}, "Drop a log here to watch it again and check that it was played fairly."),
    button("Choose a log", { class: "primary" }, () => picker.click()),
    html("p", { class: "quiet" }, "The file stays on this computer."),
  ),
);
const another = button("Open another log", { hidden: true }, () => picker.click());
document.querySelector("header")?.append(another, picker);
screen.append(html("div", { class: "review-news" }, status.element, error.element), shown);
let latest = 0;

/**
 * @param {string} address
 * @param {File} [file]
 */
async function open(address, file) {
  const request = ++latest;
  error.say(null);
  status.say("Checking the log…");
  const answer = await fetch(address, file && { method: "POST", body: file })
    .then((response) => response.json())
    .catch(() => ({ error: "The log could not be sent. Is Fairtable still running?" }));
  if (request !== latest) return;
  status.say(null);
  shown.hidden = false;
  if (answer.error) return error.say(answer.error);
  document.title = `${answer.title} replay · Fairtable`;
  another.hidden = false;
  const tab = answer.outcome === "invalid" ? "audit" : "replay";
  shown.replaceChildren(reviewView(answer, drawings[answer.game], tab));
}

picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  if (file) open("api/review", file);
  // Or choosing the same file again would be no change.
  picker.value = "";
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const file = event.dataTransfer?.files[0];
  if (file) open("api/review", file);
});

// `fairtable replay` serves this page as its home, with one log to show.
if (new URLSearchParams(location.search).has("table") || location.pathname.endsWith("/")) {
  shown.hidden = true;
  open(`api/review${location.search}`);
}
