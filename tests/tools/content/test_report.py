"""What the report says of each asset's pixels and colours."""

import re

import numpy as np
import pytest
from PIL import Image

from tools.content.baking import bake, count_colours
from tools.content.maps import chunked_layer, flatten, image_layer, make_art, save_map, tileset


def test_it_says_how_far_colours_were_reduced(tmp_path):
    wanted = flatten(make_art(tmp_path / "a.png", 64, 64, colours=900))
    baked = bake(tmp_path / "a.png")
    shown = baked.assets[0].picture
    psnr = 10 * np.log10(63 ** 2 / ((wanted.astype(int) - shown) ** 2).mean())
    assert (f"{count_colours(wanted)} colours (reduced to {count_colours(shown)}, at {psnr:.1f} dB)"
            in baked.report)


@pytest.mark.parametrize("greys, words", [
    ((8, 248), "2 colours (matched to the given palette, at 30.0 dB)"),
    ((8, 8 + 4), "2 colours (reduced to 1 of the given palette, at 27.9 dB)")])
def test_colours_are_called_reduced_only_if_fewer_are_left(tmp_path, greys, words):
    """The errors are 2 and 2 of 63 levels, or 2 and 3."""
    (tmp_path / "p.hex").write_text("000000\nf0f0f0\n")
    Image.fromarray(np.uint8([greys])).save(tmp_path / "a.png")
    assert words in bake(tmp_path / "a.png", "--palette", tmp_path / "p.hex").report


def test_an_asset_is_exact_even_if_its_group_is_not(tmp_path):
    make_art(tmp_path / "rich.png", 64, 64, colours=900)
    Image.new("RGB", (4, 4), "white").save(tmp_path / "plain.png")
    report = bake("--game", tmp_path / "rich.png", tmp_path / "plain.png").report
    assert re.fullmatch(r"rich: .*\(reduced .*\nplain: .* 1 colour \(exact\)\n", report)


def test_groups_do_not_share_colours(tmp_path):
    paths = [tmp_path / f"{number}.png" for number in range(30)]
    arts = [make_art(path, 8, 8, number % 20) for number, path in enumerate(paths)]
    for art, asset in zip(arts, bake(*paths).assets):
        assert np.array_equal(flatten(art), asset.picture)
        assert count_colours(asset.palette[16:]) == count_colours(flatten(art)) + 1


@pytest.mark.parametrize("size, style, is_cut", [
    ((32, 16), {}, False), ((33, 16), {}, True), ((32, 17), {}, True),
    ((32, 16), dict(offsetx=-5, offsety=9), False), ((40, 16), dict(repeatx=1), False),
    ((40, 17), dict(repeatx=1), True), ((40, 16), dict(parallaxx=2), False),
    ((40, 17), dict(visible=0), False)], ids=str)
def test_it_says_when_the_edge_of_the_world_cuts_an_image_off(tmp_path, size, style, is_cut):
    make_art(tmp_path / "sky.png", *size)
    report = bake(save_map(tmp_path / "m.tmx", (2, 1), image_layer("sky.png", **style))).report
    assert report.count("its image is cut off at the edge of the world") == is_cut


@pytest.mark.parametrize("corner, is_cut", [((0, 0), False), ((16, 0), True), ((0, 16), True)])
def test_an_infinite_map_may_start_after_its_image_does(tmp_path, corner, is_cut):
    make_art(tmp_path / "a.png", 16, 16)
    report = bake(save_map(tmp_path / "m.tmx", (1, 1), tileset("a.png"), image_layer("a.png"),
                           chunked_layer({corner: [[1]]}), infinite=1)).report
    assert report.count("its image is cut off at the edge of the world") == is_cut
