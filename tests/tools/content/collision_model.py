"""What is solid, and how a box moves, one pixel at a time. It follows docs/collision.md, and shares
no method with the code: each pixel's centre is taken back into a shape's own coordinates."""

import copy
import math
from dataclasses import dataclass, field
from typing import Any, Callable

import numpy as np

MARGIN = 100  # pixels kept on each side of the world's corner
SIDE = 320
STEEPEST = 2
DEEPEST = 256
LONGEST_RIDE = 32
ONE = 1 << 16  # as a Fixed
UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)
STRAIGHT = "straight"  # in place of the speed of a box that is seen from above
TOO_CLOSE = 0.003  # to an outline, for a pixel's centre to be on one side for sure

Y, X = np.mgrid[-MARGIN:SIDE - MARGIN, -MARGIN:SIDE - MARGIN] + 0.5
Mapping = Callable[[Any, Any], tuple[Any, Any]]


class Doubt(Exception):
    """A pixel's centre is on an outline."""


def turn(x: Any, y: Any, degrees: float) -> tuple[Any, Any]:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return x * cosine - y * sine, x * sine + y * cosine


@dataclass
class Shape:
    kind: str
    x: float
    y: float
    width: float = 0
    height: float = 0
    degrees: float = 0
    points: list[tuple[float, float]] = field(default_factory=list)

    def holds(self, x: Any, y: Any) -> Any:
        """For points measured from the shape's position, before it is turned."""
        if self.kind == "polygon":
            inside = np.zeros(x.shape, bool)
            for (ax, ay), (bx, by) in zip(self.points, self.points[1:] + self.points[:1]):
                if ay != by:
                    inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
            return inside
        across, down = abs(x - self.width / 2), abs(y - self.height / 2)
        if self.kind == "ellipse":
            return (2 * across / self.width) ** 2 + (2 * down / self.height) ** 2 < 1
        if self.kind == "capsule":
            radius = min(self.width, self.height) / 2
            return np.hypot(np.maximum(across - self.width / 2 + radius, 0),
                            np.maximum(down - self.height / 2 + radius, 0)) < radius
        return (across < self.width / 2) & (down < self.height / 2)

    def pixels(self, to_own: Mapping) -> Any:
        """`to_own` takes the world's coordinates to those of holds()."""
        inside = self.holds(*to_own(X + TOO_CLOSE, Y + TOO_CLOSE))
        if not inside.any():
            raise Doubt
        rows, columns = np.nonzero(inside)
        near = np.s_[max(rows.min() - 9, 0):rows.max() + 9, max(columns.min() - 9, 0):
                     columns.max() + 9]
        for dx, dy in (-1, -1), (-1, 1), (1, -1):
            other = self.holds(*to_own(X[near] + dx * TOO_CLOSE, Y[near] + dy * TOO_CLOSE))
            if (other != inside[near]).any():
                raise Doubt
        return inside


def line_pixels(points: list[tuple[float, float]]) -> Any:
    """A pixel in each column that a shallow side passes, or each row for a steep one, and one at
    each bend."""
    pixels = np.zeros(X.shape, bool)
    for (ax, ay), (bx, by) in zip(points, points[1:]):
        if abs(bx - ax) >= abs(by - ay):
            away = Y - ay - (X - ax) * (by - ay) / (bx - ax)
            pixels |= (min(ax, bx) <= X) & (X < max(ax, bx)) & (0 <= away) & (away < 1)
        else:
            away = X - ax - (Y - ay) * (bx - ax) / (by - ay)
            pixels |= (min(ay, by) <= Y) & (Y < max(ay, by)) & (0 <= away) & (away < 1)
    for x, y in points[1:-1]:
        pixels |= (x <= X) & (X < x + 1) & (y <= Y) & (Y < y + 1)
    return pixels


def ramp_pixels(points: list[tuple[float, float]]) -> Any:
    """The pixels that a polygon gets where it is too thin to hold a centre, beside a level side."""
    pixels = np.zeros(X.shape, bool)
    sides = list(zip(points, points[1:] + points[:1]))
    for column, x in enumerate(X[0]):
        crossings = sorted((ay + (x - ax) * (by - ay) / (bx - ax), abs((by - ay) / (bx - ax)))
                           for (ax, ay), (bx, by) in sides if (ax > x) != (bx > x))
        for (top, one), (bottom, other) in zip(crossings[::2], crossings[1::2]):
            if min(one, other) <= 1 / 8 and round(top) == round(bottom):
                pixels[math.floor((top + bottom) / 2) + MARGIN, column] = True
    return pixels


