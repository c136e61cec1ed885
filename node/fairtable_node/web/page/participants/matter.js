/** A card that puts something to the player: a question, or a wait. */

import { button, html, setChildren } from "../dom.js";
import { t, tn } from "../language.js";
import { sentence } from "../words.js";
import { namesOf } from "./members.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Table } from "../types.js" */

/**
 * @param {Child[]} heading
 * @param {Child[][]} paragraphs
 */
export function matter(heading, ...paragraphs) {
  const body = paragraphs.map((words) => html("p", {}, ...words));
  return html("section", { class: "matter" }, html("h3", {}, ...heading), ...body);
}

/**
 * Redraws a list of cards, and leaves in place each part that has not changed. Others answer or
 * knock at the same moment as our player, and a new button would lose the press and the focus.
 * @param {Element} list
 * @param {{about: unknown, card: HTMLElement}[]} cards `about` holds all that a card's buttons send,
 *   since an old button may stay in place of a new one that looks the same.
 */
export function showMatters(list, cards) {
  const spare = new Set(list.children);
  const shown = cards.map(({ about, card }) => {
    const key = JSON.stringify([card.className, about]);
    card.dataset.key = key;
    // Alone, a changed line would be read out without the question that it belongs to.
    card.setAttribute("aria-atomic", "true");
    const old = [...spare].find((each) => each.getAttribute("data-key") === key);
    if (!old) return card;
    spare.delete(old);
    const had = [...old.children];
    const parts = [...card.children].map((part) => had.find((e) => e.isEqualNode(part)) ?? part);
    setChildren(old, parts);
    return old;
  });
  setChildren(list, shown);
}

/** @param {Element[]} buttons */
export function answers(...buttons) {
  return html("div", { class: "answers" }, ...buttons);
}

/**
 * A button that acts once however it is pressed. The node may answer between the halves of a
 * double click, and the second would then land on whatever has taken the button's place.
 * @param {string} label
 * @param {Attributes} attributes
 * @param {() => Promise<void>} deed
 */
export function once(label, attributes, deed) {
  let busy = false;
  return button(label, attributes, async ({ detail }) => {
    if (busy || detail > 1) return;
    busy = true;
    await deed();
    busy = false;
  });
}

/**
 * Who has said yes, and who else has yet to answer.
 * @param {Table} table
 * @param {number[]} agreed
 * @param {number[]} awaited
 * @returns {Child[]}
 */
export function tally(table, agreed, awaited) {
  const others = awaited.filter((member) => member !== table.member);
  const yes = tn("{names} said yes.", "{names} said yes.", agreed.length);
  return [
    ...(agreed.length ? [...sentence(yes, { names: namesOf(table, agreed) }), " "] : []),
    ...(others.length ? awaitingAnswer(namesOf(table, others)) : []),
  ];
}

/** @param {string[]} names */
export function saidNo(names) {
  return sentence(tn("{names} said no.", "{names} said no.", names.length), { names });
}

/** @param {string[]} names */
export function awaitingAnswer(names) {
  return sentence(t("Waiting for {names} to answer."), { names });
}
