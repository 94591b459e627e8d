"""python -m benchmarks [PART ...]"""

import argparse
import os
import platform

from . import browser, classroom, crowds, engine, marking, reading, site, sizes, tables

PARTS = {
    "engine": engine.measure,
    "reading": reading.measure,
    "tables": tables.measure,
    "browser": browser.measure,
    "classroom": classroom.measure,
    "crowds": crowds.measure,
    "sizes": sizes.measure,
    "site": site.measure,
    "marking": marking.measure,
}

parser = argparse.ArgumentParser(description="Measure Boundary Lab against its speed targets.")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all if none is given")
names = parser.parse_args().parts or list(PARTS)
if unknown := set(names) - set(PARTS):
    parser.error(f"there is no part named {', '.join(unknown)}")
print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores\n")
print("| What | Target | Measured | Met | Behind it |\n|---|---|---|---|---|")
for name in names:
    for result in PARTS[name]():
        print(result, flush=True)
