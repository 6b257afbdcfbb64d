// Screens are described with `h`, and `patch` changes only what differs, so that focus, scrolling
// and transitions survive. Strings become text nodes: nothing here can turn a name into markup.

/**
 * @typedef {Record<string, unknown>} Props attributes, `on…` handlers, a `key`, and CSS `vars`
 * @typedef {{tag: string, props: Props, children: Child[]}} Tag
 * @typedef {Tag | string | number | boolean | null | undefined | Children} Child
 * @typedef {{[index: number]: Child, length: number}} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const LIVE = ["value", "checked"]; // the player changes these too

/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag with its classes, such as "button.big"
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].flat().filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children };
}

/** @param {string} name */
export function icon(name) {
  return h("svg.icon", { "aria-hidden": "true" }, h("use", { href: `#icon-${name}` }));
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement | null} */ (document.querySelector(selector));
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const wanted = new Map(keyed(children, ""));
  /** @type {Map<string, Node>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    update(node, key, child);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Child[]} children
 * @param {string} path
 * @returns {[string, Tag | string][]}
 */
function keyed(children, path) {
  return children.flatMap((child, index) => {
    const place = `${path}/${index}`;
    if (Array.isArray(child)) return keyed(child, place);
    if (typeof child === "string" || typeof child === "number") return [[place, `${child}`]];
    if (!child || child === true || !("tag" in child)) return [];
    return [[`${child.props.key ?? place} ${child.tag} ${firstClass(child)}`, child]];
  });
}

/** @param {Tag} child */
function firstClass(child) {
  return `${child.props.class}`.split(" ")[0];
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const drawing = child.tag === "svg" || parent instanceof SVGElement;
  return drawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {Node} node
 * @param {string} key
 * @param {Tag | string} child
 */
function update(node, key, child) {
  const before = drawn.get(node)?.props ?? {};
  drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  patch(element, child.children);
  for (const name of Object.keys({ ...before, ...child.props })) {
    const value = child.props[name];
    if (value !== before[name] || LIVE.includes(name)) set(element, name, value);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (name === "key") return;
  if (name === "vars") {
    for (const [variable, amount] of Object.entries(value ?? {})) {
      element.style.setProperty(`--${variable}`, `${amount}`);
    }
  } else if (name.startsWith("on") && typeof value === "function") {
    // A handler that happens to return false would cancel the event.
    Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
  } else if (name.startsWith("on") || name === "defaultValue" || LIVE.includes(name)) {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : `${value}`);
  }
}
