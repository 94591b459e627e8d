"""The ranges that the package allows and the versions that are locked agree."""

import re
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from benchmarks.harness import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SYSTEMS = {
    "Linux": {"sys_platform": "linux", "os_name": "posix"},
    "Darwin": {"sys_platform": "darwin", "os_name": "posix"},
    "Windows": {"sys_platform": "win32", "os_name": "nt"},
}


def lines_of(name):
    """Without comments, blank lines and the hashes of files."""
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [bare for line in lines if (bare := re.sub("#.*|--hash=.*", "", line).strip())]


def requirements_in(name):
    return [Requirement(line) for line in lines_of(name) if not line.startswith("-r ")]


def pinned_version(pin):
    (specifier,) = pin.specifier
    assert specifier.operator == "==", f"{pin} is not exact"
    return Version(specifier.version)


def same_package(requirement, others):
    name = canonicalize_name(requirement.name)
    return [other for other in others if canonicalize_name(other.name) == name]


def applies(requirement, environment=None):
    return requirement.marker is None or requirement.marker.evaluate(environment)


LOCK = requirements_in("constraints.txt")
RANGES = [
    *requirements_in("requirements.txt"),
    *requirements_in("requirements-dev.txt"),
    *map(Requirement, PYPROJECT["build-system"]["requires"]),
    *map(Requirement, PYPROJECT["project"]["optional-dependencies"]["notebook"]),
]


@pytest.mark.parametrize("python", ["3.11.0", "3.11.9", "3.12.0", "3.13.0", "3.14.0", "3.15.0"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_range_has_one_locked_version_and_it_is_within_the_range(system, python):
    environment = {
        **SYSTEMS[system],
        "platform_system": system,
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
    }
    for allowed in RANGES:
        pins = [pin for pin in same_package(allowed, LOCK) if applies(pin, environment)]
        assert len(pins) == 1, f"{allowed} is locked {len(pins)} times. Run `make lock`."
        assert pinned_version(pins[0]) in allowed.specifier, f"{pins[0]} is outside {allowed}."


def test_a_package_below_version_one_is_capped_at_its_locked_minor_version():
    uncapped = [
        f"{allowed} allows 0.{version.minor + 1}"
        for allowed in RANGES
        for version in map(pinned_version, same_package(allowed, LOCK))
        if version.major == 0 and f"0.{version.minor + 1}" in allowed.specifier
    ]
    assert uncapped == []


def test_whatever_a_locked_package_needs_is_locked_too():
    unlocked = []
    for pin in filter(applies, LOCK):
        # Of another version, or of one that is not installed, nothing can be told.
        for package in metadata.distributions(name=pin.name):
            if Version(package.version) == pinned_version(pin):
                needs = filter(applies, map(Requirement, package.requires or []))
                unlocked += [
                    f"{pin} needs {need}" for need in needs if not same_package(need, LOCK)
                ]
    assert unlocked == []


def test_the_lock_holds_only_versions_and_so_works_with_any_registry():
    pin = r"[\w.-]+==[\w.]+( ; [^/@]+)?"
    assert [line for line in lines_of("constraints.txt") if not re.fullmatch(pin, line)] == []
    assert "://" not in (ROOT / "package-lock.json").read_text(encoding="utf-8").replace(
        '"url": "https://',
        "",  # Where a package asks for funding.
    )


def test_the_static_sites_packages_are_exact_and_within_the_same_ranges():
    for pin in requirements_in("player/hosts/site/wheels.txt"):
        version = pinned_version(pin)
        for allowed in same_package(pin, RANGES):
            assert allowed.specifier.contains(version, prereleases=True), f"{pin}, not {allowed}"
