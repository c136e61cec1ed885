/** How Lotus looks. */

import { mount } from "./board.js";
import { COLOURS } from "./picture.js";
import { describe } from "./words.js";

/** @import { Drawing } from "../../types.js" */

/** @type {Drawing} */
export const drawing = { colours: COLOURS, dice: null, mount, describe };
