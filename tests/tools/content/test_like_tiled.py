"""Generated maps, held against Tiled's own renderer over their whole area."""

import numpy as np
import pytest
from PIL import Image

from tools.content.baking import assert_like, bake_one, rasterize
from tools.content.maps import (ALL_FLIPS, ENCODINGS, FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120,
                                animation, chunked_layer, element, image_layer, layer, make_art,
                                random_gids, save_map, save_xml, tileset)
from harness import assert_same_picture

HOLES = (0, 255, 255)


def check(path, background="black"):
    assert_same_picture(rasterize(path, background), bake_one(path).picture)


def check_closely(path, background="black"):
    """For blending and resampling, where Qt and pixman round differently."""
    assert_like(rasterize(path, background), bake_one(path).picture)


@pytest.fixture
def sheet(tmp_path):
    """Tiles 1 to 8, of 16x16, with holes."""
    make_art(tmp_path / "sheet.png", 64, 32, alphas=HOLES)
    return tileset("sheet.png")


def cells(seed=0, flips=(0,)):
    return random_gids(7, 6, range(9), seed, flips)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_with_every_flip(tmp_path, sheet, encoding):
    """Among them a diagonal flip with H or V, and ids of 2^31 and more."""
    gids = cells()
    gids[2:4, :4] = np.reshape(ALL_FLIPS, (2, 4)) | 3
    check(save_map(tmp_path / "m.tmx", (7, 6), sheet, layer(gids, encoding=encoding)))


@pytest.mark.parametrize("tile", [(16, 10), (9, 14), (5, 3), (1, 1)])
def test_diagonal_flip_of_a_non_square_tile(tmp_path, tile):
    make_art(tmp_path / "a.png", tile[0] * 4, tile[1] * 2, alphas=HOLES)
    check(save_map(tmp_path / "m.tmx", (7, 6), tileset("a.png", tile=tile),
                   layer(cells(flips=ALL_FLIPS)), tile=tile))


@pytest.mark.parametrize("order", ["right-down", "right-up", "left-down", "left-up"])
def test_oversized_tiles_overlap_in_render_order(tmp_path, order):
    make_art(tmp_path / "a.png", 100, 60, alphas=HOLES)
    big = tileset("a.png", element("tileoffset", x=-5, y=7), tile=(25, 30))
    check(save_map(tmp_path / "m.tmx", (7, 6), big, layer(cells(flips=ALL_FLIPS)),
                   renderorder=order))


GRIDS = [dict(orientation="isometric")] + [
    dict(orientation=orientation, staggeraxis=axis, staggerindex=index, hexsidelength=side)
    for orientation, side in [("staggered", None), ("hexagonal", 8)]
    for axis in "xy" for index in ("odd", "even")]


def name_of(grid):
    return "-".join(str(value) for value in grid.values() if value)


def tile_objects(*attributes, **layer_attributes):
    return element("objectgroup", *(element("object", id=number + 1, **each)
                                    for number, each in enumerate(attributes)), **layer_attributes)


@pytest.mark.parametrize("grid", GRIDS, ids=name_of)
@pytest.mark.parametrize("tile", [(32, 16), (22, 18)], ids=str)
def test_grids(tmp_path, grid, tile):
    make_art(tmp_path / "a.png", 128, 56, alphas=HOLES)
    flips = [0, FLIP_X, FLIP_Y] if grid["orientation"] == "hexagonal" else ALL_FLIPS
    check(save_map(tmp_path / "m.tmx", (7, 6), tileset("a.png", tile=(32, 28)),
                   layer(cells(flips=flips)), layer(cells(1) % 3, offsetx=5, offsety=-3),
                   tile_objects(dict(gid=2, x=40, y=58), dict(gid=3, x=51, y=40)), tile=tile,
                   **grid))


@pytest.mark.parametrize("grid", GRIDS[1:], ids=name_of)
def test_grids_of_odd_tiles(tmp_path, grid):
    """Not isometric: there Tiled's rounding depends on which part of the map it is showing."""
    make_art(tmp_path / "a.png", 84, 30, alphas=HOLES)
    check(save_map(tmp_path / "m.tmx", (7, 6), tileset("a.png", tile=(21, 15)), layer(cells()),
                   tile=(21, 15), **grid))


