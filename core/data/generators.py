"""Generated datasets. Each takes the labels, the class count, the noise and a random stream."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

Random = np.random.RandomState


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _circle(spots: Ints, count: int) -> Floats:
    """Evenly spaced places on a circle, with neighbours at least 4 apart."""
    return _polar(max(3, 2 / np.sin(np.pi / count)), np.pi / 2 + 0.3 + 2 * np.pi * spots / count)


def _scatter(n: int, spread: float, random: Random) -> Floats:
    return random.normal(0, 1, (n, 2)) * spread


def separable(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    """Discs that never touch, whatever the noise."""
    n = len(labels)
    radius = (0.5 + 1.4 * noise) * np.sqrt(random.random_sample(n))
    return _circle(labels, k) + _polar(radius, random.uniform(0, 2 * np.pi, n))


def blobs(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    return _circle(labels, k) + _scatter(len(labels), 0.4 + 1.8 * noise, random)


def slanted(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    """Long clusters in a fan. The first step finds their means; turning to fit takes many more."""
    n, offset = len(labels), labels - (k - 1) / 2
    centres = np.column_stack([2.6 * offset, 0.8 - 1.6 * (labels % 2)])
    along = _polar(random.normal(0, 1.7, n), 0.9 + 0.5 * offset / (k - 1))
    return centres + along + _scatter(n, 0.1 + 0.6 * noise, random)


def line(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    centres = np.outer(labels - (k - 1) / 2, [3.2, 2.0])
    return centres + _scatter(len(labels), 0.2 + 0.9 * noise, random)


def xor(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    """Each class has two clusters, opposite each other."""
    spots = labels + k * (np.arange(len(labels)) % 2)
    return _circle(spots, 2 * k) + _scatter(len(labels), 0.2 + noise, random)


def rings(labels: Ints, _k: int, noise: float, random: Random) -> Floats:
    n = len(labels)
    radius = 0.6 + 1.8 * labels + random.normal(0, 1, n) * (0.05 + 0.5 * noise)
    return _polar(radius, random.uniform(0, 2 * np.pi, n))


def moons(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    flip = 1 - 2 * (labels % 2)
    arcs = _polar(2.0, flip * random.uniform(0, np.pi, len(labels)))
    centres = np.column_stack([2.3 * (labels - (k - 1) / 2), -0.5 * flip])
    return centres + arcs + _scatter(len(labels), 0.03 + 0.4 * noise, random)


def spirals(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    along = np.sqrt(random.uniform(0.02, 1, len(labels)))
    arms = _polar(5 * along, 2 * np.pi * labels / k + 1.4 * np.pi * along)
    return arms + _scatter(len(labels), 0.03 + 0.45 * noise, random)


def outliers(labels: Ints, k: int, noise: float, random: Random) -> Floats:
    """Separable discs, with a fifth of the first class far out on its own correct side."""
    points = separable(labels, k, noise, random)
    far = np.flatnonzero(labels == 0)[4::5]
    points[far] += 5 * _circle(labels[far], k)
    return points


@dataclass(frozen=True)
class Generator:
    label: str
    help: str
    points: Callable[[Ints, int, float, Random], Floats]
    # The size of the last class against the first's.
    taper: float = 1.0


GENERATORS = {
    "slanted": Generator(
        "Slanted clusters", "Long clusters that the lines must turn to fit.", slanted
    ),
    "blobs": Generator("Overlapping blobs", "No boundary gets every point right.", blobs),
    "separable": Generator("Separable blobs", "Straight lines can get all right.", separable),
    "imbalanced": Generator("Imbalanced classes", "Big classes, small ones.", blobs, taper=0.07),
    "line": Generator("Classes in a line", "No line cuts off a middle class.", line),
    "xor": Generator("Multimodal (XOR)", "Each class is two separate clusters.", xor),
    "rings": Generator("Rings", "Each class surrounds the last. Try degree 2.", rings),
    "moons": Generator("Moons", "Interlocking arcs. Try degree 3.", moons),
    "spirals": Generator("Spirals", "Winding arms. Try Gaussian bumps with Adam.", spirals),
    "outliers": Generator("Outliers", "Far-off points that are on the right side.", outliers),
}
