/** The drawing of each game, by the game's id. A game's styles are in its folder's style.css. */

/** @import { Drawing } from "../types.js" */

/** @type {Record<string, Drawing>} */
export const drawings = {
  wahoo: await load("wahoo"),
  powwow: await load("powwow"),
  lotus: await load("lotus"),
};

/** @param {string} id */
async function load(id) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = `games/${id}/style.css`;
  document.head.append(link);
  return (await import(`./${id}/drawing.js`)).drawing;
}