def test_hexagonal_turns(tmp_path, sheet):
    turns = [0, FLIP_DIAGONAL, TURN_120, FLIP_DIAGONAL | TURN_120, FLIP_X | TURN_120]
    check_closely(save_map(tmp_path / "m.tmx", (7, 6), sheet, layer(cells(flips=turns)),
                           orientation="hexagonal", hexsidelength=8, staggeraxis="y",
                           staggerindex="odd"))


@pytest.mark.parametrize("grid", [dict(orientation="orthogonal"), *GRIDS[1:]], ids=name_of)
def test_infinite_map_with_several_chunks(tmp_path, sheet, grid):
    chunks = {(-16, -16): random_gids(16, 16, range(9)), (16, 0): random_gids(16, 16, range(9), 1),
              (0, 32): np.zeros((16, 16), int), (0, 16): random_gids(8, 4, range(9), 2)}
    check(save_map(tmp_path / "m.tmx", (4, 4), sheet, chunked_layer(chunks, "zlib"),
                   chunked_layer({(-32, 0): random_gids(16, 16, range(3))}), chunked_layer({}),
                   tile_objects(dict(gid=2, x=-40, y=58)), infinite=1, **grid))


def test_infinite_isometric_map(tmp_path, sheet):
    """tmxrasterizer 1.8 cuts such a map off, so it gets the same tiles as a finite one."""
    gids = random_gids(32, 16, range(9))
    grid = dict(orientation="isometric", tile=(16, 8))
    chunks = chunked_layer({(-16, 32): gids[:, :16], (0, 32): gids[:, 16:]})
    assert_same_picture(
        rasterize(save_map(tmp_path / "finite.tmx", (32, 16), sheet, layer(gids), **grid)),
        bake_one(save_map(tmp_path / "m.tmx", (4, 4), sheet, chunks, infinite=1, **grid)).picture)


@pytest.mark.parametrize("offset", [(2.5, -2.5), (-7, 11), (0.4, 0.6), (-0.75, 20.25)], ids=str)
def test_offsets_in_groups_and_hidden_layers(tmp_path, sheet, offset):
    make_art(tmp_path / "i.png", 37, 23, 5, alphas=HOLES)
    group = element("group", layer(cells(1, ALL_FLIPS), offsetx=offset[0], offsety=offset[1]),
                    image_layer("i.png", offsetx=offset[1], offsety=offset[0]), offsetx=3)
    hidden = element("group", layer(cells(2), offsety=-9), visible=0)
    check(save_map(tmp_path / "m.tmx", (7, 6), sheet, layer(cells()), group, hidden,
                   backgroundcolor="#336699"), "#336699")


@pytest.mark.parametrize("style", [dict(opacity=0.4), dict(tintcolor="#ff8040"),
                                   dict(tintcolor="#8040c0ff", opacity=0.8)], ids=name_of)
def test_opacity_tint_and_soft_alpha(tmp_path, style):
    make_art(tmp_path / "a.png", 64, 32, colours=2, alphas=(0, 90, 255))
    group = element("group", layer(cells(1), **style), opacity=0.9, tintcolor="#e0ffe0")
    check_closely(save_map(tmp_path / "m.tmx", (7, 6), tileset("a.png"), layer(cells()), group,
                           backgroundcolor="#ffffff"), "white")


def test_a_translucent_white_tint_on_soft_alpha(tmp_path):
    make_art(tmp_path / "a.png", 64, 32, colours=2, alphas=(0, 90, 255))
    check_closely(save_map(tmp_path / "m.tmx", (7, 6), tileset("a.png"),
                           layer(cells(), tintcolor="#a0ffffff")))


def test_opacity_is_rounded_the_same_way(tmp_path):
    """White over black shows the alpha itself, and a fourth of its errors cross a DAC step."""
    Image.new("RGB", (16, 16), "white").save(tmp_path / "white.png")
    check(save_map(tmp_path / "m.tmx", (48, 1), *(
        image_layer("white.png", offsetx=16 * n, opacity=(n + 1) / 50) for n in range(48))))


