"""Aseprite's own files, against plain models of what its editor shows."""

import struct

import numpy as np
import pytest

from tools.content import ase_files as ase
from tools.content import maps
from tools.content.ase_files import (BACKGROUND, BLENDED_GROUPS, GROUP, LAYER_OPACITY, REFERENCE,
                                     TILEMAP, VISIBLE, cel, layer, save)
from tools.content.aseprite import assert_frames, export, make_frames, milliseconds, tag
from tools.content.baking import bake, bake_one, refusal

A, B, C = make_frames(3)
CLEAR = np.zeros_like(A)
INKS = np.c_[np.random.default_rng(1).integers(4, 60, (8, 3)) * 4, [255] * 8].astype(np.uint8)
INDICES = np.random.default_rng(2).integers(0, 8, (10, 12))


def stacked(*images):
    """From the back. No alpha is soft."""
    result = CLEAR
    for image in images:
        result = np.where(image[..., 3:] > 0, image, result)
    return result


def moved(image, x, y):
    canvas = np.zeros((110, 112, 4), np.uint8)
    canvas[50 + y:, 50 + x:][:image.shape[0], :image.shape[1]] = image
    return canvas[50:60, 50:62]


def assert_shows(path, *frames):
    assert_frames(bake_one("--game", path), frames)


def test_a_file_plays_as_its_export_does(tmp_path):
    frames = make_frames(5)
    tags = [tag("héros", 1, 3), tag("back", 1, 3, "reverse", 2), tag("sway", 0, 4, "pingpong"),
            tag("bob", 0, 2, "pingpong_reverse", 3)]
    path = ase.save_animation(tmp_path / "a.ase", frames, ase.tags(*tags), ase.chunk(0x7777, b"?"),
                              durations=[milliseconds(number) for number in range(5)])
    baked = bake("--game", path, export(tmp_path / "b.json", frames, tags))
    assert_frames(baked.assets[0], frames)
    direct, exported = ([(frame["name"], frame.get("steps")) for frame in asset.frames]
                        for asset in baked.assets)
    assert direct == exported and len(direct) == 9 and "note" not in baked.report


def test_cels_are_placed_clipped_and_linked(tmp_path):
    path = save(tmp_path / "a.aseprite",
                [layer(), layer(), cel(1, B, at=(5, 4)), cel(0, A, raw=True, at=(-3, -2))],
                [ase.linked_cel(0, 0, at=(-3, -2)), cel(1, C, at=(12, 0))], [],
                [ase.linked_cel(0, 1, at=(-3, -2)), ase.linked_cel(1, 2)],
                [ase.linked_cel(1, 0, at=(1, 1))])
    asset = bake_one("--game", path)
    first = moved(A, -3, -2)
    assert_frames(asset, [stacked(first, moved(B, 5, 4)), first, CLEAR, first, moved(B, 1, 1)])
    assert asset.frames[1]["box"] == asset.frames[3]["box"]
    assert asset.frames[0]["steps"] == [[number, 70 * (number + 1)] for number in range(5)]


@pytest.mark.parametrize("flags", [0, BLENDED_GROUPS])
def test_only_visible_layers_are_drawn(tmp_path, flags):
    layers = [layer(kind=GROUP), layer(kind=GROUP, level=1), layer(level=2), layer(0, level=1),
              layer(level=1), layer(0, GROUP), layer(kind=GROUP, level=1), layer(level=2),
              layer(VISIBLE | REFERENCE), layer(0, kind=9)]
    cels = [cel(2, A), cel(4, B, at=(6, 0)), *(cel(index, C) for index in (3, 7, 8, 9))]
    assert_shows(save(tmp_path / "a.ase", layers + cels, flags=flags), stacked(A, moved(B, 6, 0)))


def test_a_z_index_moves_a_cel_among_all_the_layers(tmp_path):
    images = [moved(image, x, 0) for image, x in ((A, 0), (B, 3), (C, 6))]
    orders = {(0, 0, 0): "012", (1, 0, 0): "102", (2, 0, 0): "102", (3, 0, 0): "120",
              (0, 0, -1): "012", (0, 0, -2): "021", (0, 0, -99): "201"}
    frames = [[cel(index, image, z_index=z) for index, image, z in zip((0, 1, 3), images, moves)]
              for moves in orders]
    frames[0][:0] = [layer(), layer(), layer(0), layer()]
    assert_shows(save(tmp_path / "a.ase", *frames),
                 *(stacked(*(images[int(each)] for each in order)) for order in orders.values()))
    behind = [layer(VISIBLE | BACKGROUND), layer(), cel(0, A), cel(1, B, z_index=-5)]
    assert_shows(save(tmp_path / "b.ase", behind), stacked(A, B))


