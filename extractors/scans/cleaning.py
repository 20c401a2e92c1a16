"""Turn a picture of a page into level black text on white."""

import math

import cv2
import numpy as np

from clausewise.extractors.scans.areas import grown
from clausewise.extractors.scans.recogniser import Pixels

# Sizes are in pixels at 200 dpi.
_SMALLEST_SEAL = 130
_LEAST_CONTRAST = 28
_MOST_SKEW_DEGREES = 15
_SAMPLED_POINTS = 30_000


def whiten(colour: Pixels) -> Pixels:
    """Grey, with paper at 255 and ink near 0, whatever the lighting, shading or colour of the paper."""
    grey = _invert_dark_panels(_without_red_seals(colour))
    small = cv2.resize(grey, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    paper, bands = (cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones(shape, np.uint8)) for shape in ((9, 9), (4, 41)))
    darkest_paper = max(int(0.4 * np.percentile(paper, 90)), 1)  # anything darker is ink, however wide
    paper = np.maximum(np.minimum(paper, bands), darkest_paper)
    flat = cv2.divide(grey, cv2.resize(paper, grey.shape[::-1]), scale=255)
    smooth = cv2.blur(flat, (2, 2))
    level, _ = cv2.threshold(smooth, 0, 255, cv2.THRESH_OTSU)
    white = float(np.median(smooth[::4, ::4]))
    inked = smooth[smooth <= min(level, white - _LEAST_CONTRAST)]
    black = float(np.percentile(inked, 10)) if inked.size > 200 else 0.0
    return cv2.LUT(flat, np.interp(np.arange(256), (black, max(white - 4, black + 1)), (0, 255)).astype(np.uint8))


def ink_of(grey: Pixels) -> Pixels:
    """1 where there is ink, without specks. A dot close beside a letter stays: it may be a decimal point."""
    ink = (cv2.GaussianBlur(grey, (3, 3), 0.6) < 165).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    sizes, inked = stats[:, cv2.CC_STAT_AREA], np.flatnonzero(ink)
    owners = labels.ravel()[inked].astype(int)
    speckled = np.count_nonzero(sizes < 15) > np.count_nonzero(sizes >= 15)
    kept = sizes >= (15 if speckled else 5)
    ink.ravel()[inked] = kept[owners]
    kept[owners[grown(ink, 1, 17).ravel()[inked] > 0]] = True
    ink.ravel()[inked] = kept[owners]
    return ink


def small_print(grey: Pixels) -> Pixels:
    """At half size, the ink of letters and rules, without seals, signatures and the edges of the sheet."""
    ink = (cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) < 170).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    kept = np.minimum(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]) < 25
    kept[0] = False
    return np.take(kept, np.asarray(labels, np.int32))


def lies_sideways(ink: Pixels) -> bool:
    """Letters stand closer than lines do, so they run together sooner along the line than across it."""
    along, across = (cv2.connectedComponents(grown(ink.astype(np.uint8), *shape))[0] for shape in ((1, 4), (4, 1)))
    return 1.2 * across < along


def find_skew(ink: Pixels) -> float:
    """The anticlockwise turn, in degrees, after which the ink falls most sharply into rows."""
    ys, xs = (axis[:: len(axis) // _SAMPLED_POINTS + 1] for axis in np.nonzero(ink))
    if not len(xs):
        return 0.0

    def sharpness(degrees: float) -> float:
        rows = ys - xs * math.tan(math.radians(degrees))
        counts = np.bincount((rows - rows.min()).astype(int), minlength=3).astype(float)
        steps = counts[2:] - counts[:-2]
        return float(steps @ steps)

    best = 0.0
    for reach, step in ((_MOST_SKEW_DEGREES, 0.3), (0.3, 0.04)):
        best = max(np.arange(best - reach, best + reach + step / 2, step), key=sharpness)
    # With little print the best angle may be chance, and a large turn needs more proof than a small one.
    return round(float(best), 2) if sharpness(best) > (1.02 + 0.05 * abs(best)) * sharpness(0) else 0.0


def turn(grey: Pixels, degrees: float) -> tuple[Pixels, Pixels]:
    """The picture turned about its middle, and the 2 by 3 matrix that takes its points back."""
    height, width = grey.shape
    size = (height, width) if round(degrees / 90) % 2 else (width, height)
    matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, 1)
    matrix[:, 2] += ((size[0] - width) / 2, (size[1] - height) / 2)
    turned = cv2.warpAffine(grey, matrix, size, flags=cv2.INTER_CUBIC, borderValue=255) if degrees else grey
    return turned, cv2.invertAffineTransform(matrix)


def _without_red_seals(colour: Pixels) -> Pixels:
    """Red ink vanishes in the red channel. It is used only within a seal, because red wording counts."""
    grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)
    red = (cv2.subtract(colour[::2, ::2, 0], grey[::2, ::2]) > 35).astype(np.uint8)
    if cv2.countNonZero(red):
        outlines, _ = cv2.findContours(cv2.dilate(red, np.ones((2, 2))), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        for outline in outlines:
            x, y, width, height = (2 * side for side in cv2.boundingRect(outline))
            round_ = 4 * cv2.contourArea(cv2.convexHull(outline)) < 0.87 * width * height
            if round_ and min(width, height) > _SMALLEST_SEAL:
                area = np.s_[y : y + height, x : x + width]
                grey[area] = colour[area][..., 0]
    return grey


def _invert_dark_panels(grey: Pixels) -> Pixels:
    """Light text on a dark rectangle, as in a table's heading row, becomes dark on light."""
    small = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    dark = (small < 0.55 * max(np.percentile(small[::2, ::2], 99.9), 1)).astype(np.uint8)
    solid = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines:
        x, y, width, height = cv2.boundingRect(outline)
        if width < 30 or height < 13:
            continue
        hull = cv2.convexHull(outline)
        inside = cv2.fillConvexPoly(np.zeros((height, width), np.uint8), hull - (x, y), 1)
        share = cv2.mean(dark[y : y + height, x : x + width], inside)[0]
        if 0.66 < share < 0.995 and cv2.contourArea(outline) > 0.9 * math.prod(cv2.minAreaRect(hull)[1]):
            area = grey[2 * y : 2 * (y + height), 2 * x : 2 * (x + width)]
            within = cv2.resize(inside, area.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0
            area[within] = np.interp(area[within], (np.median(area[within]), 255), (255, 0))
    return grey