@pytest.mark.parametrize("repeat", [(0, 0), (1, 0), (0, 1), (1, 1)], ids=str)
@pytest.mark.parametrize("parallax", [1, 0.5])
def test_repeating_images(tmp_path, sheet, repeat, parallax):
    """With the view's centre on the parallax origin, a layer is where the rasterizer has it."""
    make_art(tmp_path / "i.png", 37, 23, 5, alphas=HOLES)
    image = image_layer("i.png", offsetx=10, offsety=6, repeatx=repeat[0], repeaty=repeat[1],
                        parallaxx=parallax)
    check(save_map(tmp_path / "m.tmx", (7, 6), sheet, layer(cells()), image, parallaxoriginx=61))


@pytest.mark.parametrize("alignment", [None, "topleft", "top", "topright", "left", "center",
                                       "right", "bottomleft", "bottom", "bottomright"])
def test_object_alignment(tmp_path, alignment):
    make_art(tmp_path / "a.png", 60, 26, alphas=HOLES)
    art = tileset("a.png", element("tileoffset", x=2, y=-3), tile=(15, 13),
                  objectalignment=alignment)
    check(save_map(tmp_path / "m.tmx", (7, 6), art, tile_objects(
        dict(gid=1, x=20, y=30), dict(gid=2 | FLIP_X, x=60.3, y=30.7),
        dict(gid=3 | FLIP_Y, x=50, y=60, width=30, height=26, rotation=90))))


@pytest.mark.parametrize("order", ["topdown", "index"])
def test_object_order_and_visibility(tmp_path, sheet, order):
    check(save_map(tmp_path / "m.tmx", (7, 6), sheet, tile_objects(
        dict(gid=1, x=20, y=34), dict(gid=2, x=24, y=30), dict(gid=3, x=28, y=30),
        dict(gid=4, x=22, y=36, visible=0), dict(gid=5, x=-6, y=100), draworder=order)))


@pytest.mark.parametrize("pose", [
    dict(width=32, height=48), dict(width=24, height=40), dict(width=8, height=8),
    dict(width=37.5, height=11.25), dict(width=100, height=70), dict(rotation=180),
    dict(rotation=-90),
    dict(rotation=30), dict(rotation=217.5, width=41, height=29)], ids=name_of)
def test_scaled_and_rotated_objects(tmp_path, sheet, pose):
    check_closely(save_map(tmp_path / "m.tmx", (20, 13), sheet, tile_objects(
        dict(gid=1, x=40, y=90, **pose), dict(gid=2 | FLIP_X, x=170, y=90, **pose),
        dict(gid=3 | FLIP_X | FLIP_Y, x=100.3, y=170.6, **pose))))


def test_objects_from_templates(tmp_path, sheet):
    """tmxrasterizer cannot load a template, so it gets the same objects in full."""
    make_art(tmp_path / "art" / "t.png", 40, 20, 3, alphas=HOLES)
    save_xml(tmp_path / "art" / "t.tsx", tileset("t.png", tile=(20, 20), firstgid=None))
    save_xml(tmp_path / "kinds" / "crate.tx", element(
        "template", element("tileset", firstgid=1, source="../art/t.tsx"),
        element("object", gid=2 | FLIP_X, width=40, height=20)))
    crate = dict(template="kinds/crate.tx")
    baked = bake_one(save_map(tmp_path / "m.tmx", (7, 6), sheet, tile_objects(
        dict(x=5, y=30, **crate), dict(x=60, y=50, width=20, height=20, rotation=90, **crate),
        dict(x=5, y=80, gid=4, width=16, height=16, **crate))))
    spelt_out = save_map(tmp_path / "plain.tmx", (7, 6), sheet,
                         element("tileset", firstgid=9, source="art/t.tsx"), tile_objects(
        dict(x=5, y=30, gid=10 | FLIP_X, width=40, height=20),
        dict(x=60, y=50, gid=10 | FLIP_X, rotation=90), dict(x=5, y=80, gid=4)))
    assert_same_picture(rasterize(spelt_out), baked.picture)


def test_margin_2_with_spacing_4_on_a_ragged_sheet(tmp_path):
    make_art(tmp_path / "a.png", 2 + 4 * 20 + 9, 2 + 2 * 20 - 4)
    check(save_map(tmp_path / "m.tmx", (7, 6), tileset("a.png", margin=2, spacing=4),
                   layer(cells())))


