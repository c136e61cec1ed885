/** Form controls. */

import { html } from "../dom.js";

/**
 * A row of choices, one of which is always taken.
 * @param {string} label
 * @param {[value: string, words: string][]} choices
 * @param {string} chosen
 * @param {string} help
 */
export function choiceField(label, choices, chosen, help = "") {
  const inputs = choices.map(([value]) =>
    html("input", { type: "radio", name: label, value, checked: value === chosen }),
  );
  const labels = choices.map(([, words], index) =>
    html("label", {}, inputs[index], html("span", {}, words)),
  );
  const element = html(
    "fieldset",
    {},
    html("legend", {}, label),
    html("div", { class: "choices" }, ...labels),
    html("small", {}, help),
  );
  return { element, value: () => inputs.find((input) => input.checked)?.value ?? chosen };
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {string} help
 */
export function flagField(label, checked, help = "") {
  const input = html("input", { type: "checkbox", checked });
  const words = html("span", {}, label, html("small", {}, help));
  return { element: html("label", { class: "flag" }, input, words), value: () => input.checked };
}

/**
 * Runs `submit` in place of the browser's own submission, one at a time.
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} submit
 */
export function onSubmit(form, submit) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await submit();
    form.ariaBusy = null;
  });
}
