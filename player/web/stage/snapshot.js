/** The stage, as it looks now, saved as a PNG with its legend. */

/** @import {Picture, Stage} from "./stage.js" */

import { context, el } from "../dom.js";
import { Markers } from "./markers.js";

const SCALE = 2;

/**
 * @param {Stage} stage
 * @param {Picture} picture
 */
export function savePicture(stage, picture) {
  const { scene, step } = picture;
  const theme = { ...picture.theme, density: SCALE };
  stage.draw({ ...picture, theme }, stage.model);
  const { offsetWidth: width, offsetHeight: height } = stage.root;
  const { offsetLeft: left, offsetTop: top, offsetWidth: across, offsetHeight: down } = stage.plot;
  const canvas = el("canvas");
  const pen = context(canvas);
  const [font, line] = [`${theme.size}px ${theme.font}`, 1.6 * theme.size];
  pen.font = font;
  let [x, y] = [left, height + line / 2];
  const entries = [...scene.classes.map(({ name }) => name), `Step ${step}`, stage.lone]
    .filter(Boolean)
    .map((text) => {
      const room = pen.measureText(text).width + 1.6 * line;
      if (x > left && x + room > width) [x, y] = [left, y + line];
      x += room;
      return { text, x: x - room, y };
    });

  Object.assign(canvas, { width: SCALE * width, height: SCALE * (y + line) });
  pen.fillStyle = theme.background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  pen.drawImage(stage.axes, 0, 0, width, height);
  for (const layer of stage.plot.querySelectorAll("canvas"))
    if (!layer.hidden) pen.drawImage(layer, left, top, across, down);
  Object.assign(pen, { font, fillStyle: theme.text, textBaseline: "middle" });
  const { training } = new Markers(scene.classes, 10, theme);
  entries.forEach((entry, k) => {
    if (training[k]) pen.drawImage(training[k], entry.x - 4, entry.y - 14, 28, 28);
    pen.fillText(entry.text, entry.x + line, entry.y);
  });
  el("a", { href: canvas.toDataURL(), download: `boundary-lab-step-${step}.png` }).click();
}
