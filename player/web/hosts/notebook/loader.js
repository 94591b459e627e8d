/**
 * What anywidget loads. It takes a single module, so the player's own come as text in the widget,
 * and are linked here, once for all of the widgets on a page.
 */

/** @import {Widget} from "./notebook.js" */

/** @typedef {{modules: Record<string, string>, styles: string}} Sources */

const IMPORT = /^((?:import .*|}) from ")(\.[^"]+)(?=";$)/gm;

/** @param {DataView<ArrayBuffer>} gzipped */
async function load(gzipped) {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { modules, styles } = /** @type {Sources} */ (await new Response(stream).json());
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(name: string) => string} */
  const address = (name) => {
    if (addresses[name]) return addresses[name];
    const source = modules[name].replace(IMPORT, (_, start, path) => {
      return start + address(new URL(path, `file:///${name}`).pathname.slice(1));
    });
    return (addresses[name] = URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  };
  const { mount } = await import(address("hosts/notebook/notebook.js"));
  return { mount, styles };
}

export default {
  /** @param {{model: Widget, el: HTMLElement}} view */
  async render({ model, el }) {
    const page = /** @type {Record<string, any>} */ (globalThis);
    const key = `boundary-lab:${model.get("_version")}`;
    const { mount, styles } = await (page[key] ??= load(model.get("_sources")));
    return mount(model, el, styles);
  },
};
