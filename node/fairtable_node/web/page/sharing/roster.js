/** The owner's lists: who knocks at the room, who is in it, and which seat each one plays. */

import { asker } from "../api.js";
import { button, html, message, onChange } from "../dom.js";
import { t } from "../language.js";
import { confirmed } from "../participants/confirm.js";
import { answers, matter, once, showMatters } from "../participants/matter.js";
import { named, sentence } from "../words.js";

/** @import { Room, RoomKnock, RoomPerson, RoomPlace } from "../node.js" */
/** @import { Ask, Table } from "../types.js" */

const NAMESAKE = t(
  "{name} is already in the room. If this is the same person on a new phone or address, it takes over their seats and cards.",
);
const REMOVAL = t(
  "Their phone loses the room, and any seat of theirs returns to this computer. They can scan the code and ask again.",
);

export function roomKnocks() {
  const error = message("error", "alert");
  const ask = asker(error.say);
  const list = html("div", { class: "matters", "aria-live": "polite" });
  const element = html("section", { class: "room-knocks", "aria-label": t("At the door") });
  element.append(list, error.element);

  /** @type {(knock: RoomKnock, namesake: string | null) => HTMLElement} */
  function card({ id, name, number, namesake: person }, namesake) {
    const made = matter(
      name === null
        ? [t("A screen asks to show the table")]
        : sentence(t("{name} asks to join"), { name }),
      sentence(t("Their screen shows the number {number}."), { number }),
      ...(namesake === null ? [] : [sentence(NAMESAKE, { name: namesake })]),
    );
    // It stands over the page, under no other heading.
    made.firstElementChild?.setAttribute("aria-level", "2");
    const letIn = once(
      person ? t("Let in as someone new") : t("Let in"),
      { class: !person && "primary", "data-action": "let-in" },
      () => ask("letin", { knock: id }),
    );
    const same = once(t("It is the same person"), { "data-action": "same-person" }, () =>
      ask("letin", { knock: id, person }),
    );
    const refuse = once(t("Turn away"), { "data-action": "turn-away" }, () =>
      ask("remove", { who: id }),
    );
    made.append(answers(...(namesake === null ? [] : [same]), letIn, refuse));
    return made;
  }

  const show = onChange((/** @type {[RoomKnock, string | null][]} */ knocks) => {
    error.say(null);
    element.hidden = !knocks.length;
    showMatters(
      list,
      knocks.map(([knock, name]) => ({
        about: [knock.id, knock.namesake],
        card: card(knock, name),
      })),
    );
  });

  /** @param {Room | null} room */
  function update(room) {
    // Someone whose phone is here cannot be the one who knocks.
    const absent = room?.people.filter(({ present }) => !present) ?? [];
    const nameOf = (/** @type {string | null} */ id) => absent.find((p) => p.id === id)?.name;
    show((room?.knocks ?? []).map((knock) => [knock, nameOf(knock.namesake) ?? null]));
  }
  return { element, update };
}

/** @param {Ask} [ask] Only the owner has one, and can remove people. */
export function roomList(ask) {
  const element = html("ul", { class: "roster", "aria-label": t("In the room") });

  /** @param {RoomPerson} person */
  function row({ id, name, present }) {
    const made = html(
      "li",
      {},
      name === null ? t("Table view") : named(name),
      html("small", { class: !present && "away" }, present ? t("here") : t("away")),
    );
    if (!ask) return made;
    const remove = button(
      t("Remove"),
      { class: "plain", "data-action": "remove-from-room" },
      async () => {
        const who =
          name === null
            ? [t("This screen stops showing the table.")]
            : [named(name), html("br"), REMOVAL];
        if (await confirmed(t("Remove from the room"), ...who)) ask("remove", { who: id });
      },
    );
    made.append(remove);
    return made;
  }

  const update = onChange((/** @type {RoomPerson[]} */ people) => {
    element.hidden = !people.length;
    element.replaceChildren(...people.map(row));
  });
  return { element, update };
}

/** @param {Ask} ask */
export function placeChoices(ask) {
  const element = html("fieldset", { class: "places" });

  /** @type {(at: RoomPlace, place: number, people: Pick<RoomPerson, "id" | "name">[]) => Element} */
  function row({ name, person }, place, people) {
    const options = [{ id: "", name: t("This computer") }, ...people].map((each) =>
      html("option", { value: each.id, selected: each.id === (person ?? "") }, each.name ?? ""),
    );
    const select = html("select", {}, ...options);
    select.addEventListener("change", async () => {
      const chosen = people.find(({ id }) => id === select.value);
      const words = sentence(t("{person} will play the seat of {name}, and see its cards."), {
        person: chosen?.name ?? "",
        name,
      });
      if (!chosen || (await confirmed(t("Hand over the seat"), ...words))) {
        await ask("handover", { place, person: chosen?.id ?? null });
      } else select.value = person ?? "";
    });
    return html("label", {}, named(name), select);
  }

  const show = onChange(
    (
      /** @type {RoomPlace[]} */ places,
      /** @type {Pick<RoomPerson, "id" | "name">[]} */ people,
    ) => {
      element.hidden = !places.length || !people.length;
      const rows = places.map((at, place) => row(at, place, people));
      element.replaceChildren(html("legend", {}, t("Who plays each seat")), ...rows);
    },
  );

  /** @type {(room: Room, table: Table | null) => void} */
  const update = ({ places, people }, table) =>
    show(
      table ? places : [],
      people.flatMap(({ id, name }) => (name === null ? [] : [{ id, name }])),
    );
  return { element, update };
}
