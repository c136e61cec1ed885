/** Builds elements. A string always becomes a text node, so nobody's words can become markup. */

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Filled
 * @param {Filled} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} onClick
 */
export function button(label, attributes, onClick) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Calls `point` with `name` when the pointer or the focus comes, and with null when it goes.
 * @param {Element} element
 * @param {string | null} name
 * @param {(name: string | null) => void} point
 */
export function onPoint(element, name, point) {
  for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => point(name));
  for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => point(null));
}

/**
 * Wraps `draw` so that it runs only when its data changes. Redrawing for nothing would drop
 * the focus and the selection, and make a screen reader repeat itself.
 * @template {unknown[]} Data
 * @param {(...data: Data) => void} draw
 * @returns {(...data: Data) => void}
 */
export function onChange(draw) {
  let drawn = "";
  return (...data) => {
    const wanted = JSON.stringify(data);
    if (wanted === drawn) return;
    drawn = wanted;
    draw(...data);
  };
}

/**
 * Like `replaceChildren`, but a child that stays is not taken out and put back, which blurs it.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  for (const [at, child] of children.entries()) {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  }
}

/**
 * A line that is announced when its words change, and takes no room without any.
 * @param {string} className
 * @param {"status" | "alert"} role
 */
export function message(className, role) {
  const element = html("p", { class: `message ${className}`, role });
  const say = onChange((/** @type {string | null} */ words) => {
    element.textContent = words;
  });
  return { element, say };
}

/**
 * Plays an animation, unless the player has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(element, frames, timing) {
  for (const running of element.getAnimations()) running.cancel();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) element.animate(frames, timing);
}