def test_grey(tmp_path):
    assert_shows(save(tmp_path / "a.ase", [layer(), cel(0, A[..., [0, 3]])], bits=16),
                 A[..., [0, 0, 0, 3]])


@pytest.mark.parametrize("mode, level", [(4, 40), (12, 200), (13, 200), (14, 200)])
def test_a_grey_file_ignores_the_modes_of_colour(tmp_path, mode, level):
    """Mode 4 keeps the darker level. Hue, saturation and colour would keep the lower layer's."""
    back, front = np.full((2, *A.shape[:2], 2), [[[[40, 255]]], [[[200, 255]]]], np.uint8)
    path = save(tmp_path / "a.ase", [layer(), layer(mode=mode), cel(0, back), cel(1, front)],
                bits=16)
    assert_shows(path, np.full(A.shape, [level, level, level, 255], np.uint8))


@pytest.mark.parametrize("palettes", [
    [ase.palette(INKS), ase.old_palette(INKS[::-1])], [ase.old_palette(INKS)],
    [ase.old_palette(np.tile(INKS, (32, 1)), 6)]])
def test_indexed_with_each_form_of_palette(tmp_path, palettes):
    path = save(tmp_path / "a.ase", [*palettes, layer(), cel(0, INDICES)], bits=8, transparent=3)
    assert_shows(path, INKS[INDICES] * (INDICES != 3)[..., None])


def test_a_background_has_no_transparent_index_and_a_palette_may_change(tmp_path):
    changed = np.vstack([INKS[:2], INKS[:2], INKS[4:7], INKS[1:2]])  # index 7 is gone
    path = save(tmp_path / "a.ase",
                [ase.palette(INKS), layer(VISIBLE | BACKGROUND, opacity=0), cel(0, INDICES)],
                [ase.palette(INKS[:2], first=2, size=7), cel(0, INDICES)], bits=8, transparent=3)
    assert_shows(path, INKS[INDICES], changed[INDICES])


def test_indices_are_kept_in_the_files_own_palette_unless_layers_are_blended(tmp_path):
    colours = np.vstack([INKS[:4], INKS[:4]])
    frames = [[ase.palette(colours), layer(), layer(), cel(0, INDICES)], [cel(1, INDICES[::-1])]]
    path = save(tmp_path / "a.ase", *frames, bits=8)
    asset = bake_one("--game", path, "--palette", path)
    assert np.array_equal(asset.indices, np.hstack([INDICES, INDICES[::-1]]))
    assert np.array_equal(asset.palette[:8], colours[:, :3] >> 2)
    frames[1] = [cel(0, INDICES | 1), cel(1, INDICES[::-1], opacity=128)]
    blended = save(tmp_path / "b.ase", *frames, bits=8)
    assert "of the given palette" in bake("--game", blended, "--palette", path).report


def test_a_tilemap_has_flips_and_empty_tiles(tmp_path):
    tile, other = A[2:6, 2:6], B[3:7, 3:7]
    x, y, diagonal = ase.X_FLIP, ase.Y_FLIP, ase.DIAGONAL_FLIP
    tiles = [[1, 1 | x, 1 | y, 2], [1 | diagonal, 1 | diagonal | x, 0, 99]]
    empty, swapped = tile * 0, tile.swapaxes(0, 1)
    drawn = np.vstack([np.hstack([tile, tile[:, ::-1], tile[::-1], other]),
                       np.hstack([swapped, swapped[:, ::-1], empty, empty])])
    path = save(tmp_path / "a.ase",
                [ase.tileset([empty]), ase.tileset([other, tile, other], 1),
                 layer(kind=TILEMAP, tileset_id=1), ase.tilemap_cel(0, tiles, at=(-2, 1))],
                [ase.linked_cel(0, 0, at=(0, -3))])
    assert_shows(path, moved(drawn, -2, 1), moved(drawn, 0, -3))