def test_several_external_tilesets_with_images_beside_them(tmp_path):
    uses = []
    for number, folder in enumerate(["sets/a", "sets/b", "maps"]):
        make_art(tmp_path / folder / "art" / "t.png", 48, 16, number)
        save_xml(tmp_path / folder / "t.tsx", tileset("art/t.png", firstgid=None))
        uses.append(element("tileset", firstgid=1 + 3 * number, source=f"../{folder}/t.tsx"))
    check(save_map(tmp_path / "maps" / "m.tmx", (7, 6), *uses, layer(cells())))


def test_image_that_grew_past_the_next_firstgid(tmp_path):
    make_art(tmp_path / "a.png", 64, 64)
    make_art(tmp_path / "b.png", 64, 16, 1)
    grown = element("tileset", element("image", source="a.png", width=64, height=16), firstgid=1,
                    name="a", tilewidth=16, tileheight=16, tilecount=4, columns=4)
    check(save_map(tmp_path / "m.tmx", (7, 6), grown, tileset("b.png", firstgid=5), layer(cells())))


def test_gaps_in_a_collection(tmp_path):
    tiles = []
    for number, size in {0: (16, 16), 3: (30, 9), 40: (7, 41)}.items():
        make_art(tmp_path / f"{number}.png", *size, number, alphas=HOLES)
        tiles.append(element("tile", element("image", source=f"{number}.png"), id=number))
    check(save_map(tmp_path / "m.tmx", (7, 6), tileset(None, *tiles, tile=(30, 41), tilecount=3),
                   layer(random_gids(7, 6, [0, 1, 4, 41], flips=ALL_FLIPS))))


def test_absolute_paths_a_doctype_and_an_empty_objectgroup(tmp_path):
    make_art(tmp_path / "art" / "a.png", 64, 32)
    tsx = save_xml(tmp_path / "sets" / "a.tsx",
                   tileset(str(tmp_path / "art" / "a.png"), firstgid=None))
    path = save_map(tmp_path / "m.tmx", (7, 6), element("tileset", firstgid=1, source=tsx),
                    element("objectgroup"), layer(cells()), element("imagelayer"))
    path.write_text(path.read_text().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map'))
    check(path)


@pytest.mark.parametrize("extension", ["png", "bmp", "gif", "jpg"])
def test_image_formats_and_trans(tmp_path, extension):
    art = make_art(tmp_path / f"a.{extension}", 64, 32, colours=3)
    trans = None if extension == "jpg" else bytes(art[0, 0, :3]).hex()
    path = save_map(tmp_path / "m.tmx", (7, 6), tileset(f"a.{extension}", trans=trans),
                    layer(cells()),
                    image_layer(f"a.{extension}", trans=trans, offsetx=9),
                    backgroundcolor="#ffffff")
    (check_closely if extension == "jpg" else check)(path, "white")


def test_animations_show_their_first_frame(tmp_path):
    """Tile 8 is past the end of the image, and has only its frames to show."""
    make_art(tmp_path / "a.png", 64, 32, alphas=HOLES)
    animated = [element("tile", animation((5, 100), (6, 100)), id=number) for number in (0, 8)]
    check(save_map(tmp_path / "m.tmx", (7, 6), tileset("a.png", *animated),
                   layer(random_gids(7, 6, range(10), flips=ALL_FLIPS))))


def test_frames_of_another_size_than_their_tile(tmp_path):
    make_art(tmp_path / "0.png", 16, 16, 0)
    make_art(tmp_path / "1.png", 8, 32, 1)
    tiles = [element("tile", element("image", source="0.png"), animation((1, 100), (0, 100)), id=0),
             element("tile", element("image", source="1.png"), id=1)]
    check(save_map(tmp_path / "m.tmx", (7, 6), tileset(None, *tiles),
                   layer(random_gids(7, 6, [0, 0, 1])),
                   tile_objects(dict(gid=1, x=40, y=58, width=32, height=32))))


@pytest.mark.parametrize("side, blues", [(15, 1), (36, 1), (40, 8)])
def test_many_colours(tmp_path, side, blues):
    """Ramps of 225, 1,296 and over 10,000 colours."""
    y, x = np.mgrid[:160, :160]
    levels = np.dstack([x * side // 160, y * side // 160, (x + 4 * y) % blues])
    Image.fromarray((levels * 4).astype(np.uint8)).save(tmp_path / "i.png")
    check_closely(save_map(tmp_path / "m.tmx", (10, 10), image_layer("i.png")))
