"""From a map to where a box stops: the command and the engine together."""

import itertools

import numpy as np
import pytest
from PIL import Image

from tools.content.baking import bake, bake_one, export, play, solid_pixels
from tools.content.collision_model import (MARGIN, ONE, SIDE, Doubt, Mover, Piece, Shape, World,
                                           area, line_pixels, ramp_pixels, touches, turn)
from tools.content.maps import (ALL_FLIPS, FLIP_DIAGONAL, FLIP_X, FLIP_Y, element, layer, make_art,
                                properties, random_gids, save_map, tileset)

SOLID, PLATFORM = properties(solid=True), properties(platform=True)


@pytest.fixture(autouse=True)
def art(tmp_path):
    make_art(tmp_path / "a.png", 64, 32)


def thing(*children, **attributes):
    return element("object", *children, **attributes)


def polygon(points, *children, kind="polygon", **attributes):
    return thing(element(kind, points=points), *children, **attributes)


def shaped(tile, *shapes, flags=""):
    return element("tile", flags, element("objectgroup", *shapes), id=tile)


def test_a_wall_is_where_its_layer_and_group_draw_it(tmp_path):
    walls = element("group", layer([[0, 0, 0, 1]], SOLID, offsetx=30), offsetx=18)
    path = save_map(tmp_path / "m.tmx", (4, 1), tileset("a.png"), walls)
    assert play(path, ["move", 0, 0, 16, 16, 500, 0]) == [[80, 0, False, True, False, False]]


@pytest.mark.parametrize("form", ["tmx", "json"])
def test_a_solid_tile_stops_a_box_at_its_shape(tmp_path, form):
    low = shaped(0, thing(x=0, y=8, width=16, height=8), flags=SOLID)
    path = save_map(tmp_path / "m.tmx", (2, 2), tileset("a.png", low),
                    layer([[0, 0], [1, 1 | FLIP_Y]]))
    path = export(path, tmp_path / "m.json") if form == "json" else path
    plain, flipped = play(path, ["move", 2, 0, 8, 8, 0, 99], ["move", 20, 0, 8, 8, 0, 99])
    assert (plain[1] + 8, flipped[1] + 8) == (24, 16)


def test_the_properties_of_an_old_collision_group_are_the_tiles(tmp_path):
    old = element("tile", element("objectgroup", SOLID), id=0)
    path = save_map(tmp_path / "m.tmx", (1, 2), tileset("a.png", old), layer([[0], [1]]))
    assert play(path, ["move", 2, 0, 8, 8, 0, 99])[0][1] == 8


def test_objects_stop_a_box_by_their_own_properties_or_their_layers(tmp_path):
    bar = dict(y=16, width=10, height=4)
    walls = element("objectgroup", SOLID, thing(x=0, **bar), thing(PLATFORM, x=10, **bar),
                    thing(properties(solid=False), x=20, **bar),
                    thing(properties(sprite=True), gid=1, x=30, **bar), visible=0)
    others = element("objectgroup", thing(SOLID, x=40, **bar), thing(x=50, **bar))
    path = save_map(tmp_path / "m.tmx", (4, 4), tileset("a.png"), walls, others)
    falls = play(path, *(["move", x, 0, 8, 8, 0, 40] for x in range(1, 60, 10)))
    rises = play(path, *(["move", x, 40, 8, 8, 0, -40] for x in range(1, 60, 10)))
    assert [each[1] for each in falls] == [8, 8, 40, 40, 8, 40]
    assert [each[1] for each in rises] == [20, 0, 0, 0, 20, 0]


def test_a_game_makes_layers_solid_and_changes_shaped_tiles(tmp_path):
    low = element("tile", element("objectgroup", thing(y=8, width=16, height=8)), id=1, type="low")
    path = save_map(tmp_path / "m.tmx", (2, 1), tileset("a.png", low),
                    layer([[1, 0]], properties(dynamic=True), name="doors"),
                    element("objectgroup", thing(x=40, width=4, height=4), name="gate"))
    door, gate = ["touch", 15, 0, 1, 1], ["touch", 30, 0, 11, 1]
    results = play(path, door, gate, ["solid", "doors", 1], door, gate, ["solid", "gate", 1], gate,
                   ["tile", "doors", 0, 0, "low"], door, ["touch", 15, 8, 1, 1],
                   ["solid", "gate", 0], gate)
    assert [each for each in results if each is not None] == [
        False, False, True, False, True, False, True, False]