Box = tuple[int, int, int, int]


def moved(box: Box, dx: int, dy: int) -> Box:
    return box[0] + dx, box[1] + dy, box[2], box[3]


def area(box: Box) -> Any:
    """An index of the box's pixels. Beyond the arrays nothing is solid."""
    x, y, width, height = moved(box, MARGIN, MARGIN)
    return np.s_[max(y, 0):max(y + height, 0), max(x, 0):max(x + width, 0)]


def touches(pixels: Any, box: Box) -> bool:
    return bool(pixels[area(box)].any())


def sign(value: int) -> int:
    return (value > 0) - (value < 0)


class Model:
    """What stops one box."""

    def __init__(self) -> None:
        self.solid, self.solid_slope, self.surface, self.sloped_surface, self.slope = (
            np.zeros(X.shape, bool) for _ in range(5))

    def add(self, pixels: Any, kind: str, sloped: bool) -> None:
        self.slope |= pixels & sloped
        if kind == "solid":
            self.solid |= pixels
            self.solid_slope |= pixels & sloped
        else:
            top = pixels & ~np.roll(pixels, 1, axis=0)
            self.surface |= top
            self.sloped_surface |= top & sloped

    def stands(self, box: Box) -> bool:
        under = box[0], box[1] + box[3], box[2], 1
        return touches(self.solid, under) or touches(self.surface, under)

    def on_slope(self, box: Box) -> bool:
        under = box[0], box[1] + box[3], box[2], 1
        return touches(self.solid_slope, under) or touches(self.sloped_surface, under)

    def shift(self, box: Box, dy: int) -> Box:
        for _ in range(abs(dy)):
            if self.stands(box) if dy > 0 else touches(self.solid, moved(box, 0, -1)):
                break
            box = moved(box, 0, 1 if dy > 0 else -1)
        return box

    def dodge(self, box: Box, dx: int) -> Box:
        ways = [-1, -2, 1, 2] if touches(self.solid_slope, moved(box, dx, 0)) else (
            [-1, -2] if self.on_slope(box) else [])
        for dy in ways:
            if self.shift(box, dy) == moved(box, 0, dy) and not touches(self.solid,
                                                                        moved(box, dx, dy)):
                return moved(box, dx, dy)
        return box

    def step_across(self, box: Box, dx: int, pulled: bool) -> Box:
        after = moved(box, dx, 0)
        if touches(self.solid, after):
            return self.dodge(box, dx)
        x, y, width, height = after
        for rise in range(STEEPEST, 0, -1):
            row = x, y + height - rise, width, 1
            if touches(self.surface, row):
                wading = touches(self.slope, (box[0], y + height - STEEPEST - 1, width,
                                              STEEPEST + 1))
                mounts = self.on_slope(box) or touches(self.sloped_surface, row) and not wading
                if mounts and self.shift(after, -rise) == moved(after, 0, -rise):
                    return moved(after, 0, -rise)
                break
        lower = self.shift(after, STEEPEST)
        if pulled and self.stands(box) and self.stands(lower) and (self.on_slope(box)
                                                                   or self.on_slope(lower)):
            return lower
        return after

    def walk(self, box: Box, dx: int, dy: int) -> tuple[Box, bool, bool]:
        """The end of a move from a clear place, and whether each axis was blocked."""
        goal = box[0] + dx
        for _ in range(abs(dx)):
            box = self.step_across(box, sign(dx), dy > 0)
        end = self.shift(box, dy)
        return end, end[0] != goal, end[1] != box[1] + dy

    def is_open(self, box: Box, way: tuple[int, int], distance: int) -> bool:
        return not any(self.stands(moved(box, 0, i)) if way == DOWN else
                       touches(self.solid, moved(box, way[0] * (i + 1), way[1] * (i + 1)))
                       for i in range(distance))

    def slope_is_at(self, box: Box, way: tuple[int, int]) -> bool:
        return self.on_slope(box) if way == DOWN else touches(self.solid_slope, moved(box, *way))

    def step_from_above(self, box: Box, way: tuple[int, int], speed: Any) -> Box:
        if self.is_open(box, way, 1):
            return moved(box, *way)
        if speed == STRAIGHT:
            return box
        for x, y in (UP, DOWN) if way[0] else (LEFT, RIGHT):
            ahead, against = np.dot(speed, way), np.dot(speed, (-x, -y))
            if against > ahead or not (self.slope_is_at(box, way)
                                       or self.slope_is_at(box, (-x, -y))):
                continue
            for shift, needed in [(1, 2)] if against == ahead else [(1, 1), (STEEPEST, 1)]:
                aside = moved(box, x * shift, y * shift)
                if self.is_open(box, (x, y), shift) and self.is_open(aside, way, needed):
                    return moved(aside, *way)
        if self.slope_is_at(box, way) and speed[way[0] != 0] == 0:
            for shift in range(STEEPEST + 1, min(box[3 if way[0] else 2] // 2, 16) + 1):
                for x, y in (UP, DOWN) if way[0] else (LEFT, RIGHT):
                    if (self.is_open(box, (x, y), shift)
                            and self.is_open(moved(box, x * shift, y * shift), way, 1)):
                        return moved(box, x, y)
        return box

    def slide(self, box: Box, dx: int, dy: int, speed: Any) -> tuple[Box, bool, bool]:
        blocked = []
        for way, count in ((sign(dx), 0), abs(dx)), ((0, sign(dy)), abs(dy)):
            before = None
            for _ in range(count):
                before, box = box, self.step_from_above(box, way, speed)
            blocked.append(before == box)
        return box, blocked[0], blocked[1]

    def lifted(self, box: Box) -> Box:
        across, down = max(box[2] // 4, 1), max(box[3] // 4, 1)
        ways = sorted((abs(x) + abs(y), abs(x), x, y) for x in range(-across, across + 1)
                      for y in range(-down, down + 1))
        places = (moved(box, x, y) for _, _, x, y in ways)
        return next((place for place in places if not touches(self.solid, place)), box)

    def depth(self, box: Box, ways: Any = (UP, DOWN, LEFT, RIGHT), most: int = DEEPEST) -> int:
        return next((i for i in range(most + 1) for x, y in ways
                     if not touches(self.solid, moved(box, x * i, y * i))), most + 1)

    def can_creep(self, box: Box, way: tuple[int, int]) -> bool:
        after = moved(box, *way)
        old, new = (np.rot90(self.solid[area(each)], [UP, RIGHT, DOWN, LEFT].index(way))
                    for each in (box, after))  # so that the leading edge is row 0
        depth = self.depth(box)
        if (new[0] & ~(old[0] & old[-1])).any() or self.depth(after) > depth:
            return False
        under = box[0], box[1] + box[3], box[2], 1
        return way != DOWN or not (self.depth(box, [UP], depth) == depth
                                   or touches(self.surface, under))

    def creep(self, box: Box, way: tuple[int, int], count: int) -> tuple[Box, int, bool]:
        """Where the box comes clear, what is left of the count, and whether it was blocked."""
        while count > 0 and touches(self.solid, box):
            if not self.can_creep(box, way):
                return box, 0, True
            box, count = moved(box, *way), count - 1
        return box, count, False

    def move(self, box: Box, dx: int, dy: int, top_down_speed: Any = None) -> list[Any]:
        box = self.lifted(box) if touches(self.solid, box) else box
        box, x_left, x_stuck = self.creep(box, (sign(dx), 0), abs(dx))
        box, y_left, y_stuck = self.creep(box, (0, sign(dy)), abs(dy))
        rest = box, sign(dx) * x_left, sign(dy) * y_left
        box, across, down = (self.slide(*rest, top_down_speed) if top_down_speed
                             else self.walk(*rest))
        across, down = across or x_stuck, down or y_stuck
        return [*box[:2], across and dx < 0, across and dx > 0, down and dy < 0, down and dy > 0]


@dataclass
class Piece:
    """A cell or a shape. `name` is its object's."""
    pixels: Any
    kind: str
    sloped: bool
    layer: str
    name: str = ""


@dataclass
class Mover:
    box: Box
    top_down: bool = False
    straight: bool = False
    solid: bool = False
    platform: bool = False
    layer: Any = None
    layers: Any = ()  # those that it ignores; or with `only`, those that it does not
    only: bool = False
    fraction: tuple[int, int] = (0, 0)
    missed: Any = None  # by index: where each solid mover was before a step that this has not seen

    def ignores(self, layer: Any) -> bool:
        return (layer in self.layers) != self.only


def push(box: Box, before: Box, now: Box, platform: bool) -> tuple[int, int]:
    """The move that keeps a box on its side of something that has moved."""
    for axis in 1, 0:
        other = 1 - axis
        if -box[other + 2] < box[other] - now[other] < now[other + 2]:
            length = box[axis + 2]
            if box[axis] + length <= before[axis]:
                distance = min(now[axis] - length - box[axis], 0)
            elif box[axis] >= before[axis] + before[axis + 2]:
                distance = max(now[axis] + now[axis + 2] - box[axis], 0)
            else:
                continue
            return (0, min(distance, 0) * axis) if platform else (distance * other, distance * axis)
    return 0, 0


class World:
    """Pieces, some switched off, and movers among them."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.off: set[str] = set()
        self.movers: dict[int, Mover] = {}
        self.solids: list[int] = []
        self.models: dict[Any, Model] = {}
        self.shoves = 0

    def start(self, index: int, mover: Mover) -> None:
        """The last solid mover takes the place of one that goes."""
        if index in self.solids:
            self.solids[self.solids.index(index)] = self.solids[-1]
            self.solids.pop()
        self.solids += [index] * mover.solid
        self.movers[index] = mover
        for other in self.movers.values():
            (other.missed or {}).pop(index, None)

    def model_for(self, mover: Mover, but: Any = None) -> Model:
        key = tuple(mover.layers), mover.only, frozenset(self.off)
        if key not in self.models:
            self.models[key] = Model()
            for piece in self.pieces:
                if piece.name not in self.off and not mover.ignores(piece.layer):
                    self.models[key].add(piece.pixels, piece.kind, piece.sloped)
        model = copy.copy(self.models[key])
        model.solid, model.surface = model.solid.copy(), model.surface.copy()
        for other in (self.movers[index] for index in self.solids):
            if other is not mover and other is not but and not mover.ignores(other.layer):
                pixels = model.surface if other.platform else model.solid
                pixels[area((*other.box[:3], 1) if other.platform else other.box)] = True
        return model

    def catch_up(self, mover: Mover) -> None:
        rides = not mover.top_down
        for index in self.solids:
            other, before = self.movers[index], (mover.missed or {}).get(index)
            if not before or other is mover or mover.ignores(other.layer):
                continue
            x, y, width, height = mover.box
            step = other.box[0] - before[0], other.box[1] - before[1]
            if not 0 < max(map(abs, step)) <= LONGEST_RIDE:
                continue
            if rides and y + height == before[1] and -width < x - before[0] < before[2]:
                rides = False
            else:
                step = push(mover.box, before, other.box, other.platform)
            if step != (0, 0):
                self.shoves += 1
                end = self.model_for(mover, other).move(mover.box, *step)
                mover.box = (*end[:2], width, height)
        mover.missed = {}

    def step(self, index: int, speed: tuple[int, int]) -> list[Any]:
        mover = self.movers[index]
        for other in self.movers.values():
            if other.missed is not None:
                other.missed[index] = mover.box
        self.catch_up(mover)
        model, start = self.model_for(mover), mover.box
        slide = STRAIGHT if mover.straight else speed if mover.top_down else None
        due = mover.fraction[0] + speed[0], mover.fraction[1] + speed[1]
        dx, dy = (int(each / ONE) for each in due)
        pull = sign(speed[1]) if dy == 0 and not mover.top_down else 0
        end = model.move(start, dx, dy + pull, slide)
        end[1] -= 0 if any(end[4:]) else pull
        mover.box = (*end[:2], *start[2:])
        if dx == 0:
            end[2:4] = model.move(start, sign(speed[0]), 0, slide)[2:4]
        if dy == 0 and mover.top_down:
            end[4:] = model.move(mover.box, 0, sign(speed[1]), slide)[4:]
        mover.fraction = (0 if any(end[2:4]) else due[0] - dx * ONE,
                          0 if any(end[4:]) else due[1] - dy * ONE)
        return end
