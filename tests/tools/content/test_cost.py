"""The size of a pack follows what a map holds, and not its area."""

import numpy as np
import pytest

from tools.content.baking import bake, bake_one, rasterize, solid_pixels
from tools.content.maps import (chunked_layer, element, flatten, image_layer, layer, make_art,
                                paint, properties, random_gids, save_map, tileset)
from harness import assert_same_picture


def window(x, y, width, height):
    return f"--x={x}", f"--y={y}", f"--width={width}", f"--height={height}"


@pytest.mark.parametrize("options", [[], ["--flat"], ["--game"]], ids=str)
@pytest.mark.parametrize("size", [(1, 1), (75, 53)], ids=str)
def test_a_repeating_image_costs_its_own_size(tmp_path, size, options):
    sky = make_art(tmp_path / "sky.png", *size)
    path = save_map(tmp_path / "m.tmx", (500, 500),
                    image_layer("sky.png", repeatx=1, repeaty=1, offsetx=7))
    baked = bake(*options, *window(7000, 5000, 200, 100), path)
    y, x = np.mgrid[5000:5100, 7000:7200]
    assert_same_picture(flatten(sky[y % size[1], (x - 7) % size[0]]), baked.assets[0].picture)
    assert len(baked.pack) < 8000


def test_layers_around_a_repeating_image_keep_their_order(tmp_path):
    make_art(tmp_path / "a.png", 32, 16, alphas=(0, 255))
    make_art(tmp_path / "fog.png", 7, 40, 1, alphas=(0, 255))
    path = save_map(tmp_path / "m.tmx", (9, 7), tileset("a.png"), layer(random_gids(9, 7, [0, 1])),
                    image_layer("fog.png", repeatx=1),
                    layer(random_gids(9, 7, [0, 2], 1)))
    assert_same_picture(rasterize(path), bake_one(path).picture)


def test_chunks_far_apart(tmp_path):
    art = make_art(tmp_path / "a.png", 32, 16, alphas=(0, 255))
    places = [(-16, -32), (10000, 10000), (10000, -32), (4992, 208)]
    chunks = {place: random_gids(16, 16, [0, 1, 2], seed) for seed, place in enumerate(places)}
    path = save_map(tmp_path / "m.tmx", (4, 4), tileset("a.png"), chunked_layer(chunks), infinite=1)
    for (column, row), gids in chunks.items():
        baked = bake(*window((column + 16) * 16, (row + 32) * 16, 256, 256), path)
        assert_same_picture(flatten(paint(gids, art)), baked.assets[0].picture)
        assert len(baked.pack) < 10000
    assert not bake_one(*window(40000, 40000, 64, 64), path).picture.any()


def test_each_island_is_blended_onto_the_background(tmp_path):
    make_art(tmp_path / "a.png", 16, 16, alphas=(90, 200), colours=3)
    path = save_map(tmp_path / "m.tmx", (4, 4), tileset("a.png"),
                    chunked_layer({(0, 0): [[1]], (992, 992): [[1]]}), infinite=1,
                    backgroundcolor="#80c040")
    near = save_map(tmp_path / "near.tmx", (1, 1), tileset("a.png"), layer([[1]]))
    for corner in 0, 992 * 16:
        shown = bake_one(*window(corner, corner, 16, 16), path).picture
        assert abs(rasterize(near, "#80c040").astype(int) - shown).max() <= 1


@pytest.mark.parametrize("grid", [
    dict(renderorder="left-up"), dict(orientation="staggered", staggeraxis="x"),
    dict(orientation="hexagonal", staggeraxis="y", hexsidelength=4)], ids=str)
def test_scattered_tiles_overlap_in_tileds_order(tmp_path, grid):
    make_art(tmp_path / "a.png", 28, 14, alphas=(0, 255))
    chunks = {(0, 0): random_gids(6, 6, [1, 2]), (64, 48): random_gids(6, 6, [1, 2], 1)}
    path = save_map(tmp_path / "m.tmx", (4, 4), tileset("a.png", tile=(14, 14)),
                    chunked_layer(chunks), infinite=1, tile=(8, 8), **grid)
    assert_same_picture(rasterize(path), bake_one(path).picture)


@pytest.mark.parametrize("shape", [
    "", element("objectgroup", element("object", width=16, height=8))], ids=["whole", "shaped"])
def test_a_game_collides_with_chunks_far_apart(tmp_path, shape):
    make_art(tmp_path / "a.png", 16, 16)
    chunks = {(0, 0): random_gids(5, 5, [0, 1]), (320, 336): random_gids(5, 5, [0, 1], 1)}
    path = save_map(tmp_path / "m.tmx", (4, 4),
                    tileset("a.png", element("tile", properties(solid=True), shape, id=0)),
                    chunked_layer(chunks), infinite=1)
    block = np.ones((16, 16), bool)
    block[8:] = not shape
    for (column, row), gids in chunks.items():
        assert np.array_equal(solid_pixels(path, column * 16 - 16, row * 16 - 16, 112, 112),
                              np.kron(np.pad(gids, 1), block))
    baked = bake("--game", *window(0, 0, 16, 16), path)
    cells = np.not_equal(baked.assets[0].layers[0]["cells"], None).reshape(352, 336)
    assert np.array_equal(cells[336:341, 320:325], chunks[320, 336] > 0)
    assert cells.sum() == sum(gids.sum() for gids in chunks.values())
    assert len(baked.pack) < 10000
