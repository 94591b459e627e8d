/** Which of a scene's layers are on. Most start off, and the view lists the exceptions. */

/** @import {Scene, View} from "../../types.js" */

/**
 * @param {Scene} scene
 * @param {View} view
 */
export function layersOn(scene, view) {
  return Object.keys(scene.layers).filter((name) =>
    scene.startingLayers.includes(name)
      ? !view.layers_off.includes(name)
      : view.layers.includes(name),
  );
}

/**
 * The change to the view that switches one layer.
 * @param {Scene} scene
 * @param {View} view
 * @param {string} name
 * @param {boolean} on
 * @returns {Partial<View>}
 */
export function switching(scene, view, name, on) {
  const startsOn = scene.startingLayers.includes(name);
  const list = startsOn ? "layers_off" : "layers";
  const others = view[list].filter((layer) => layer !== name);
  return { [list]: on === startsOn ? others : [...others, name] };
}
