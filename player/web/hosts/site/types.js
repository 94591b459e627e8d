/**
 * What player/hosts/site/build.py writes into the page.
 * @typedef {object} Site
 * @property {string} folder The folder of Boundary Lab's files.
 * @property {string} runtime The folder of Pyodide and its packages.
 * @property {string} module The Python module that answers.
 * @property {string} app The address of a full app, if there is one.
 * @property {Record<string, number>} sizes Of each file that the worker may need, by its path.
 * @property {Record<string, string>} onDemand The archive of each module that is fetched later.
 * @property {string} opening The answer for the bare address, in base 64.
 * @property {import("../../shell/types.js").Page} page The one that the bare address opens.
 * @property {boolean} showsProgress Whether that page tells of a student's work on the lessons.
 * @property {string} project The fingerprint of the points of a teacher's project, if there is one.
 * @property {string} example The one that a link means if it names none.
 * @property {string[]} colors
 * @property {import("../../types.js").ClassStyle["outline"][]} outlines
 */

export {};
