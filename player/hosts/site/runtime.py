"""Pyodide and the packages that run in the visitor's browser: fetched once, checked and cached."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from core import InputError

from .scripts import as_scripts

_HERE = Path(__file__).parent
_RECIPE = ("runtime.py", "scripts.py", "compile.mjs", "wheels.txt")
_PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")

_PYODIDE = "pyodide@314.0.8"
_SHA_512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
# Not every web server serves .mjs as JavaScript.
_TAKEN = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
# Each of these has an archive of its own, which is fetched when it is first imported.
ON_DEMAND = ("chardet", "python_calamine")
_NEVER_IMPORTED = ("/tests/", "/f2py/", "/include/", "/_examples/", "pydantic/v1/", ".pyi", ".pxd")


class Unavailable(InputError):
    """A program or a registry that the runtime comes from cannot be used."""


def folder() -> Path:
    """Where the runtime is, or will be. Its name changes whenever its contents could."""
    return _in_cache("runtime")


def fetch() -> Path:
    """The runtime's folder, filled by npm and pip from the registries that they are set up for."""
    return _made_once(folder(), _make)


def compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Python files by their paths, as bytecode for the browser's Python."""

    def make(scratch: Path) -> Path:
        for name, source in sources.items():
            (path := scratch / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)
        return _compile(scratch / "source")

    made = _made_once(_in_cache("compiled", repr(sources)), make)
    return {f"{name}c": (made / f"{name}c").read_bytes() for name in sources}


def _in_cache(kind: str, contents: str = "") -> Path:
    recipe = b"".join((_HERE / name).read_bytes() for name in _RECIPE) + contents.encode()
    cache = Path(os.environ.get("BOUNDARY_LAB_CACHE") or Path.home() / ".cache" / "boundary-lab")
    return cache / f"{kind}-{hashlib.sha256(recipe).hexdigest()[:12]}"


def _made_once(target: Path, make: Callable[[Path], Path]) -> Path:
    """`make` is given an empty folder, and returns the one within it that is to be kept."""
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as scratch:
            made = make(Path(scratch))
            with suppress(OSError):  # Another build has just put the same files there.
                made.rename(target)
    return target


def _pyodide() -> Path:
    """Its package from npm."""

    def make(scratch: Path) -> Path:
        archive = scratch / _run("npm", "pack", _PYODIDE, "--pack-destination", scratch).split()[-1]
        if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != _SHA_512:
            raise InputError(f"The registry's {_PYODIDE} is not the one that this release pins.")
        with tarfile.open(archive) as files:
            files.extraction_filter = getattr(tarfile, "data_filter", None)  # From Python 3.11.4.
            files.extractall(scratch)
        return scratch / "package"

    return _made_once(_in_cache("pyodide"), make)


def _compile(source: Path) -> Path:
    """Every visitor would otherwise wait while their browser compiled it."""
    _run("node", _HERE / "compile.mjs", _pyodide(), source)
    for path in list(source.rglob("*.py")):
        path.unlink()
    return source


def _make(scratch: Path) -> Path:
    source, pyodide, made = scratch / "source", _pyodide(), scratch / "runtime"
    pip = (*_pip(scratch), "download", "--only-binary=:all:", "--no-deps")
    _run(*pip, *_PLATFORM, "--requirement", _HERE / "wheels.txt", "--dest", scratch)

    shutil.unpack_archive(pyodide / "python_stdlib.zip", source / "python_stdlib")
    for path in scratch.glob("*.whl"):
        name = path.name.partition("-")[0]
        with zipfile.ZipFile(path) as wheel:
            needed = [n for n in wheel.namelist() if not any(p in n for p in _NEVER_IMPORTED)]
            wheel.extractall(source / (name if name in ON_DEMAND else "packages"), needed)
    for part in _compile(source).iterdir():
        shutil.make_archive(str(made / part.name), "zip", part)
    for name, taken in _TAKEN.items():
        shutil.copyfile(pyodide / taken, made / name)
    scripts = as_scripts({path.name: path.read_bytes() for path in made.iterdir()})
    (made / "scripts").mkdir()
    for name, script in scripts.items():
        (made / name).write_bytes(script)
    return made


def _pip(scratch: Path) -> tuple[str, ...]:
    """The command. An environment that uv has made has no pip, so one is borrowed."""
    if find_spec("pip"):
        return sys.executable, "-m", "pip"
    if uv := shutil.which("uv"):
        return uv, "tool", "run", "--python", sys.executable, "pip"
    _run(sys.executable, "-m", "venv", scratch / "venv")
    return str(scratch / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"), "-m", "pip"


def _run(program: str, *arguments: str | Path) -> str:
    if not (path := shutil.which(program)):
        raise Unavailable(f"Building the site needs Node.js and npm, and {program} is not on PATH.")
    done = subprocess.run([path, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        command = " ".join(map(str, [program, *arguments]))
        said = (done.stderr or done.stdout)[-1500:]
        raise Unavailable(f"The site's runtime could not be had. {command}:\n{said}")
    return done.stdout
