// Building and updating the page. Text is only ever set as text, so a name can never become markup.

import { TEXT_BOXES } from "./taps.js";

/** @typedef {Record<string, any>} Props */
/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

const SVG_TAGS = new Set(["svg", "g", "path", "line", "polyline", "circle", "rect", "text"]);
/** @type {Record<string, string>} */
const STARTS = { defaultValue: "value", defaultChecked: "checked" };

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();

/**
 * An element. `on…` props are handlers, `style` is an object of CSS properties, `key` names it among its
 * siblings for `patch`, and the rest are attributes. A control is set back to its `value` or `checked` at every patch;
 * with `defaultValue` or `defaultChecked` it keeps what the user gave it, until that prop changes.
 * @param {string} tag
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function h(tag, props, ...children) {
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag)
  );
  element.append(...nodes(children));
  setProps(element, props ?? {});
  return element;
}

/**
 * Make `parent` hold `children`, keeping the elements that are already there, and with them the focus, the
 * scroll and anything half typed. Handlers should use `event.currentTarget`, since what `h` gave may be dropped.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const wanted = nodes(children).map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old && old !== fresh) update(old, fresh);
    return old ?? fresh;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next || (node.parentNode === parent && node.contains(document.activeElement))) {
      next = node.nextSibling; // moving the focused element would blur it, so the others move around it
    } else {
      parent.insertBefore(node, next);
    }
  }
}

/** @type {Set<() => void>} */
const due = new Set();

/**
 * Call `render` once before the next paint, however often the returned function is called.
 * @param {() => void} render
 * @returns {() => void}
 */
export function coalesced(render) {
  return () => withNextDrawing(render);
}

/** Call `work` with the next drawing, after whatever was asked for before it. @param {() => void} work */
export function withNextDrawing(work) {
  if (due.has(work)) return;
  due.add(work);
  requestAnimationFrame(() => flush(work));
}

/** @param {() => void} work */
function flush(work) {
  if (due.delete(work)) work();
}

// What the user does is drawn at once. On a slow device the next edit can come before the next frame, and would meet
// handlers and links that were made from the old values. Each kind of control has its own last event.
for (const [type, controls] of [
  ["input", TEXT_BOXES],
  ["change", "select, [type=checkbox], [type=radio]"],
  ["click", "button[type=button], button[type=button] *"],
]) {
  addEventListener(type, ({ target }) => {
    if (target instanceof Element && target.matches(controls)) [...due].forEach(flush);
  });
}

/** @param {Child[]} children @returns {Node[]} */
function nodes(children) {
  return /** @type {Leaf[]} */ (children.flat(3))
    .filter((child) => child !== null && child !== undefined && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** @param {Node} node */
function identity(node) {
  const props = propsOf.get(node);
  return `${node.nodeName} ${props?.key ?? props?.id ?? props?.name ?? ""}`;
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (old instanceof Element) {
    if (!old.localName.includes("-")) patch(old, [...fresh.childNodes]); // a custom element draws its own inside
    setProps(/** @type {HTMLElement} */ (old), propsOf.get(fresh) ?? {});
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
}

/** @param {HTMLElement} element @param {Props} props */
function setProps(element, props) {
  const before = propsOf.get(element) ?? {};
  propsOf.set(element, props);
  for (const name of new Set([...Object.keys(before), ...Object.keys(props)])) {
    const value = props[name];
    if (name === "value" || name === "checked") show(element, name, value);
    if (["key", "value", "checked"].includes(name) || value === before[name]) continue;
    if (name.startsWith("on")) {
      Reflect.set(element, name, value ?? null);
    } else if (name === "style") {
      for (const property of Object.keys({ ...before.style, ...value })) {
        element.style.setProperty(property, value?.[property] ?? null);
      }
    } else if (name in STARTS) {
      Reflect.set(element, STARTS[name], value ?? "");
    } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
}

/** Text is left alone while it is being typed. @param {HTMLElement} element @param {"value" | "checked"} name @param {unknown} value */
function show(element, name, value) {
  const wanted = name === "checked" ? Boolean(value) : String(value ?? "");
  const typing = name === "value" && element === document.activeElement;
  if (value !== undefined && !typing && Reflect.get(element, name) !== wanted) Reflect.set(element, name, wanted);
}

// It waits for the patch that the last key has asked for.
document.addEventListener("focusout", ({ target }) => {
  if (target instanceof HTMLElement) withNextDrawing(() => show(target, "value", propsOf.get(target)?.value));
});
