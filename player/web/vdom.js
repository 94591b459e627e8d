/**
 * A small virtual DOM. Its user describes all that it shows afresh, and `patch` changes only what
 * differs, so that the focus, the caret and a click under way all stay where they are.
 */

/** @typedef {{tag: string, props: Record<string, any>, children: Child[]}} Element */
/** @typedef {Element | Node | string | false | null | undefined | any[]} Child */

/**
 * @param {string} tag With any classes, as in "div.bl-bar".
 * @param {Record<string, any>} [props] Attributes; listeners as `onclick`; `key`, `value`,
 *   `checked`; and `html`, which must have come from player/workspace/prose.py.
 * @param {Child[]} children
 * @returns {Element}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children };
}

/** @type {WeakMap<Node, {key: string, props: Record<string, any>}>} */
const drawn = new WeakMap();
/** @type {HTMLElement | null} The field that holds typed text which it has yet to report. */
let typingIn = null;

export function isTyping() {
  return typingIn !== null;
}

/** Has that field report its text now. Browsers fire no "change" when a field or its page goes. */
export function commitTyping() {
  typingIn?.dispatchEvent(new Event("change"));
}

/**
 * Each child that is there, keyed by its place in the description, which absent ones keep.
 * @param {Child[]} children
 * @returns {[string, Element | Node | string][]}
 */
function flatten(children, path = "") {
  return children.flatMap((child, i) => {
    if (Array.isArray(child)) return flatten(child, `${path}${i}.`);
    if (!child) return [];
    const isVirtual = typeof child === "object" && "props" in child;
    return [[path + (isVirtual ? `${child.props.key ?? i} ${child.tag}` : i), child]];
  });
}

/**
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key, node]));
  const nodes = flatten(children).map(([key, child]) => {
    if (child instanceof Node) return child;
    const node = old.get(key) ?? create(child);
    if (typeof child !== "string") update(/** @type {HTMLInputElement} */ (node), child);
    else if (node.textContent !== child) node.textContent = child;
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
    return node;
  });
  for (const node of [...parent.childNodes]) {
    if (nodes.includes(node)) continue;
    if (node.contains(typingIn)) commitTyping();
    node.remove();
  }
  nodes.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
}

/** @param {Element | string} child */
function create(child) {
  if (typeof child === "string") return new Text();
  const [tag, ...classes] = child.tag.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  if (tag === "button") node.setAttribute("type", "button");
  if (tag === "textarea" || child.props.type === "text") watchTyping(node);
  return node;
}

/** @param {HTMLElement} field It fires one "change" for what was typed, however the typing ends. */
function watchTyping(field) {
  field.addEventListener("input", () => (typingIn = field));
  field.addEventListener("blur", commitTyping);
  field.addEventListener("change", (event) => {
    if (typingIn === field) typingIn = null;
    else event.stopImmediatePropagation();
  });
}

/**
 * @param {HTMLInputElement} node
 * @param {Element} element
 */
function update(node, { props, children }) {
  const before = drawn.get(node)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || ["key", "value", "checked"].includes(name)) continue;
    if (name.startsWith("on")) Object.assign(node, { [name]: value });
    else if (name === "html") node.innerHTML = value;
    else if (value == null || (value === false && !name.startsWith("aria-")))
      node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  if (!("html" in props)) patch(node, ...children);
  if ("checked" in props) node.checked = props.checked;
  if ("value" in props && node.value !== String(props.value) && node !== typingIn)
    node.value = props.value;
}