def floor_of(kind):
    """Its top is at y = 32, and it is 16 thick."""
    if kind == "objects":
        return [element("objectgroup", SOLID, thing(y=32, width=96, height=16))]
    unused = [shaped(1, polygon("0,16 16,0 16,16"))] * (kind == "cells among shapes")
    return tileset("a.png", *unused), layer([[0] * 6, [0] * 5 + [2], [1] * 6], SOLID)


@pytest.mark.parametrize("kind", ["cells", "cells among shapes", "objects"])
def test_a_box_in_the_floor_is_lifted_from_a_quarter_in_and_never_sinks(tmp_path, kind):
    path = save_map(tmp_path / "m.tmx", (6, 3), *floor_of(kind))
    depths = range(17)
    assert play(path, *(["move", 20, 16 + depth, 12, 16, 2, 5] for depth in depths)) == [
        [22, 16 + depth * (depth > 4), False, False, False, True] for depth in depths]
    assert [end[1] for end in play(path, *(["move", 20, 16 + depth, 12, 16, 0, -20]
                                           for depth in depths[5:]))] == list(range(1, 13))


def test_a_box_is_lifted_out_of_a_corner_and_leaves_a_gate_that_has_shut_on_it(tmp_path):
    path = save_map(tmp_path / "m.tmx", (6, 3), tileset("a.png"),
                    layer([[0, 0, 1, 0, 0, 0]] * 2 + [[1] * 6], SOLID))
    corner, fall, leave, deeper = play(
        path, ["move", 22, 17, 12, 16, 0, 0], ["move", 33, 16, 12, 16, 0, 9],
        ["move", 33, 16, 12, 16, -20, 1], ["move", 26, 16, 12, 16, 3, 0])
    assert [end[:2] for end in (corner, fall, leave, deeper)] == [
        [20, 16], [33, 16], [13, 16], [26, 16]]


@pytest.mark.parametrize("ramp", ["0,16 16,8 16,16", "0,16 16,14 16,16", "0,16 16,0 16,16",
                                  "0.2,15.9 16,8 16,16.2"])
@pytest.mark.parametrize("flip", [0, FLIP_X, FLIP_Y])
def test_a_box_one_pixel_wide_falls_through_no_column_of_a_ramp(tmp_path, ramp, flip):
    path = save_map(tmp_path / "m.tmx", (1, 1), tileset("a.png", shaped(0, polygon(ramp))),
                    layer([[1 | flip]], SOLID))
    assert all(end[5] for end in play(path, *(["move", x, -9, 1, 8, 0, 30] for x in range(16))))


def test_one_object_is_switched_off_and_on(tmp_path):
    bar = dict(y=16, width=10, height=4)
    names = "wall", "ledge", "cleared", "sprite", "plain"
    path = save_map(tmp_path / "m.tmx", (4, 4), tileset("a.png"), element(
        "objectgroup", SOLID, thing(name="wall", x=0, **bar),
        thing(PLATFORM, name="ledge", x=10, **bar),
        thing(properties(solid=False), name="cleared", x=20, **bar),
        thing(properties(sprite=True), name="sprite", gid=1, x=30, y=20, width=10, height=4),
        thing(x=50, **bar)), element("objectgroup", thing(name="plain", x=40, **bar)))

    def stops(*switches):
        ends = play(path, *(["object", name, on] for on in switches for name in names),
                    *(["move", x, y, 8, 8, 0, dy] for y, dy in ((0, 40), (40, -40))
                      for x in range(1, 60, 10)))[-12:]
        return "".join("#" if rise[4] else "-" if fall[5] else "."
                       for fall, rise in zip(ends, ends[6:]))
    assert (stops(), stops(0), stops(0, 1), stops(1, 0)) == ("#-...#", ".....#", "#-####", ".....#")


