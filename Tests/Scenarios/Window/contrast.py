"""Measures the contrast of the text in a screenshot, as WCAG 2 defines it. AT-SPI says where the text is."""

import collections
import functools
import itertools
import subprocess
from typing import NamedTuple

from accessibility import role_of

# Letters that are this many pixels tall belong to text of at least 18 points, which WCAG calls large.
LARGE_LETTER_HEIGHT = 18


class Text(NamedTuple):
    ratio: float
    is_large: bool
    words: str

    @property
    def is_legible(self):
        return self.ratio >= (3 if self.is_large else 4.5)

    def __str__(self):
        return f"{self.ratio:.2f}:1 for {self.words[:50]!r}"


@functools.cache
def luminance(color):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in (c / 255 for c in color)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def ratio(first, second):
    darker, lighter = sorted([luminance(first), luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def measure_text(words, rows):
    """The background is the commonest color, and the text's color is the one that differs most from it.

    Returns None for a blank area, such as a label that is transparent to keep its place.
    """
    colors = collections.Counter(itertools.chain(*rows))
    background = colors.most_common(1)[0][0]
    strongest = max(ratio(background, color) for color in colors)
    if strongest < 1.1:
        return None
    has_ink = [any(ratio(background, color) > (1 + strongest) / 2 for color in row) for row in rows]
    letter_height = max(len(list(run)) for is_inked, run in itertools.groupby(has_ink) if is_inked)
    return Text(strongest, letter_height >= LARGE_LETTER_HEIGHT, words)


def visible_labels(d, node, area):
    """The enabled labels that lie wholly inside `area` and inside their parents, so that scrolling hides no part."""
    if "Component" not in node.get_interfaces():
        # The page of a stack has no bounds of its own.
        for index in range(node.childCount):
            yield from visible_labels(d, node.getChildAtIndex(index), area)
        return
    box = node.queryComponent().getExtents(1)
    left, top, right, bottom = edges = (box.x, box.y, box.x + box.width, box.y + box.height)
    inside = (max(left, area[0]), max(top, area[1]), min(right, area[2]), min(bottom, area[3]))
    if inside[0] >= inside[2] or inside[1] >= inside[3] or not d.is_enabled(node):
        return
    if role_of(node) in ("label", "alert", "notification") and node.childCount == 0:
        if inside == edges and node.name.strip():
            yield node.name, edges
    for index in range(node.childCount):
        if (child := node.getChildAtIndex(index)) is not None:
            yield from visible_labels(d, child, inside)


def measure(d, picture):
    """The texts of the window that is in front, in a picture that starts at the screen's top left corner."""
    _, size, _, pixels = subprocess.check_output(["convert", picture, "-depth", "8", "ppm:-"]).split(b"\n", 3)
    width, height = map(int, size.split())
    geometry = dict(
        line.split("=") for line in d.run("xdotool", "getactivewindow", "getwindowgeometry", "--shell").split()
    )
    x, y = int(geometry["X"]), int(geometry["Y"])

    def row(number, left, right):
        start = 3 * ((y + number) * width + x)
        return [pixels[start + 3 * column : start + 3 * column + 3] for column in range(left, right)]

    application = d.fob_application()
    window = application.getChildAtIndex(application.childCount - 1)
    texts = [
        measure_text(words, [row(number, left, right) for number in range(top, bottom)])
        for words, (left, top, right, bottom) in visible_labels(d, window, (-x, -y, width - x, height - y))
    ]
    return [text for text in texts if text]
