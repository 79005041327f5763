"""QBasic's pictures and palettes, in and out."""

import re
import struct

import numpy as np
import pytest

from tools.content.baking import bake, bake_one, refusal
from tools.content.maps import flatten, make_art
from tools.content.qbasic import (PALETTE, PALETTE_FILES, VIDEO_SEGMENT, bsave, get_array, jasc,
                                  random_indices)
from harness import ROOT, assert_same_picture, tileboot


@pytest.fixture
def save(tmp_path):
    def save_file(content, name="FILE.TMX"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name
    return save_file


def frames_of(asset):
    return [asset.indices[y:y + height, x:x + width].tolist()
            for x, y, width, height in (frame["box"] for frame in asset.frames)]


@pytest.mark.parametrize("spare, trailer", [(0, b""), (1, b"\x1a"), (52, b"junk"), (3000, b"")])
def test_array_with_spare_and_trailing_bytes(save, spare, trailer):
    sprite = random_indices(21, 13)
    asset = bake_one(save(bsave(get_array(sprite) + bytes(spare)) + trailer))
    assert frames_of(asset) == [sprite.tolist()] == [asset.indices.tolist()]
    assert asset.palette[[1, 15, 32, 40]].tolist() == [[0, 0, 42], [63] * 3, [0, 0, 63], [63, 0, 0]]


@pytest.mark.parametrize("missing", [1, 2, 3, 4])
def test_array_saved_short(save, missing):
    sprite = random_indices(20, 30)
    asset = bake_one(save(bsave(get_array(sprite)[:-missing])))
    sprite[-1, -missing:] = 0
    assert np.array_equal(asset.indices, sprite)


def padded(array, spare=b""):
    return array + bytes(len(array) % 2) + spare


@pytest.mark.parametrize("sizes, spare", [
    ([(7, 7), (3, 7), (9, 8), (1, 1)] * 5, b""), ([(20, 20)] * 20, bytes(2)),
    ([(5, 5)] * 20, b"\x20\x01"), ([(4, 4), (12, 9)] * 10, bytes(40))],
    ids=["mixed", "stride", "dirty-stride", "mixed-stride"])
def test_sheet_is_a_grid_16_wide(save, sizes, spare):
    images = [random_indices(*size, seed) for seed, size in enumerate(sizes)]
    asset = bake_one(save(bsave(b"".join(padded(get_array(each), spare) for each in images))))
    assert frames_of(asset) == [each.tolist() for each in images]
    width, height = np.max(sizes, axis=0)
    assert (asset.width, asset.height) == (16 * width, 2 * height)
    assert asset.frames[17]["box"][:2] == [width, height]


@pytest.mark.parametrize("segment, offset, length, rows", [
    (VIDEO_SEGMENT, 0, 64000, 200), (VIDEO_SEGMENT, 0, 65535, 200), (VIDEO_SEGMENT, 0, 63999, 200),
    (VIDEO_SEGMENT, 3200, 6400, 20), (VIDEO_SEGMENT + 200, 0, 6400, 20),
    (VIDEO_SEGMENT, 330, 640, 3),
    (VIDEO_SEGMENT, 0, 38400, 120)])
def test_screen_dumps(save, segment, offset, length, rows):
    dump = np.resize(random_indices(320, 1), length)
    expected = np.pad(dump, (offset % 320, 320))[:rows * 320].reshape(rows, 320)
    assert np.array_equal(bake_one(save(bsave(dump.tobytes(), segment, offset))).indices, expected)


@pytest.mark.parametrize("form", PALETTE_FILES)
def test_palette_forms(save, form):
    palette = save(PALETTE_FILES[form], "COLOURS.DAT")
    sprite = random_indices(16, 16)
    assert_same_picture(PALETTE[sprite],
                        bake_one(save(bsave(get_array(sprite))), "--palette", palette).picture)
    assert_same_picture(PALETTE.reshape(16, 16, 3), bake_one(palette).picture)


@pytest.mark.parametrize("order", [1, -1])
def test_a_games_art_has_the_indices_that_a_sprite_leaves(save, tmp_path, order):
    sprite = random_indices(16, 16, below=60) * 4
    art = make_art(tmp_path / "art.png", 40, 40, colours=150)
    files = [save(bsave(get_array(sprite)), "KEY.PUT"), save(PALETTE_FILES["bare-768"], "KEY.PAL")]
    assets = {each.name: each
              for each in bake("--game", *files[::order], tmp_path / "art.png").assets}
    assert np.array_equal(assets["KEY"].indices, sprite)
    assert_same_picture(PALETTE[sprite], assets["KEY"].picture)
    assert_same_picture(flatten(art), assets["art"].picture)


def test_a_sprite_may_take_every_index(save, tmp_path):
    sprite = np.arange(256, dtype=np.uint8).reshape(16, 16)
    make_art(tmp_path / "art.png", 40, 40)
    path = save(bsave(get_array(sprite)))
    baked = bake("--game", path, tmp_path / "art.png")
    assert np.array_equal(baked.assets[0].indices, sprite)
    table = (ROOT / "engine/draw/palette_default.c").read_text()
    vga_palette = np.array(re.findall(r"{(\d+), (\d+), (\d+)}", table), int)
    assert_same_picture(vga_palette[sprite], baked.assets[0].picture)
    assert "12 colours (approximated, at" in baked.report


def test_short_jasc_palette(save):
    assert np.array_equal(bake_one(save(jasc(PALETTE[:5] * 4))).palette,
                          np.pad(PALETTE[:5], ((0, 251), (0, 0))))


def test_palette_that_starts_like_xml(save):
    palette = PALETTE.copy()
    palette[:2] = (0, 0, 0), (ord("<"), 1, 2)
    assert np.array_equal(bake_one(save(palette.astype(np.uint8).tobytes())).palette, palette)


def test_sprite_with_the_size_and_values_of_a_palette(save):
    sprite = random_indices(32, 24, below=64)
    assert np.array_equal(bake_one(save(bsave(get_array(sprite)))).indices, sprite)


NOISE = random_indices(256, 255).tobytes()


@pytest.mark.parametrize("content, cause", [
    (bsave(bytes(4000), 0xB800), "segment B800, a text or CGA screen"),
    (bsave(struct.pack("<HH", 640, 160) + NOISE[:51200]), "640x160 GET array for a 16-colour mode"),
    (bsave(struct.pack("<HH", 16, 8) + NOISE[:16] + b"\x08\0\x02\0" + NOISE[:44]),
     "16x8 GET array for"),
    (bsave(struct.pack("<HH", 21, 10) + NOISE[:120]), "21x10 GET array for a 16-colour mode"),
    (bsave(b"".join(NOISE[row // 3:][:80] for row in range(480)), VIDEO_SEGMENT),
     "one plane of a SCREEN 12 screen"),
    (bsave(struct.pack("<HH", 30, 10) + NOISE[:40]), "another SCREEN mode"),
    (bsave(get_array(random_indices(20, 20)))[:-50], "truncated: its header promises 404 bytes"),
    (bsave(get_array(random_indices(20, 20))[:-5]), "truncated: a 20x20 GET array needs 404 bytes"),
    (jasc(PALETTE)[:200], "colour"),
], ids=range(9))
def test_other_modes_and_truncation_are_refused(save, content, cause):
    message = refusal(save(content))
    assert "FILE.TMX: " in message and cause in message


def test_a_picture_is_no_palette(save):
    sprite = save(bsave(get_array(random_indices(9, 9))))
    assert "FILE.TMX: it is not a palette" in refusal(sprite, "--palette", sprite)


def test_report(save):
    sheet = save(bsave(get_array(np.uint8([[1, 2], [2, 9]])) * 3), "SHIPS.PUT")
    report = bake(sheet).report
    assert report == "SHIPS: picture of 6x2 pixels, 3 frames, 3 colours (indices kept)\n"


def test_bsave_output(tmp_path):
    art = make_art(tmp_path / "art.png", 21, 13, alphas=(0, 255))
    tileboot("build", tmp_path / "art.png", "-o", tmp_path / "out.bsv")
    picture, palette = ((tmp_path / f"out.{suffix}").read_bytes() for suffix in ("bsv", "pal"))
    for content in picture, palette:
        assert content[0] == 0xFD and struct.unpack("<H", content[5:7]) == (len(content) - 7,)
    assert struct.unpack("<HH", picture[7:11]) == (21 * 8, 13)
    indices = np.frombuffer(picture, np.uint8, 21 * 13, 11).reshape(13, 21)
    colours = np.frombuffer(palette, np.uint8, offset=7).reshape(256, 4)
    assert_same_picture(flatten(art), colours[indices][..., :3])
    assert np.array_equal(indices == 0, art[..., 3] == 0)
    assert_same_picture(flatten(art),
                        bake_one(tmp_path / "out.bsv", "--palette", tmp_path / "out.pal").picture)


def test_bsave_output_replaces_no_palette_but_its_own(tmp_path):
    def build(seed):
        make_art(tmp_path / "art.png", 4, 4, seed)
        return tileboot("build", tmp_path / "art.png", "-o", picture, check=False)

    picture, palette = tmp_path / "hero.bsv", tmp_path / "hero.pal"
    assert build(1).returncode == 0
    first = palette.read_bytes()
    assert build(2).returncode == 0 and palette.read_bytes() != first
    for content in PALETTE_FILES["bare-768"], bsave(first[7:], 0x5C3B):
        palette.write_bytes(content)
        assert f"its palette would replace {palette}" in build(3).stderr
        assert palette.read_bytes() == content
    picture.unlink()
    palette.write_bytes(first)
    assert build(3).returncode != 0 and palette.read_bytes() == first and not picture.exists()
    assert build(1).returncode == 0


def test_bsave_output_has_a_limit(tmp_path):
    make_art(tmp_path / "art.png", 320, 205)
    result = tileboot("build", tmp_path / "art.png", "-o", tmp_path / "out.bsv", check=False)
    assert result.returncode != 0 and "320x205 is too large for BSAVE" in result.stderr
    assert not (tmp_path / "out.bsv").exists()
