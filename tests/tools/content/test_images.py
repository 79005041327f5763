"""Image files of every kind, colour keys, and images that bring their own palette."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from tools.content import bitmaps
from tools.content.baking import bake, bake_one, refusal
from tools.content.maps import flatten, layer, make_art, paint, save_map, tileset
from harness import assert_same_picture, tileboot
from harness.command import user_environment

KINDS = [
    *(("pcx", mode, {}) for mode in ("1", "L", "P", "RGB")),
    *(("tga", mode, options) for mode in ("L", "P", "RGB", "RGBA")
      for options in ({}, dict(rle=True), dict(rle=True, orientation=1))),
    ("webp", "RGB", dict(lossless=True)), ("webp", "RGBA", dict(lossless=True)),
    ("webp", "RGB", dict(lossless=True, save_all=True, append_images=[Image.new("RGB", (60, 9))])),
    ("png", "P", dict(transparency=3)), ("gif", "P", dict(transparency=3)),
]


def as_pillow_reads(path):
    with Image.open(path) as image:
        return flatten(np.asarray(image.convert("RGBA")))


@pytest.mark.parametrize("suffix, mode, options", KINDS)
def test_kinds_of_image(tmp_path, suffix, mode, options):
    # 60 is the code of '<', with which a TGA of this width then seems to start.
    art = Image.fromarray(make_art(tmp_path / "a.png", 60, 9, alphas=(0, 255, 255)))
    path = tmp_path / f"picture.{suffix}"
    (art if mode == "RGBA" else art.convert("RGB").convert(mode)).save(path, **options)
    expected = as_pillow_reads(path)
    assert_same_picture(expected, bake_one(path.rename(tmp_path / "no extension")).picture)


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_jpeg(tmp_path, mode):
    Image.fromarray(make_art(tmp_path / "a.png", 12, 12)).convert(mode).save(tmp_path / "a.jpg")
    error = as_pillow_reads(tmp_path / "a.jpg").astype(int) - bake_one(tmp_path / "a.jpg").picture
    assert abs(error).max() <= 1


def test_a_transparent_colour_in_a_png_with_no_alpha(tmp_path):
    art = make_art(tmp_path / "a.png", 9, 9)
    Image.fromarray(art[..., :3].copy()).save(tmp_path / "a.png", transparency=tuple(art[0, 0, :3]))
    assert np.array_equal(bake_one("--game", tmp_path / "a.png").indices == 0,
                          (art == art[0, 0]).all(axis=2))


def test_a_bmp_with_bytes_after_its_end(tmp_path):
    content, expected = bitmaps.KINDS["rle8"]
    (tmp_path / "a.bmp").write_bytes(content + b"\x1a" * 99)
    assert_same_picture(expected >> 2, bake_one(tmp_path / "a.bmp").picture)


@pytest.mark.parametrize("suffix", ["pcx", "tga", "webp"])
def test_tilesets_in_other_formats(tmp_path, suffix):
    art = make_art(tmp_path / "a.png", 32, 16)
    Image.fromarray(art[..., :3].copy()).save(tmp_path / f"t.{suffix}", lossless=True)
    path = save_map(tmp_path / "m.tmx", (2, 1), tileset(f"t.{suffix}"), layer([[2, 1]]))
    assert_same_picture(flatten(paint([[2, 1]], art)), bake_one(path).picture)


@pytest.mark.parametrize("suffix", ["pcx", "tga", "webp"])
def test_truncated_images(tmp_path, suffix):
    path = tmp_path / f"cut.{suffix}"
    make_art(path, 64, 64)
    path.write_bytes(path.read_bytes()[:-300])
    assert f"cut.{suffix}: the image is truncated" in refusal(path)


@pytest.mark.parametrize("suffix, size", [("png", (16384, 2)), ("bmp", (2, 16384))])
def test_the_longest_side_whatever_the_systems_policy(tmp_path, suffix, size):
    path = tmp_path / f"a.{suffix}"
    make_art(path, *size)
    assert_same_picture(as_pillow_reads(path), bake_one(path).picture)


def test_a_users_own_policy_holds_and_ours_is_not_left_behind(tmp_path):
    make_art(tmp_path / "a.png", 101, 2)
    (tmp_path / "policy.xml").write_text(
        '<policymap><policy domain="resource" name="width" value="100"/></policymap>')
    (tmp_path / "tmp").mkdir()
    environment = user_environment(MAGICK_CONFIGURE_PATH=str(tmp_path),
                                   TMPDIR=str(tmp_path / "tmp"))
    result = tileboot("build", tmp_path / "a.png", "-o", tmp_path / "a.iso", env=environment,
                      check=False)
    assert result.returncode != 0 and "policy.xml" in result.stderr
    assert not list((tmp_path / "tmp").iterdir())


def test_a_gif_is_transparent_around_a_smaller_first_frame(tmp_path):
    path = tmp_path / "a.gif"
    Image.new("RGB", (5, 4), "red").save(path)
    content = bytearray(path.read_bytes())
    content[6:10] = struct.pack("<HH", 16, 12)
    frame = content.index(b"," + struct.pack("<4H", 0, 0, 5, 4))
    content[frame + 1:frame + 5] = struct.pack("<HH", 3, 6)
    path.write_bytes(content)
    asset = bake_one("--game", path)
    inside = np.pad(np.ones((4, 5), bool), ((6, 2), (3, 8)))
    assert np.array_equal(asset.indices > 0, inside)
    assert (asset.picture[inside] == (63, 0, 0)).all()


def test_a_colour_key(tmp_path):
    art = make_art(tmp_path / "a.png", 9, 9)
    art[:4, :5, :3] = (255, 0, 255)
    path = tmp_path / "hero.bmp"
    Image.fromarray(art[..., :3].copy()).save(path)
    plain = bake("--game", path)
    assert plain.assets[0].indices.all() and "--colour-key ff00ff" in plain.report

    art[:4, :5, 3] = 0
    keyed = bake("--game", "--colour-key=#FF00ff", path)
    assert np.array_equal(keyed.assets[0].indices == 0, art[..., 3] == 0)
    assert_same_picture(flatten(art), keyed.assets[0].picture)
    assert "note" not in keyed.report
    assert "--colour-key is RRGGBB" in refusal("--colour-key=pink", path)

    tileboot("build", path, "--colour-key", "ff00ff", "-o", tmp_path / "out.bsv")
    assert np.array_equal(bake_one(tmp_path / "out.bsv").indices == 0, art[..., 3] == 0)


@pytest.mark.parametrize("suffix, options", [
    *((suffix, {}) for suffix in ("png", "bmp", "gif", "pcx", "tga")),
    ("png", dict(transparency=2)), ("gif", dict(transparency=2))])
def test_an_indexed_image_keeps_its_indices_in_its_own_palette(tmp_path, suffix, options):
    colours = np.random.default_rng(0).integers(0, 256, (256, 3), np.uint8)
    colours[200] = colours[9] = colours[0]  # as where a program cycles or fades a range
    indices = np.array([[0, 1, 2, 3], [200, 9, 255, 1]], np.uint8)
    image = Image.fromarray(indices, "P")
    image.putpalette(colours.tobytes())
    path = tmp_path / f"s.{suffix}"
    image.save(path, optimize=False, **options)
    asset = bake_one("--game", path, "--palette", path)
    assert np.array_equal(asset.indices, indices * (indices != options.get("transparency")))
    assert np.array_equal(asset.palette, colours >> 2)


def test_a_tiled_world_is_refused_with_the_way_out(tmp_path):
    for content in '{"maps": [{"fileName": "m.tmx"}], "type": "world"}', '{"patterns": []}':
        (tmp_path / "a.world").write_text(content)
        assert "it is a Tiled world, which only arranges other files: name its maps" in refusal(
            tmp_path / "a.world")


def indexed_png(bits, row, palette=b"PLTE\xff\0\0\0\xff\0", *more):
    """One row of four pixels. The usual palette has only red and green."""
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 4, 1, bits, 3, 0, 0, 0), palette, *more,
              b"IDAT" + zlib.compress(b"\0" + row), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


@pytest.mark.parametrize("bits, row", [(8, b"\0\1\2\xff"), (4, b"\x01\x2f"), (2, b"\x1b")])
def test_an_index_beyond_the_palette_of_a_png_is_black(tmp_path, bits, row):
    (tmp_path / "a.png").write_bytes(indexed_png(bits, row))
    assert bake_one(tmp_path / "a.png").picture.tolist() == [
        [[63, 0, 0], [0, 63, 0], [0, 0, 0], [0, 0, 0]]]


@pytest.mark.parametrize("png", [indexed_png(8, bytes(4)).replace(b"PLTE\xff", b"PLTE\x7f"),
                                 indexed_png(8, bytes(4), b"PLTE")], ids=["changed", "empty"])
def test_a_png_with_a_damaged_palette_is_refused(tmp_path, png):
    (tmp_path / "a.png").write_bytes(png)
    assert "damaged" in refusal(tmp_path / "a.png")


def test_a_png_with_more_alphas_than_colours_is_opaque_as_in_tiled(tmp_path):
    (tmp_path / "a.png").write_bytes(indexed_png(8, bytes(4), b"PLTE\xff\0\0", b"tRNS\0\0"))
    assert (bake_one(tmp_path / "a.png").picture == (63, 0, 0)).all()
