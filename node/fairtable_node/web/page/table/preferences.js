/** What this browser's player likes. Kept in localStorage, so that it holds for every table. */

import { button, html } from "../dom.js";
import { t } from "../language.js";
import { choiceField } from "../screens/fields.js";
import { panel } from "./panel.js";
import { buzz, chime } from "./sound.js";

const CHOICES = {
  sound: [t("Sound"), t("A soft chime when your turn comes.")],
  buzz: [t("Vibrate"), t("When your turn comes, on a phone that allows it.")],
  roll: [
    t("Roll automatically"),
    t("Only dice on the screen. Real dice are always yours to throw."),
  ],
  forced: [
    t("Play forced moves automatically"),
    t("When there is only one move, after a short pause."),
  ],
};

/** @type {Map<string, string>} What the browser refused to store. It lasts as long as the page. */
const unstored = new Map();

/** @param {string} key */
function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`fairtable.${key}`);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string) => void} */
function remember(key, value) {
  try {
    localStorage.setItem(`fairtable.${key}`, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

/** @param {keyof typeof CHOICES} choice */
export function prefers(choice) {
  const stored = recall(choice);
  // A phone's player is looking at the others, and not at the screen.
  const isUsual = document.body.dataset.role === "phone" && ["sound", "buzz"].includes(choice);
  return stored === null ? isUsual : stored === "on";
}

/** Which moves wait a moment before they are sent: "touch", "always" or "never". */
export function undoFor() {
  const stored = recall("undo");
  return stored === "always" || stored === "never" ? stored : "touch";
}

/** @param {() => void} onChoice */
export function preferences(onChoice) {
  const flags = Object.entries(CHOICES).map(([key, [label, help]]) => {
    const choice = /** @type {keyof typeof CHOICES} */ (key);
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      remember(choice, box.checked ? "on" : "off");
      if (choice === "sound" && box.checked) chime();
      if (choice === "buzz" && box.checked) buzz();
      onChoice();
    });
    const words = html("span", {}, label, html("small", {}, help));
    const hidden = choice === "buzz" && !(navigator.maxTouchPoints && "vibrate" in navigator);
    return { choice, box, element: html("label", { class: "flag", hidden }, box, words) };
  });
  const undo = choiceField(
    t("A moment to undo"),
    [
      ["never", t("Never")],
      ["touch", t("By touch")],
      ["always", t("Always")],
    ],
    undoFor(),
    t("A move waits two seconds before it counts. Always is for the mouse and keyboard too."),
  );
  undo.element.addEventListener("change", () => remember("undo", undo.value()));
  const dialog = panel(t("Settings"), undo.element, ...flags.map(({ element }) => element));
  const opener = button(t("Settings"), { class: "plain", "data-action": "settings" }, () => {
    // Another tab may have changed them.
    for (const { choice, box } of flags) box.checked = prefers(choice);
    undo.choose(undoFor());
    dialog.showModal();
  });
  return { opener, dialog };
}
