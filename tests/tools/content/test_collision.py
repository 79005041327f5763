"""From a map to where a box stops: the command and the engine together."""

import numpy as np
import pytest
from PIL import Image

from tools.content.baking import bake, bake_one, export, play, solid_pixels
from tools.content.collision_model import (MARGIN, SIDE, Doubt, Model, Shape, line_pixels, touches,
                                           turn)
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


def test_a_box_leaves_a_shape_that_it_is_deep_in_but_sinks_no_further_into_one(tmp_path):
    path = save_map(tmp_path / "m.tmx", (4, 4), element(
        "objectgroup", SOLID, polygon("0,20 60,20 60,60 30,64 0,60")))
    deep, shallow, out = play(path, ["move", 20, 30, 8, 8, 0, -30], ["move", 20, 14, 8, 8, 0, 5],
                              ["move", 20, 14, 8, 8, 0, -5])
    assert (deep[1], shallow[1], out[1]) == (0, 14, 9)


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

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.model = Model()

    def shape(self, reach, size):
        kind = self.random.choice(["rectangle", "rectangle", "ellipse", "capsule", "polygon",
                                   "polygon", "polyline"])
        degrees = self.random.choice([0, 0, 90, self.random.uniform(-360, 360)])
        points = self.random.uniform(0, size, (self.random.integers(3, 6), 2))
        return Shape(kind, *self.random.uniform(0, reach, 2), *self.random.uniform(3, size, 2),
                     degrees, list(map(tuple, points)))

    def pixels(self, shape, to_world, from_world):
        if shape.kind != "polyline":
            return shape.pixels(lambda x, y: turn(from_world(x, y)[0] - shape.x,
                                                  from_world(x, y)[1] - shape.y, -shape.degrees))
        turned = (turn(x, y, shape.degrees) for x, y in shape.points)
        return line_pixels([to_world(x + shape.x, y + shape.y) for x, y in turned])

    def place(self, reach, size, places):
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
                        rotation=shape.degrees)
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
            for each in pixels:
                self.model.add(each, kind, sloped)
            described.append(shaped(number - 1, xml, flags=properties(**{kind: True})))
        return tileset("a.png", *described), layer(gids, offsetx=offset[0], offsety=offset[1])

    def whole_tiles(self, offset):
        """A layer with no shapes at all, which the engine searches in another way."""
        gids = random_gids(self.CELLS, self.CELLS, [0] * 30 + [1, 2], self.random.integers(1 << 30))
        for row, column in np.argwhere(gids):
            _, back = self.tile_place(0, column * 16 + offset[0], row * 16 + offset[1])
            self.model.add(Shape("rectangle", 0, 0, 16, 16).pixels(back),
                           "solid" if gids[row, column] == 1 else "platform", False)
        return layer(gids, offsetx=offset[0], offsety=offset[1])

    def objects(self, kind, offset):
        place = (lambda x, y: (x + offset[0], y + offset[1]),
                 lambda x, y: (x - offset[0], y - offset[1]))
        things = [self.place(100, 36, [place]) for _ in range(4)]
        for _, (pixels,), sloped in things:
            self.model.add(pixels, kind, sloped)
        return element("group", properties(**{kind: True}),
                       element("objectgroup", *(xml for xml, _, _ in things), offsety=offset[1]),
                       offsetx=offset[0])

    def moves(self, count):
        """Each starts where the last ended, more often than not, so that many are on slopes."""
        box = None
        while count > 0:
            if box is None or self.random.random() < 0.15 or not -20 < min(box) <= max(box) < 130:
                box = (*self.random.integers(0, 120, 2).tolist(),
                       *self.random.integers(1, self.random.choice([8, 20]), 2).tolist())
            if touches(self.model.solid, box):
                box = None
                continue
            reach = self.random.choice([2, 4, 9, 36])
            dx, dy = self.random.integers([-reach, -reach // 2], reach + 1).tolist()
            end = self.model.move(box, dx, dy)
            yield ["move", *box, dx, dy], end
            box = (*end[:2], *box[2:])
            count -= 1


@pytest.mark.parametrize("seed", range(8))
def test_moves_agree_with_a_model_of_pixels(tmp_path, seed):
    level = RandomMap(seed)
    offsets = level.random.integers(0, 20, (4, 2)).tolist()
    path = save_map(tmp_path / "m.tmx", (level.CELLS, level.CELLS), *level.tiles(offsets[0]),
                    level.objects("solid", offsets[1]), level.objects("platform", offsets[2]),
                    level.whole_tiles(offsets[3]))
    assert (solid_pixels(path, -MARGIN, -MARGIN, SIDE, SIDE) == level.model.solid).all()

    calls, expected = zip(*level.moves(2500))
    for call, end, result in zip(calls, expected, play(path, *calls)):
        assert result == end, call
        assert not touches(level.model.solid, (*result[:2], *call[3:5])), call
    assert sum(end[1] != call[2] + call[6] and not any(end[2:])
               for call, end in zip(calls, expected)) > 5, "too few moves follow a slope"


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
