/** A teacher's Markdown, with TeX between dollar signs. It can hold no HTML and fetch nothing. */

import { el } from "../../dom.js";

/** @type {Promise<any> | undefined} */
let loading;

/** @param {string} runtime */
async function load(runtime) {
  const [{ default: MarkdownIt }, { default: temml }] = await Promise.all([
    import(`${runtime}markdown-it.js`),
    import(`${runtime}temml.js`),
  ]);
  const markdown = new MarkdownIt().disable("image");
  const formula = (/** @type {any} */ state, /** @type {boolean} */ silent) => {
    const found = /^(\$\$?)([^$]+)\1(?!\d)/.exec(state.src.slice(state.pos, state.posMax));
    if (!found) return false;
    if (!silent) Object.assign(state.push("tex", "", 0), { markup: found[1], content: found[2] });
    state.pos += found[0].length;
    return true;
  };
  markdown.inline.ruler.before("escape", "tex", formula);
  markdown.renderer.rules.tex = (/** @type {any[]} */ tokens, /** @type {number} */ i) => {
    try {
      const displayMode = tokens[i].markup === "$$";
      return temml.renderToString(tokens[i].content, { displayMode, throwOnError: true });
    } catch {
      return markdown.utils.escapeHtml(tokens[i].content);
    }
  };
  return markdown;
}

/**
 * Gives a function that makes an element of some prose, which is plain text until it can be set.
 * @param {string} runtime The address of the folder that holds the two libraries.
 */
export function typesetter(runtime) {
  /** @type {any} */
  let markdown;
  return (/** @type {"div" | "span" | "h2" | "strong"} */ tag, /** @type {string} */ source) => {
    const element = el(tag, { class: "bl-prose" }, source);
    const set = () => {
      element.innerHTML = tag === "div" ? markdown.render(source) : markdown.renderInline(source);
      for (const link of element.querySelectorAll("a")) link.target = "_blank";
    };
    if (markdown) set();
    else (loading ??= load(runtime)).then((made) => ((markdown = made), set()), console.error);
    return element;
  };
}