def luminosity(colour):
    return colour @ [[0.3], [0.59], [0.11]]


def with_luminosity(colour, model):
    level = luminosity(model)
    colour = colour + level - luminosity(colour)
    low, high = colour.min(-1, keepdims=True), colour.max(-1, keepdims=True)
    colour = np.where(low < 0, level + (colour - level) * level / (level - low), colour)
    return np.where(high > 1, level + (colour - level) * (1 - level) / (high - level), colour)


def with_saturation(colour, model):
    spread = np.ptp(model, -1, keepdims=True) / np.ptp(colour, -1, keepdims=True)
    return (colour - colour.min(-1, keepdims=True)) * spread


def hard_light(b, s):
    return np.where(s < 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    lighter = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lighter - b)


# Of the backdrop and the source, in the file's order.
MODES = [lambda b, s: s, np.multiply, lambda b, s: b + s - b * s, lambda b, s: hard_light(s, b),
         np.minimum, np.maximum, lambda b, s: b / (1 - s), lambda b, s: 1 - (1 - b) / s, hard_light,
         soft_light, lambda b, s: abs(b - s), lambda b, s: b + s - 2 * b * s,
         lambda b, s: with_luminosity(with_saturation(s, b), b),
         lambda b, s: with_luminosity(with_saturation(b, s), b),
         lambda b, s: with_luminosity(s, b), with_luminosity, np.add, np.subtract, np.divide]
BACK, MIDDLE, FRONT = np.random.default_rng(3).integers(1, 255, (3, 10, 12, 4))
BACK[:4, :, 3], BACK[9, :, 3], FRONT[:, :4, 3] = 255, 0, 255


def blended(backdrop, source, mode=0, opacity=255):
    """RGBA from 0 to 255, not premultiplied."""
    (b, behind), (s, alpha) = (np.split(each / 255, [3], -1) for each in (backdrop, source))
    alpha = alpha * opacity / 255
    s = s + (MODES[mode](b, s).clip(0, 1) - s) * (behind + (1 - behind) * behind * alpha)
    both = alpha + behind - alpha * behind
    return np.concatenate([b + (s - b) * alpha / both, both], -1) * 255


