"""What Tiled 1.12 added, and old or broken maps that it opens. The installed Tiled is too old to
draw them, so the pixels come from formulas."""

import numpy as np
import pytest
from PIL import Image

from tools.content import samples
from tools.content.baking import assert_like, bake, bake_one, solid_pixels
from tools.content.maps import (animation, element, flatten, layer, make_art, paint, properties,
                                random_gids, save_map, save_xml, tileset)
from harness import assert_same_picture

SHEET = tileset("a.png")


def hard_light(below, above):
    return np.where(above <= 0.5, 2 * above * below, 1 - 2 * (1 - above) * (1 - below))


def soft_light(below, above):
    lifted = np.where(below <= 0.25, ((16 * below - 12) * below + 4) * below, np.sqrt(below))
    return below + (2 * above - 1) * np.where(above <= 0.5, below * (1 - below), lifted - below)


# As in the W3C's "Compositing and Blending", which Qt follows.
MODES = {
    "normal": lambda below, above: above,
    "add": lambda below, above: np.minimum(below + above, 1),
    "multiply": np.multiply,
    "screen": lambda below, above: below + above - below * above,
    "overlay": lambda below, above: hard_light(above, below),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda below, above: np.minimum(below / np.maximum(1 - above, 1e-9), 1),
    "color-burn": lambda below, above: 1 - np.minimum((1 - below) / np.maximum(above, 1e-9), 1),
    "hard-light": hard_light,
    "soft-light": soft_light,
    "difference": lambda below, above: abs(below - above),
    "exclusion": lambda below, above: below + above - 2 * below * above,
}


def blend(below, above, mode="normal", opacity=1.0):
    """Both are RGBA, and `below` is opaque."""
    under, over = below[..., :3] / 255, above[..., :3] / 255
    mixed = under + (MODES[mode](under, over) - under) * above[..., 3:] / 255 * opacity
    return np.rint(mixed * 255).astype(int) >> 2


def assert_close(expected, actual, steps=1):
    assert abs(expected - actual).max() <= steps


def save_json(path, *layers, **members):
    return samples.save_json(path, samples.json_map(*layers, **{
        "tilewidth": 16, "tileheight": 16, **members,
        "tilesets": [{"firstgid": 1, "image": "a.png", "tilewidth": 16, "tileheight": 16}]}))


@pytest.fixture
def art(tmp_path):
    """Tile 1 is opaque, and tile 2 has holes."""
    art = make_art(tmp_path / "a.png", 32, 16, colours=8, alphas=(0, 255, 255))
    art[:, :16, 3] = 255
    Image.fromarray(art).save(tmp_path / "a.png")
    return art


@pytest.mark.parametrize("mode", MODES)
def test_blend_modes(tmp_path, art, mode):
    tmx = save_map(tmp_path / "m.tmx", (1, 1), SHEET, layer([[1]]), layer([[2]], mode=mode))
    one = dict(width=1, height=1)
    tmj = save_json(tmp_path / "m.tmj", samples.json_layer(data=[1], **one),
                    {"type": "objectgroup", "mode": mode, "opacity": 0.6,
                     "objects": [{"gid": 2, "y": 16}]}, **one)
    baked = bake(tmx, tmj)
    for asset, opacity in zip(baked.assets, (1, 0.6)):
        assert_close(blend(art[:, :16], art[:, 16:], mode, opacity), asset.picture)
    assert "note" not in baked.report


def test_a_mode_has_no_effect_on_a_hidden_layer_or_a_group(tmp_path, art):
    path = save_map(tmp_path / "m.tmx", (1, 1), SHEET, layer([[1]]),
                    element("group", layer([[2]]), mode="screen"),
                    layer([[1]], mode="multiply", visible=0))
    assert_same_picture(flatten(art[:, :16], art[:, 16:]), bake_one(path).picture)


def test_object_opacity(tmp_path, art):
    save_xml(tmp_path / "s.tsx", tileset("a.png", firstgid=None))
    save_xml(tmp_path / "t.tx", element("template", element("tileset", firstgid=1, source="s.tsx"),
                                        element("object", gid=2, opacity=0.25)))
    paths = [save_map(tmp_path / f"{number}.tmx", (1, 1), SHEET, layer([[1]]), objects)
             for number, objects in enumerate([
                 element("objectgroup", element("object", gid=2, y=16, opacity=0.25)),
                 element("objectgroup", element("object", gid=2, y=16, opacity=0.5), opacity=0.5),
                 element("objectgroup", element("object", template="t.tx", y=16))])]
    one = dict(width=1, height=1)
    paths.append(save_json(
        tmp_path / "m.tmj", samples.json_layer(data=[1], **one),
        {"type": "objectgroup", "objects": [{"gid": 2, "y": 16, "opacity": 0.25}]}, **one))
    for asset in bake(*paths).assets:
        assert_close(blend(art[:, :16], art[:, 16:], opacity=0.25), asset.picture)


