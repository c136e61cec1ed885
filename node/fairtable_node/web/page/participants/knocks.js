/** Who is knocking, who was turned away, and the key words that both sides compare. */

import { html, onChange } from "../dom.js";
import { t } from "../language.js";
import { sentence } from "../words.js";
import { once, showMatters } from "./matter.js";

/** @import { Barred, Knock } from "../node.js" */
/** @import { Ask } from "../types.js" */

/** @param {string[]} words */
export function keyWords(words) {
  const items = words.map((word) => html("li", {}, word));
  return html("ol", { class: "key-words", "aria-label": t("Key words") }, ...items);
}

/** @param {Ask} ask */
export function knockList(ask) {
  const element = html("div", { class: "matters", "aria-live": "polite" });

  /** @param {Knock} knock */
  function row({ caller, name, words }) {
    const who =
      name === null ? [t("Someone asks to watch")] : sentence(t("{name} is knocking"), { name });
    const answer = (/** @type {boolean} */ admit) => () => ask("admit", { caller, admit });
    return html(
      "section",
      { class: "matter knock" },
      html("h3", {}, ...who),
      html("p", {}, t("Ask whether their screen shows these words.")),
      keyWords(words),
      html(
        "div",
        { class: "answers" },
        once(t("Let in"), { class: "primary", "data-action": "admit" }, answer(true)),
        once(t("Turn away"), { "data-action": "refuse" }, answer(false)),
      ),
    );
  }

  /** @param {Barred} barred */
  function barredRow({ caller, name }) {
    const undo = once(t("Undo"), { class: "plain", "data-action": "unbar" }, () =>
      ask("admit", { caller, admit: true }),
    );
    const words =
      name === null
        ? [t("You turned away a spectator.")]
        : sentence(t("You turned away {name}."), { name });
    return html("p", { class: "barred quiet" }, html("span", {}, ...words), undo);
  }

  const update = onChange((/** @type {Knock[]} */ knocks, /** @type {Barred[]} */ barred) =>
    showMatters(element, [
      ...knocks.map((each) => ({ about: each.caller, card: row(each) })),
      ...barred.map((each) => ({ about: each.caller, card: barredRow(each) })),
    ]),
  );
  return { element, update };
}
