/** The names of the people who play on this computer. */

import { button, html, onChange } from "../dom.js";

/**
 * @param {number} most
 * @param {() => void} onCount Called when someone is added or removed.
 */
export function peopleFields(most, onCount) {
  const own = html("input", { autocomplete: "nickname", dir: "auto" });
  /** @type {HTMLInputElement[]} */
  const others = [];
  const count = () => others.length + 1;
  const add = button(
    "Add someone who plays on this computer",
    { class: "plain", "data-action": "add-person" },
    addPerson,
  );
  const ownField = html("label", { class: "field" }, "Your name", own);
  const element = html("div", { class: "people" }, ownField, add);

  function addPerson() {
    const input = html("input", { required: true, autocomplete: "off", dir: "auto" });
    const remove = button("Remove", { class: "plain", "data-action": "remove-person" }, () => {
      others.splice(others.indexOf(input), 1);
      row.remove();
      recount();
      add.focus();
    });
    const field = html("label", { class: "field" }, "Also playing here", input);
    const row = html("div", { class: "person" }, field, remove);
    others.push(input);
    add.before(row);
    recount();
    input.focus();
  }

  function recount() {
    add.hidden = count() >= most;
    onCount();
  }

  /**
   * Null if a name is missing, which the browser then points out.
   * @param {boolean} ownIsNeeded
   */
  function names(ownIsNeeded) {
    own.required = ownIsNeeded;
    const inputs = [own, ...others];
    for (const input of inputs) input.value = input.value.trim();
    if (!inputs.every((input) => input.reportValidity())) return null;
    return { name: own.value, others: others.map((input) => input.value) };
  }

  const suggest = onChange((/** @type {string} */ remembered) => {
    own.value ||= remembered;
  });
  return { element, count, names, suggest };
}
