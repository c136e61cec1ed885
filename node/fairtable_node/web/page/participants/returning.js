/** Coming back to a game: asking for one's seat, and the question that the others get. */

import { html, onChange } from "../dom.js";
import { t, tn } from "../language.js";
import { paragraph, sentence, worded } from "../words.js";
import { answers, matter, once, saidNo, showMatters, tally } from "./matter.js";
import { nameOf, namesOf } from "./members.js";

/** @import { Return } from "../node.js" */
/** @import { Ask, Table } from "../types.js" */

const HEADINGS = {
  left: t("You have left the game"),
  "voted-out": t("The others went on without you"),
};
const STILL_OPEN = t(
  "The bot’s cards stay face up after a return. Cards that come later are secret again.",
);

/**
 * @param {Ask} ask
 * @param {boolean} isOwner
 */
export function returnList(ask, isOwner) {
  const element = html("div", { class: "matters", "aria-live": "polite" });
  /** @type {Table} */
  let table;

  /** @type {(label: string, asking: boolean) => HTMLElement} */
  const request = (label, asking) =>
    once(label, { class: asking && "primary", "data-action": asking ? "return" : "stop" }, () =>
      ask("return", { asking }),
    );

  /** @type {(heading: string, mayAsk: boolean) => HTMLElement} */
  function out(heading, mayAsk) {
    const made = matter([heading], [t("A bot plays in your place, and you can watch.")]);
    if (!mayAsk) return made;
    if (table.opensVacatedHands) made.append(html("p", {}, STILL_OPEN));
    if (table.oldFormat) made.append(html("p", {}, ...worded(table.oldFormat)));
    else if (isOwner) made.append(answers(request(t("Ask for my seat back"), true)));
    else
      made.append(html("p", {}, t("The computer that shares this table can ask for your seat.")));
    return made;
  }

  /** @param {Return} own */
  function asking({ agreed, refused, awaited }) {
    if (refused.length) {
      const made = matter([t("The bot keeps your seat")], saidNo(namesOf(table, refused)));
      made.append(answers(request(t("Ask again"), true), request(t("Stop asking"), false)));
      return made;
    }
    const state = awaited.length ? tally(table, agreed, awaited) : [t("All said yes. One moment…")];
    const made = matter([t("You have asked for your seat back")], state);
    made.append(answers(request(t("Stop asking"), false)));
    return made;
  }

  /** @param {Return} theirs */
  function question({ member, interruptedRoll, redraws, agreed, refused, awaited }) {
    const own = table.member ?? -1;
    const name = nameOf(table, member);
    /** @type {(label: string, yes: boolean, style?: string) => HTMLElement} */
    const answer = (label, yes, style = "") =>
      once(label, { class: style, "data-action": yes ? "welcome" : "keep-out" }, () =>
        ask("welcome", { member, yes }),
      );
    if (refused.includes(own)) {
      const words = html("span", {}, ...sentence(t("You said no to {name}."), { name }));
      return html("p", { class: "barred quiet" }, words, answer(t("Let them back"), true, "plain"));
    }
    if (refused.length) return null;
    const made = matter(sentence(t("{name} asks to come back"), { name }), [
      t("They would take over from the bot."),
    ]);
    if (table.opensVacatedHands) made.append(html("p", {}, STILL_OPEN));
    if (interruptedRoll) {
      const words = paragraph(
        t(
          "They dropped out during a roll, which was then drawn again. Their computer may have known how it fell.",
        ),
        redraws > 1 &&
          tn("That has happened {count} time.", "That has happened {count} times.", redraws),
      );
      made.append(html("p", {}, ...words));
    }
    const state = tally(table, agreed, awaited);
    if (state.length) made.append(html("p", {}, ...state));
    if (awaited.includes(own)) {
      made.append(answers(answer(t("Let them back"), true, "primary"), answer(t("No"), false)));
    }
    return made;
  }

  /** @type {(departure: Table["departure"], returns: Return[], mayAsk: boolean) => void} */
  const draw = (departure, returns, mayAsk) => {
    const own = returns.find(({ member }) => member === table.member);
    const cards = returns.flatMap((each) => {
      const card = each !== own && question(each);
      return card ? [{ about: each.member, card }] : [];
    });
    const ours = own
      ? asking(own)
      : departure && departure !== "leaving" && out(HEADINGS[departure], mayAsk);
    showMatters(element, ours ? [{ about: table.member, card: ours }, ...cards] : cards);
  };
  const show = onChange(draw);

  /** @param {Table} latest */
  function update(latest) {
    table = latest;
    const { departure, returns, phase, winners, canOnlyWait } = table;
    show(phase === "playing" ? departure : null, returns, !winners && !canOnlyWait);
  }
  return { element, update };
}
