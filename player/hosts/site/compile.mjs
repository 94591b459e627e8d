// node compile.mjs PYODIDE FOLDER: compiles FOLDER's Python with the Python that will run it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/source", root);
pyodide.runPython(`
import compileall, py_compile
undated = py_compile.PycInvalidationMode.UNCHECKED_HASH  # So that builds repeat.
assert compileall.compile_dir(
    "/source", quiet=1, legacy=True, optimize=2, stripdir="/source", invalidation_mode=undated
)
`);
