/** What anywidget loads. The player comes gzipped in the widget, and is loaded once for a page. */

/** @import {Widget} from "./notebook.js" */

/** @param {DataView<ArrayBuffer>} gzipped */
async function load(gzipped) {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { module, styles } = await new Response(stream).json();
  const file = new Blob([module], { type: "text/javascript" });
  const { mount } = await import(URL.createObjectURL(file));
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
