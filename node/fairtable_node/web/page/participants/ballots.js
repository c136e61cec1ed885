/** The open questions: whether to go on without someone, or to take a move back. */

import { html, onChange } from "../dom.js";
import { t, tn } from "../language.js";
import { sentence } from "../words.js";
import { answers, matter, once, showMatters, tally } from "./matter.js";
import { namesOf } from "./members.js";
import { takeBackQuestion } from "./takeback.js";

/** @import { Ballot } from "../node.js" */
/** @import { Ask, Table } from "../types.js" */

/** @type {(table: Table, members: number[]) => HTMLElement[]} */
export function whatIsForfeited({ keepingSecrets }, members) {
  const cost = t("Nobody else can show what they have hidden, so they would forfeit this round.");
  return members.some((member) => keepingSecrets.includes(member)) ? [html("p", {}, cost)] : [];
}

/** @param {Table} table */
export function whatABotDoes({ oldFormat, opensVacatedHands }) {
  if (oldFormat) return t("A bot would play in their place for the rest of the game.");
  const bot = t("A bot would play in their place, and they could ask to come back.");
  const cards = t("Everyone would see their cards, and any that the bot gets.");
  return opensVacatedHands ? `${bot} ${cards}` : bot;
}

/** @param {Ask} ask */
export function ballotList(ask) {
  const element = html("div", { class: "matters", "aria-live": "polite" });
  /** @type {Table} */
  let table;

  /** @param {Ballot} ballot */
  function question({ absent, present, takeBack }) {
    if (takeBack) return takeBackQuestion(takeBack, table);
    if (absent.includes(table.member ?? -1)) {
      return matter(
        [t("The others are voting to go on without you")],
        [t("They can see you are here.")],
      );
    }
    const here = tn(
      "{names} is here now, and could play.",
      "{names} are here now, and could play.",
      present.length,
    );
    const back = html("strong", {}, ...sentence(here, { names: namesOf(table, present) }));
    return matter(
      sentence(t("Go on without {names}?"), { names: namesOf(table, absent) }),
      ...(present.length ? [[back]] : []),
      [whatABotDoes(table)],
    );
  }

  /** @param {Ballot} ballot */
  function card(ballot) {
    const { absent, present, takeBack, agreed, awaited, asked, mayWithdraw, withdrawn } = ballot;
    const made = question(ballot);
    if (asked) made.append(...whatIsForfeited(table, absent));
    // That the one who made the move wants it back goes without saying.
    const mover = takeBack && table.seats[takeBack.seat].member;
    const backers = agreed.filter((member) => member !== mover);
    const state = withdrawn
      ? sentence(t("Withdrawn. Waiting for {names} to hear of that."), {
          names: namesOf(table, awaited),
        })
      : tally(table, backers, awaited);
    if (state.length) made.append(html("p", {}, ...state));

    /** @type {(label: string, yes: boolean) => HTMLElement} */
    function answer(label, yes) {
      const likely = yes === (present.length === 0);
      return once(label, { class: likely && "primary", "data-action": yes ? "yes" : "no" }, () =>
        takeBack
          ? ask("consent", { undo: takeBack.undo, yes })
          : ask("vote", { step: table.step, absent, yes }),
      );
    }
    if (asked) made.append(answers(answer(t("Yes"), true), answer(t("No"), false)));
    if (mayWithdraw) {
      const attributes = { class: present.length > 0 && "primary", "data-action": "withdraw" };
      made.append(answers(once(t("Withdraw"), attributes, () => ask("withdraw", {}))));
    }
    return made;
  }

  const show = onChange((/** @type {Ballot[]} */ ballots) =>
    showMatters(
      element,
      ballots.map((each) => ({ about: [each.absent, each.takeBack?.undo], card: card(each) })),
    ),
  );

  /** @param {Table} latest */
  function update(latest) {
    table = latest;
    show(table.ballots);
  }
  return { element, update };
}