def test_an_object_can_be_the_only_solid_thing_of_a_map(tmp_path):
    path = save_map(tmp_path / "m.tmx", (1, 1),
                    element("objectgroup", thing(name="door", width=4, height=4)))
    touch = ["touch", 0, 0, 1, 1]
    assert play(path, touch, ["object", "door", 1], touch) == [False, None, True]


@pytest.mark.parametrize("platform", [False, True], ids=["solid", "platform"])
@pytest.mark.parametrize("speed", [(0.3, 0), (-7, 0), (0, 6), (0, -6), (1.5, -0.4)], ids=str)
def test_a_rider_keeps_its_place_on_a_solid_mover(tmp_path, speed, platform):
    path = save_map(tmp_path / "m.tmx", (1, 1))
    tick = ["step", 0, *(int(each * ONE) for each in speed)], ["step", 1, 0, ONE // 4]
    ends = play(path, ["mover", 0, 0, 50, 32, 4, dict(solid=True, platform=platform)],
                ["mover", 1, 9, 42, 8, 8, {}], tick[1], *tick * 20)[3:]
    assert ends[-2][:2] != [0, 50]
    assert ends[1::2] == [[x + 9, y - 8, False, False, False, True] for x, y, *_ in ends[::2]]


def test_a_fast_platform_catches_a_faller_and_one_that_jumps_away_leaves_it(tmp_path):
    path = save_map(tmp_path / "m.tmx", (1, 1))
    fall = ["step", 1, 0, 5 * ONE]
    ends = play(path, ["mover", 0, 0, 50, 32, 2, dict(solid=True, platform=True)],
                ["mover", 1, 9, 30, 8, 8, {}], fall, ["step", 0, 0, -20 * ONE], fall,
                ["step", 0, 200 * ONE, 0], fall)
    assert (ends[4], ends[6][:2]) == ([9, 22, False, False, False, True], [9, 27])


ROCK = element("objectgroup", SOLID, thing(element("ellipse"), x=-16, y=-16, width=32, height=32))


@pytest.mark.parametrize("speed", [1, 0.4])
def test_seen_from_above_a_box_slides_round_a_rock_every_way_alike(tmp_path, speed):
    path = save_map(tmp_path / "m.tmx", (1, 1), ROCK)

    def centres(x, y):
        """Of a box that goes along (x, y), ten pixels off the rock's middle."""
        start = ["mover", 0, -30 * x + 10 * y - 4, -30 * y + 10 * x - 4, 8, 8, dict(top_down=True)]
        ends = play(path, start, *[["step", 0, int(speed * ONE) * x, int(speed * ONE) * y]] * 99)
        assert not any(any(end[2:]) for end in ends[1:])
        return [((end[0] + 4) * x + (end[1] + 4) * y, (end[0] + 4) * y + (end[1] + 4) * x)
                for end in ends[1:]]
    assert centres(1, 0)[-1][1] == 20
    assert centres(1, 0) == centres(0, 1) == centres(-1, 0) == centres(0, -1)


@pytest.mark.parametrize("x, y", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_round_rock_stops_a_hero_only_head_on_and_an_arrow_always(tmp_path, x, y):
    path = save_map(tmp_path / "m.tmx", (1, 1), ROCK)

    def is_stopped(lane, size, **options):
        corner = -30 * x + lane * abs(y) - size // 2, -30 * y + lane * abs(x) - size // 2
        ends = play(path, ["mover", 0, *corner, size, size, options],
                    *[["step", 0, ONE * x, ONE * y]] * 70)
        return any(ends[-1][2:])
    # The rock's front is flat for 4 pixels to each side of its middle.
    assert [lane for lane in range(-9, 10) if is_stopped(lane, 12, top_down=True)] == [
        *range(-3, 4)]
    assert [lane for lane in range(-18, 19, 2) if is_stopped(lane, 2, straight=True)] == [
        *range(-16, 17, 2)]


def test_a_walker_never_creeps_down_a_slope_and_a_box_pressed_into_one_never_trembles(tmp_path):
    path = save_map(tmp_path / "m.tmx", (1, 1), ROCK)
    walker = play(path, ["mover", 0, 8, -30, 8, 8, {}], *[["step", 0, 0, ONE]] * 40)
    assert {end[0] for end in walker[1:]} == {8} and walker[-1][5]
    for speed in (0.7, 0.7), (1.3, 0.9), (0.5, 0.6):
        ends = play(path, ["mover", 0, -28, -27, 8, 8, dict(top_down=True)],
                    *[["step", 0, *(int(each * ONE) for each in speed)]] * 90)
        places = [place for place, _ in itertools.groupby(tuple(end[:2]) for end in ends[1:])]
        assert len(places) == len(set(places)), speed


def test_the_longest_step_jumps_no_wall_and_far_objects_cost_nothing(tmp_path):
    far = [thing(x=x, y=y, width=1, height=9) for x, y in ((4e6, 0), (-4e6, 0), (0, 4e6))]
    path = save_map(tmp_path / "m.tmx", (1, 1), element(
        "objectgroup", SOLID, *far, polygon("0,0 9,9 0,9", y=-99)))
    most = 2 ** 31 - 1
    ends = play(path, *(["move", 0, 0, 8, 8, *step] for step in ((most, 0), (-most - 1, 0),
                                                                 (0, most))))
    assert [end[:2] for end in ends] == [[3999992, 0], [-3999999, 0], [0, 3999992]]
    assert len(bake("--game", path).pack) < 4000


HILL = [(0, 48), (32, 48), (64, 16), (80, 16), (112, 48), (160, 48)]


def hill_of_tiles(flags):
    up = shaped(1, polygon("0,16 16,0 16,16"))
    down = 2 | FLIP_X
    return tileset("a.png", up), layer([[0] * 10, [0, 0, 0, 2, 1, down, 0, 0, 0, 0],
                                        [0, 0, 2, 1, 1, 1, down, 0, 0, 0], [1] * 10], flags)


def hill_of_points(flags, kind):
    points = HILL + [(160, 64), (0, 64)] * (kind == "polygon")
    return [element("objectgroup", flags,
                    polygon(" ".join(f"{x},{y}" for x, y in points), kind=kind))]


@pytest.mark.parametrize("flags", [SOLID, PLATFORM], ids=["solid", "platform"])
@pytest.mark.parametrize("kind", ["tiles", "polygon", "polyline"])
def test_a_walker_keeps_to_a_hill_at_its_full_speed(tmp_path, kind, flags):
    hill = hill_of_tiles(flags) if kind == "tiles" else hill_of_points(flags, kind)
    path = save_map(tmp_path / "m.tmx", (10, 4), *hill)

    def top(x):  # of a box of 8x12, on the highest ground under it
        return int(min(np.interp(range(x, x + 9), *zip(*HILL)))) - 12
    moves = [(x, dx) for x in range(8, 140) for dx in (-5, -1, 1, 3)]
    assert play(path, *(["move", x, top(x), 8, 12, dx, 1] for x, dx in moves)) == [
        [x + dx, top(x + dx), False, False, False, True] for x, dx in moves]


def test_steep_slopes_and_level_steps_are_walls(tmp_path):
    path = save_map(tmp_path / "m.tmx", (9, 9), element(
        "objectgroup", SOLID, thing(y=60, width=140, height=9), thing(y=59, width=9, height=1),
        polygon("100,60 110,10 110,60")))
    left, right = play(path, ["move", 50, 52, 8, 8, -50, 1], ["move", 50, 52, 8, 8, 60, 1])
    assert left == [9, 52, True, False, False, True]
    assert right == [92, 52, False, True, False, True]


def test_a_box_passes_under_a_sloped_platform_and_is_not_dragged_down_unless_pulled(tmp_path):
    path = save_map(tmp_path / "m.tmx", (9, 9), element(
        "objectgroup", thing(SOLID, y=60, width=140, height=9),
        polygon("20,60 60,20", PLATFORM, kind="polyline")))
    under = play(path, *(["move", x, 52, 8, 8, -1, 1] for x in range(70, 5, -1)))
    assert {each[1] for each in under} == {52}
    assert play(path, ["move", 32, 32, 8, 8, -6, 0])[0][:2] == [26, 32]


GRIDS = [dict(orientation="isometric"), dict(orientation="staggered", staggeraxis="y"),
         dict(orientation="staggered", staggeraxis="x", staggerindex="even"),
         dict(orientation="hexagonal", staggeraxis="y", hexsidelength=8),
         dict(orientation="hexagonal", staggeraxis="x", hexsidelength=8, staggerindex="even")]


@pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: "-".join(map(str, grid.values())))
def test_on_every_grid_solid_cells_are_where_they_are_drawn(tmp_path, grid):
    """The tile's art is the cell's shape, so the picture shows what should be solid."""
    side = grid.get("hexsidelength", 0)
    flat_x, flat_y = (side, 0) if grid.get("staggeraxis") == "x" else (0, side)
    y, x = np.mgrid[0:16, 0:32] + 0.5
    inside = (np.maximum(abs(x - 16) - flat_x / 2, 0) / (16 - flat_x / 2)
              + np.maximum(abs(y - 8) - flat_y / 2, 0) / (8 - flat_y / 2)) < 1
    Image.fromarray(np.dstack([inside * np.uint8(255)] * 4)).save(tmp_path / "cell.png")
    path = save_map(tmp_path / "m.tmx", (7, 6), tileset("cell.png", tile=(32, 16)),
                    layer(random_gids(7, 6, [0, 1]), SOLID, offsetx=-5, offsety=3), tile=(32, 16),
                    **grid)
    drawn = bake_one(path).picture.any(axis=2)
    assert drawn.any() and (solid_pixels(path, 0, 0, *drawn.shape[::-1]) == drawn).all()


def test_an_isometric_tileset_has_its_shapes_on_the_cell_at_its_foot(tmp_path):
    half = shaped(0, thing(x=0, y=0, width=16, height=8), flags=SOLID)
    path = save_map(tmp_path / "m.tmx", (1, 1), tileset(
        "a.png", element("grid", orientation="isometric", width=32, height=16), half,
        tile=(32, 32)), layer([[1]]), tile=(32, 16), orientation="isometric")
    y, x = np.mgrid[-16:16, 0:32] + 0.5
    along, across = y + (x - 16) / 2, y - (x - 16) / 2
    expected = (0 < along) & (along < 16) & (0 < across) & (across < 8)
    assert (solid_pixels(path, 0, -16, 32, 32) == expected).all()


class RandomMap:
    """Tiles and objects of every shape, with the model of what they make solid."""
    CELLS = 7
    LAYERS = "tiles", "whole", "solid", "platform"

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.pieces = []

    def shape(self, reach, size):
        kind = self.random.choice(["rectangle", "rectangle", "ellipse", "capsule", "polygon",
                                   "polygon", "polyline"])
        degrees = self.random.choice([0, 0, 90, self.random.uniform(-360, 360)])
        points = self.random.uniform(0, size, (self.random.integers(3, 6), 2))
        return Shape(kind, *self.random.uniform(0, reach, 2), *self.random.uniform(3, size, 2),
                     degrees, list(map(tuple, points)))

    def pixels(self, shape, to_world, from_world):
        turned = (turn(x, y, shape.degrees) for x, y in shape.points)
        points = [to_world(x + shape.x, y + shape.y) for x, y in turned]
        if shape.kind == "polyline":
            return line_pixels(points)
        inside = shape.pixels(lambda x, y: turn(from_world(x, y)[0] - shape.x,
                                                from_world(x, y)[1] - shape.y, -shape.degrees))
        return inside | ramp_pixels(points) if shape.kind == "polygon" else inside

    def place(self, reach, size, places, name=""):
        """A shape's XML, and its pixels and slopedness in each of the places."""
        while True:
            shape = self.shape(reach, size)
            try:
                pixels = [self.pixels(shape, *place) for place in places]
            except Doubt:
                continue
            points = " ".join(f"{x},{y}" for x, y in shape.points)
            child = "" if shape.kind == "rectangle" else element(shape.kind, points=points)
            xml = thing(child, x=shape.x, y=shape.y, width=shape.width, height=shape.height,
                        rotation=shape.degrees, name=name)
            return xml, pixels, shape.kind != "rectangle" or shape.degrees % 90 != 0

    @staticmethod
    def tile_place(gid, left, top):
        """Tiled swaps the axes first, and then flips."""
        def flip(x, y):
            return 16 - x if gid & FLIP_X else x, 16 - y if gid & FLIP_Y else y

        def swap(x, y):
            return (y, x) if gid & FLIP_DIAGONAL else (x, y)
        return (lambda x, y: np.add(flip(*swap(x, y)), (left, top)),
                lambda x, y: swap(*flip(x - left, y - top)))

    def tiles(self, offset):
        """Tiles 1 and 2 are whole, 3 to 6 have shapes, and the even ones are platforms."""
        gids = random_gids(self.CELLS, self.CELLS, [0] * 14 + [1, 2, 3, 4, 5, 6],
                           self.random.integers(1 << 30), ALL_FLIPS)
        described = []
        for number in range(1, 7):
            kind = "solid" if number % 2 else "platform"
            places = [self.tile_place(gids[row, column], column * 16 + offset[0],
                                      row * 16 + offset[1])
                      for row, column in np.argwhere(gids & 255 == number)]
            xml, pixels, sloped = self.place(8, 14, places) if number > 2 else (
                "", [Shape("rectangle", 0, 0, 16, 16).pixels(back) for _, back in places], False)
            self.pieces += [Piece(each, kind, sloped, "tiles") for each in pixels]
            described.append(shaped(number - 1, xml, flags=properties(**{kind: True})))
        return tileset("a.png", *described), layer(gids, name="tiles", offsetx=offset[0],
                                                   offsety=offset[1])

    def whole_tiles(self, offset, name="whole", empty=30):
        """A layer with no shapes at all, which the engine searches in another way."""
        gids = random_gids(self.CELLS, self.CELLS, [0] * empty + [1, 2],
                           self.random.integers(1 << 30))
        for row, column in np.argwhere(gids):
            _, back = self.tile_place(0, column * 16 + offset[0], row * 16 + offset[1])
            kind = "solid" if gids[row, column] == 1 else "platform"
            self.pieces.append(Piece(Shape("rectangle", 0, 0, 16, 16).pixels(back), kind, False,
                                     name))
        return layer(gids, name=name, offsetx=offset[0], offsety=offset[1])

    def objects(self, kind, offset):
        place = (lambda x, y: (x + offset[0], y + offset[1]),
                 lambda x, y: (x - offset[0], y - offset[1]))
        things = [self.place(100, 36, [place], f"{kind}{i}") for i in range(4)]
        self.pieces += [Piece(pixels, kind, sloped, kind, f"{kind}{i}")
                        for i, (_, (pixels,), sloped) in enumerate(things)]
        return element("group", properties(**{kind: True}),
                       element("objectgroup", *(xml for xml, _, _ in things), name=kind,
                               offsety=offset[1]),
                       offsetx=offset[0])

    def save(self, path, with_shapes):
        offsets = self.random.integers(0, 20, (4, 2)).tolist()
        if not with_shapes:
            kinds = tileset("a.png", element("tile", SOLID, id=0), element("tile", PLATFORM, id=1))
            return save_map(path, (self.CELLS, self.CELLS), kinds,
                            *(self.whole_tiles(offset, name, 14)
                              for offset, name in zip(offsets, self.LAYERS)))
        return save_map(path, (self.CELLS, self.CELLS), *self.tiles(offsets[0]),
                        self.objects("solid", offsets[1]), self.objects("platform", offsets[2]),
                        self.whole_tiles(offsets[3]))

    def box(self):
        return (*self.random.integers(0, 120, 2).tolist(),
                *self.random.integers(1, self.random.choice([8, 20]), 2).tolist())

    def moves(self, model, count):
        """Each starts where the last ended, more often than not, so that many are on slopes."""
        box = None
        for _ in range(count):
            if box is None or self.random.random() < 0.15 or not -20 < min(box) <= max(box) < 130:
                box = self.box()
            reach = self.random.choice([2, 4, 9, 36])
            dx, dy = self.random.integers([-reach, -reach // 2], reach + 1).tolist()
            end = model.move(box, dx, dy)
            yield ["move", *box, dx, dy], end
            box = (*end[:2], *box[2:])

    def mover_options(self):
        options = {name: bool(self.random.random() < odds) for name, odds in
                   dict(top_down=0.5, straight=0.2, solid=0.7, platform=0.3, only=0.2).items()}
        return dict(options, layer=[None, "solid"][self.random.integers(2)],
                    layers=[name for name in self.LAYERS if self.random.random() < 0.2])

    def steps(self, world, count):
        """Calls and their results, as eight movers take turns and objects come and go."""
        speeds = {}
        for turn_number in range(count):
            index = turn_number % 8
            mover = world.movers.get(index)
            if not mover or self.random.random() < 0.04 or not -20 < min(mover.box) <= max(
                    mover.box) < 130:
                box, options = self.box(), self.mover_options()
                world.start(index, Mover(box, **options))
                yield ["mover", index, *box, options], None
            name = self.pieces[self.random.integers(len(self.pieces))].name
            if name and self.random.random() < 0.02:
                world.off ^= {name}
                yield ["object", name, int(name not in world.off)], None
            if index not in speeds or self.random.random() < 0.2:
                unit = int(ONE * self.random.choice([0.3, 0.3, 1, 1, 1, 2.5, 18]))
                speeds[index] = tuple((self.random.integers(-2, 3, 2) * unit).tolist())
            yield ["step", index, *speeds[index]], world.step(index, speeds[index])


@pytest.mark.parametrize("seed, with_shapes", [(seed, seed < 7) for seed in range(9)])
def test_moves_agree_with_a_model_of_pixels(tmp_path, seed, with_shapes):
    level = RandomMap(seed)
    path = level.save(tmp_path / "m.tmx", with_shapes)
    model = World(level.pieces).model_for(Mover(None))
    assert (solid_pixels(path, -MARGIN, -MARGIN, SIDE, SIDE) == model.solid).all()

    calls, expected = zip(*level.moves(model, 2500))
    lifted = stuck = 0
    for call, end, result in zip(calls, expected, play(path, *calls)):
        assert result == end, call
        start, end = tuple(call[1:5]), (*result[:2], *call[3:5])
        assert model.solid[area(end)].sum() <= model.solid[area(start)].sum(), call
        assert model.depth(end) <= model.depth(start), call
        lifted += model.lifted(start) != start if touches(model.solid, start) else 0
        stuck += touches(model.solid, end)
    assert min(lifted, stuck) > 20, "too few boxes start inside something"
    on_slopes = sum(end[1] != call[2] + call[6] and not any(end[2:])
                    and not touches(model.solid, call[1:5]) for call, end in zip(calls, expected))
    assert on_slopes > 5 or not with_shapes, "too few moves follow a slope"


@pytest.mark.parametrize("seed, with_shapes", [(seed, seed < 13) for seed in range(10, 14)])
def test_movers_agree_with_a_model_of_pixels(tmp_path, seed, with_shapes):
    level = RandomMap(seed)
    path = level.save(tmp_path / "m.tmx", with_shapes)
    world = World(level.pieces)
    calls, expected = zip(*level.steps(world, 2500))
    for number, (end, result) in enumerate(zip(expected, play(path, *calls))):
        assert result == end, (number, calls[number])
    assert world.shoves > 10, "too few movers are carried or pushed"


def test_a_tile_object_has_its_tiles_shapes_scaled_flipped_and_turned(tmp_path):
    corner = shaped(0, thing(x=0, y=0, width=4, height=8), flags=SOLID)
    path = save_map(tmp_path / "m.tmx", (4, 4), tileset("a.png", corner), element(
        "objectgroup", thing(gid=1 | FLIP_X, x=10, y=20, width=32, height=16, rotation=90)))
    expected = np.zeros((64, 64), bool)
    expected[44:52, 18:26] = True
    assert (solid_pixels(path, 0, 0, 64, 64) == expected).all()


def test_a_large_box_on_rough_ground_meets_every_bump(tmp_path):
    teeth = [thing(x=2 * i, y=40 - (i == 140), width=1, height=9) for i in range(150)]
    path = save_map(tmp_path / "m.tmx", (1, 1), element("objectgroup", SOLID, *teeth))
    assert play(path, ["move", 0, 20, 300, 10, 0, 20])[0][1] == 29