def assert_near(asset, rgba):
    """A picture that is only shown is on black."""
    assert abs(asset.picture - rgba[..., :3] * rgba[..., 3:] / 255 // 4).max() <= 1


def test_each_blend_mode_with_opacity(tmp_path):
    paths = [save(tmp_path / f"{mode}.ase", [layer(), layer(mode=mode, opacity=240), cel(0, BACK),
                                             cel(1, FRONT, opacity=204)])
             for mode in range(len(MODES))]
    for mode, asset in zip(range(19), bake(*paths).assets, strict=True):
        assert_near(asset, blended(BACK, FRONT, mode, 192))


def test_the_header_says_whose_opacity_counts(tmp_path):
    chunks = [layer(), layer(kind=GROUP, mode=2, opacity=100), layer(level=1, opacity=200),
              layer(level=1, mode=1), cel(0, BACK), cel(2, MIDDLE), cel(3, FRONT)]
    old, plain, grouped = bake(*(save(tmp_path / f"{flags}.ase", chunks, flags=flags) for flags in (
        0, LAYER_OPACITY, LAYER_OPACITY | BLENDED_GROUPS))).assets
    assert_near(old, blended(blended(BACK, MIDDLE), FRONT, 1))
    assert_near(plain, blended(blended(BACK, MIDDLE, 0, 200), FRONT, 1))
    assert_near(grouped, blended(BACK, blended(blended(CLEAR, MIDDLE, 0, 200), FRONT, 1), 2, 100))


def test_a_tileset_or_an_image_layer_has_the_first_frame(tmp_path):
    art = maps.make_art(tmp_path / "a.png", 32, 16)
    ase.save_animation(tmp_path / "a.aseprite", [art, art[::-1]])
    gids = [[2, 1], [0, 2]]
    tiled = maps.save_map(tmp_path / "m.tmx", (2, 2), maps.tileset("a.aseprite"), maps.layer(gids))
    sky = maps.save_map(tmp_path / "n.tmx", (2, 1), maps.image_layer("a.aseprite"))
    assert np.array_equal(bake_one(tiled).picture, maps.flatten(maps.paint(gids, art)))
    assert np.array_equal(bake_one(sky).picture, maps.flatten(art))


def test_one_frame_can_be_cut_and_several_cannot(tmp_path):
    one = ase.save_animation(tmp_path / "a.ase", [np.hstack([A, B])], ase.tags(tag("all", 0, 0)))
    asset = bake_one("--game", f"{one}@12x10")
    assert_frames(asset, [A, B])
    assert len(asset.frames) == 2
    assert "frames of its own" in refusal(f"{ase.save_animation(tmp_path / 'b.ase', [A, B])}@4x5")


def test_the_files_size_does_not_make_it_look_like_another_format(tmp_path):
    """It starts with its size, so with the mark of XML, JSON, BSAVE, PCX, BMP, MP3 or UTF-16."""
    sizes = [0x23C, 0x27B, 0x2FD, 0x50A, 0x4D42, 0xFBFF, 0xFEFF, 0x20100, 768, 771, 1024, 1536]
    least = ase.save_animation(tmp_path / "a.ase", [A], ase.chunk(0, b"")).stat().st_size
    paths = [ase.save_animation(tmp_path / f"{size}.ase", [A], ase.chunk(0, bytes(size - least)))
             for size in sizes]
    for _, asset in zip(sizes, bake("--game", *paths).assets, strict=True):
        assert_frames(asset, [A])


def test_what_has_no_effect_is_noted(tmp_path):
    tags = ase.tags(tag("long", 1, 5), tag("gone", 2, 3))
    baked = bake("--game", ase.save_animation(tmp_path / "a.ase", [A, B], tags, ratio=(2, 1)))
    assert [frame["name"] for frame in baked.assets[0].frames] == ["", "", "long"]
    for note in 'tag "long" has frames 1 to 5 of only 2', '"gone" has', "aspect ratio of 2:1":
        assert note in baked.report


def sized_cel(width, height):
    return ase.any_cel(0, 2, struct.pack("<HH", width, height) + cel(0, A)[26:])


@pytest.mark.parametrize("frames, header, cause", [
    ([[layer(), cel(1, A)]], {}, "damaged in frame 0 (a cel is on no layer)"),
    ([[layer()], [ase.linked_cel(0, 1)]], {}, "frame 1 (a cel is linked to no earlier frame)"),
    ([[layer(), layer(level=1)]], {}, "a layer is in no group"),
    ([[layer(), cel(0, A)[:-1] + b"?"]], {}, 'the pixels of layer "Ink"'),
    ([[layer(), sized_cel(16000, 16000)]], {}, 'the pixels of layer "Ink"'),
    ([[layer(), sized_cel(16385, 1)]], {}, "is 16385x1, and the limit is 16384 a side"),
    ([[layer(), ase.tilemap_cel(0, [[1]])]], {}, "not of its layer's kind"),
    ([[layer(mode=19)]], {}, 'layer "Ink" has the blend mode 19, which Tileboot does not know'),
    ([[layer(kind=3)]], {}, "has the type 3"),
    ([[ase.tileset([A], flags=1), layer(kind=TILEMAP)]], {}, "is not in the file"),
    ([[ase.tileset([A], count=2 ** 31), layer(kind=TILEMAP), ase.tilemap_cel(0, [[1]])]], {},
     "pixels of images"),
    ([[layer(kind=GROUP, level=level) for level in range(201)]], {}, "the limit is 200"),
    ([[]] * 300, {"size": (1000, 1000)}, "300000000 pixels of images"),
    ([[layer()] * 70] + [[]] * 60000, {}, "elements"),
    ([[]], {"size": (16385, 1)}, "1 to 16384 a side"),
    ([[]], {"bits": 24}, "its header makes no sense"),
    ([], {}, "its header makes no sense")])
def test_a_fault_is_named(tmp_path, frames, header, cause):
    message = refusal(save(tmp_path / "a.ase", *frames, **header))
    assert "a.ase: " in message and cause in message


@pytest.mark.parametrize("length", [6, 127, 140, 170, -1])
def test_a_file_that_is_cut_short_is_refused(tmp_path, length):
    path = ase.save_animation(tmp_path / "a.ase", [A, B])
    path.write_bytes(path.read_bytes()[:length])
    assert "a.ase: the Aseprite file is truncated" in refusal(path)