SKEWS = [(8, 0), (-5, 0), (0, 4), (3, -6)]


def origin_of(skew, columns, rows):
    return np.array([max(-skew[0] * rows, 0), max(-skew[1] * columns, 0)])


@pytest.mark.parametrize("order", ["right-down", "left-up"])
@pytest.mark.parametrize("skew", SKEWS, ids=str)
def test_oblique_grids(tmp_path, art, skew, order):
    """A tile stands upright on the bottom left corner of its leaning cell."""
    gids = random_gids(4, 3, [0, 1, 2])
    origin, margin = origin_of(skew, 4, 3), 32
    width, height = 64 + abs(skew[0]) * 3, 48 + abs(skew[1]) * 4
    expected = np.zeros((height + 2 * margin, width + 2 * margin, 4), np.uint8)

    def stand(gid, x, y):
        left, bottom = origin + margin + (x + y * skew[0] // 16, y + x * skew[1] // 16)
        tile = paint([[gid]], art)
        np.copyto(expected[bottom - 16:bottom, left:left + 16], tile, where=tile[..., 3:] > 0)
    for (row, column), gid in list(np.ndenumerate(gids))[::-1 if order == "left-up" else 1]:
        stand(gid, column * 16, row * 16 + 16)
    stand(2, 32, 32)

    grid = dict(orientation="oblique", skewx=skew[0], skewy=skew[1], renderorder=order)
    thing, size = dict(gid=2, x=32, y=32), dict(width=4, height=3)
    tmx = save_map(tmp_path / "m.tmx", (4, 3), SHEET, layer(gids),
                   element("objectgroup", element("object", **thing)), **grid)
    tmj = save_json(tmp_path / "m.tmj", samples.json_layer(data=gids.ravel().tolist(), **size),
                    {"type": "objectgroup", "objects": [thing]}, **size, **grid)
    for asset in bake(tmx, tmj).assets:
        assert_same_picture(flatten(expected)[margin:-margin, margin:-margin], asset.picture)


@pytest.mark.parametrize("skew", SKEWS, ids=str)
def test_an_oblique_cell_is_solid_as_a_parallelogram(tmp_path, art, skew):
    gids = random_gids(4, 3, [0, 1])
    path = save_map(tmp_path / "m.tmx", (4, 3), SHEET, layer(gids, properties(solid=True)),
                    orientation="oblique", skewx=skew[0], skewy=skew[1])
    centres = np.dstack(np.mgrid[0:80, 0:90][::-1]) + 0.5 - origin_of(skew, 4, 3)
    cells = centres @ np.linalg.inv([[16, skew[1]], [skew[0], 16]])
    column, row = np.clip(np.floor(cells).astype(int) + 1, 0, (5, 4)).transpose(2, 0, 1)
    off_edges = (abs(cells - np.rint(cells)) > 1e-6).all(axis=2)
    expected = np.pad(gids, 1)[row, column] > 0
    assert expected.any() and (solid_pixels(path, 0, 0, 90, 80) == expected)[off_edges].all()


@pytest.mark.parametrize("options", [[], ["--game"]], ids=str)
def test_unknown_tiles_are_left_out_with_a_note(tmp_path, art, options):
    path = save_map(tmp_path / "m.tmx", (2, 2), SHEET, layer([[1, 2], [12 | 1 << 31, 12]]),
                    element("objectgroup", element("object", id=7, gid=9, y=16)))
    baked = bake(*options, path)
    assert_same_picture(flatten(paint([[1, 2], [0, 0]], art)), baked.assets[0].picture)
    assert ('m.tmx:5: layer "tiles": tile id 12, first at column 0, row 1: it is in no tileset'
            in baked.report)
    assert "object 7: its tile id 9 is in no tileset" in baked.report
    assert baked.report.count("note:") == 2


def test_a_frame_whose_tile_has_gone_is_left_out_with_a_note(tmp_path, art):
    tiles = (element("tile", animation((5, 100), (1, 100), (0, 200)), id=0),
             element("tile", animation((2, 100)), id=1))
    tmx = save_map(tmp_path / "m.tmx", (2, 1), tileset("a.png", *tiles), layer([[1, 2]]))
    for ticks, gid in (0, 2), (8, 1), (20, 1), (22, 2):
        baked = bake(f"--ticks={ticks}", tmx)
        assert_same_picture(flatten(paint([[gid, 2]], art)), baked.assets[0].picture)
    assert "m.tmx:9: tile 1: its animation shows tile 2, which does not exist" in baked.report
    sheet = bake_one(save_xml(tmp_path / "s.tsx", tileset("a.png", *tiles)))
    assert sheet.frames[0]["steps"] == [[1, 100], [0, 300]]


def test_animations_given_as_properties(tmp_path, art):
    steps = {"animation-frame0": "1", "animation-delay0": "20", "animation-frame1": 0,
             "animation-delay1": 10, "animation-frame2": "1"}  # which has no delay, and so ends it
    tmx = save_map(tmp_path / "m.tmx", (1, 1),
                   tileset("a.png", element("tile", properties(**steps), id=0)), layer([[1]]))
    tsj = samples.save_json(tmp_path / "s.tsj", {
        "image": "a.png", "tilewidth": 16, "tileheight": 16, "tileproperties": {"0": steps}})
    assert bake_one(tsj).frames[0]["steps"] == [[1, 200], [0, 300]]
    for ticks, gid in (0, 2), (15, 1), (22, 2):
        assert_same_picture(flatten(paint([[gid]], art)), bake_one(f"--ticks={ticks}", tmx).picture)


def test_a_grey_with_a_blend_mode_in_another_plane(tmp_path, art):
    grey = np.full((16, 16, 4), (140, 140, 140, 255), np.uint8)
    Image.fromarray(grey).save(tmp_path / "grey.png")
    for mode in "multiply", "screen":
        path = save_map(tmp_path / "m.tmx", (1, 1), SHEET, tileset("grey.png", firstgid=3),
                        layer([[1]]), layer([[3]], properties(foreground=True), mode=mode))
        assert_close(blend(art[:, :16], grey, mode), bake_one("--game", path).picture)


def test_blend_modes_in_another_plane(tmp_path, art):
    cases = [(mode, opacity) for mode in MODES for opacity in (1, 0.6)]
    arguments = []
    for number, (mode, opacity) in enumerate(cases):
        above = layer([[2]], properties(foreground=True), mode=mode, opacity=opacity)
        arguments += ["+", save_map(tmp_path / f"{number}.tmx", (1, 1), SHEET, layer([[1]]), above)]
    baked = bake("--game", *arguments[1:])
    assert [len(world.planes) for world in baked.assets] == [2] * len(cases)
    for world, case in zip(baked.assets, cases):
        assert_close(blend(art[:, :16], art[:, 16:], *case), world.picture)
    assert "note" not in baked.report


def test_coloured_lights_with_more_translucent_colours_than_blend_indices(tmp_path):
    """Two modes and a plain mist share a plane, and the tiles are taller than 16 rows."""
    y, x = np.mgrid[:40, :40]
    ramp = np.dstack([255 - 2 * x, 120 + 3 * y, 90 + x + y, 255 + 0 * x])
    layers = [(ramp // (4, 4, 4, 1) + (90, 60, 30, 0), "normal", y >= 0),
              (ramp, "multiply", y < 30), (ramp // (5, 5, 5, 1), "add", y < 20),
              (ramp // (1, 1, 1, 3), "normal", y >= 30)]
    shown = np.zeros((40, 40, 3))
    for rgba, mode, where in layers:
        rgba[..., 3] *= where
        shown += (MODES[mode](shown, rgba[..., :3] / 255) - shown) * rgba[..., 3:] / 255
    Image.fromarray(np.uint8(np.hstack([each[0] for each in layers]))).save(tmp_path / "a.png")
    size = dict(tilewidth=40, tileheight=40)
    world = bake_one("--game", save_map(
        tmp_path / "m.tmx", (1, 1), tileset("a.png", **size),
        *(layer([[gid]], properties(foreground=gid > 1), mode=mode)
          for gid, (_, mode, _) in enumerate(layers, 1)), **size))
    assert len(world.planes) == 2
    assert_like(np.uint8(np.rint(shown * 255)) >> 2, world.picture)
