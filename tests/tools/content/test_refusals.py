"""Bad input gets one message, with the file, the place and the cause."""

import os
import re
import struct
import zlib

import numpy as np
import pytest

from tools.content import samples
from tools.content.baking import bake, bake_one, refusal
from tools.content.maps import (ENCODINGS, chunked_layer, data, element, encode, image_layer,
                                layer, make_art, properties, save_map, tileset)
from harness import tileboot

SHEET = tileset("a.png")
MIDI = b"MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\4\0\xFF\x2F\0"


@pytest.fixture
def refuse(tmp_path):
    """Saves a map of 2x2, whose first child is on line 3, and returns why it is refused."""
    make_art(tmp_path / "a.png", 32, 16)
    return lambda *children, size=(2, 2), options=(), **attributes: refusal(
        *options, save_map(tmp_path / "m.tmx", size, *children, **attributes))


def layer_of(content, encoding):
    return element("layer", data(content, encoding), name="Ground", width=2, height=2)


def test_missing_image(refuse):
    assert re.search(r'm\.tmx:3: tileset "set": cannot read \S*/gone\.png: No such file',
                     refuse(tileset("gone.png"), layer([[1, 1], [1, 1]])))


@pytest.mark.parametrize("child, name", [
    (element("tileset", firstgid=1, source="gone.tsx") + layer([[1, 1], [1, 1]]), "gone.tsx"),
    (image_layer("gone.png"), "gone.png"),
    (element("objectgroup", element("object", id=7, template="gone.tx")), "gone.tx")])
def test_other_missing_files(refuse, child, name):
    assert re.search(rf"m\.tmx:3: .*cannot read \S*/{name}: No such file", refuse(child))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_data_of_the_wrong_length(refuse, encoding):
    assert ('layer "Ground": the data is short: it has 3 tiles, and 2x2 needs 4'
            in refuse(SHEET, layer_of(encode([[1, 1, 1]], encoding), encoding)))
    assert ('layer "Ground": the data is too long'
            in refuse(SHEET, layer_of(encode(np.ones((9, 9)), encoding), encoding)))


@pytest.mark.parametrize("encoding", ["zlib", "gzip", "zstd"])
def test_damaged_compression(refuse, encoding):
    cut = encode([[1, 2], [2, 1]], encoding).strip()[:-12]
    assert "the compressed data is damaged" in refuse(SHEET, layer_of(cut, encoding))


@pytest.mark.parametrize("item", ["x", "-1", "1.5", "4294967296", "", "1 1"])
def test_bad_csv(refuse, item):
    assert f'item 2 of the data, "{item}"' in refuse(SHEET, layer_of(f"1,{item},1,1", "csv"))


def test_csv_row_without_its_last_comma(refuse):
    assert "item 2 of the data has no comma" in refuse(SHEET, layer_of("1,1\n1,1", "csv"))


@pytest.mark.parametrize("attributes, cause", [
    (dict(orientation="polar"), 'orientation is "polar"'),
    (dict(tilewidth="wide"), 'tilewidth is "wide", which is not a number'),
    (dict(tilewidth=None), "the map has no tilewidth"),
    (dict(tileheight=0), "tileheight is 0"),
    (dict(backgroundcolor="#12"), 'backgroundcolor is "#12"')])
def test_bad_attributes(refuse, attributes, cause):
    assert f"m.tmx:2: {cause}" in refuse(**attributes)


def test_a_flag_left_as_an_empty_string(tmp_path, refuse):
    assert 'property "solid": it is an empty string' in refuse(
        SHEET, layer([[1, 1], [1, 1]], properties(solid="")), options=["--game"])
    assert bake_one(tmp_path / "m.tmx").picture.any()


def test_unknown_blend_mode(refuse):
    assert 'mode is "dissolve"' in refuse(SHEET, layer([[1, 1], [1, 1]], mode="dissolve"))


@pytest.mark.parametrize("suffix", ["png", "bmp", "gif", "jpg"])
def test_truncated_image(tmp_path, suffix):
    path = tmp_path / f"cut.{suffix}"
    make_art(path, 64, 64)
    path.write_bytes(path.read_bytes()[:-300])
    assert f"cut.{suffix}: the image is truncated" in refusal(path)


def test_truncated_and_foreign_documents(tmp_path):
    samples.save_shared_files(tmp_path)
    xml = samples.save_rich_map(tmp_path / "m.tmx")
    json = samples.save_json(tmp_path / "m.json", samples.OLD_JSON_MAP)
    for path, kind in (xml, "XML"), (json, "JSON"):
        path.write_text(path.read_text()[:-100])
        assert re.search(rf"{path.name}:\d+: broken {kind}", refusal(path))
    assert "thing.tx: it holds a template, not a Tiled map" in refusal(tmp_path / "thing.tx")
    for content, cause in ("", "it is empty"), ("hello", "it is not a Tiled map"):
        xml.write_text(content)
        assert f"m.tmx: {cause}" in refusal(xml)


@pytest.mark.parametrize("text", ["Once upon a time", '{"story": "Once upon a time"}'])
def test_a_game_is_told_where_other_files_go(tmp_path, text):
    (tmp_path / "story").write_text(text)
    assert "list it in DATA" in refusal("--game", tmp_path / "story")
    assert "DATA" not in refusal(tmp_path / "story")


@pytest.mark.parametrize("content, name, way_out", [
    (b'{"jsonVersion": "1.5.3", "defs": {"layers": []}, "levels": []}', "LDtk", "Export Tiled TMX"),
    (b'{"identifier": "Level_0", "layerInstances": []}', "LDtk", "Export Tiled TMX"),
    (b'{"ogmoVersion": "3.4.0", "width": 8, "layers": [{"data": [-1]}]}', "Ogmo", "in Tiled"),
    (b'{"width": 8, "layers": [{"_eid": "1", "data": [-1]}]}', "Ogmo", "in Tiled"),
    (b'{"levelPaths": ["."], "layers": [], "tilesets": []}', "Ogmo", "in Tiled"),
    (b"<project><OgmoVersion>2.1</OgmoVersion></project>", "Ogmo", "in Tiled"),
    (b'<level width="8" height="8"><walls>1</walls></level>', "Ogmo", "in Tiled"),
    (b'<Font size="6"><Char width="2" rect="4 1 3 9" code="!"/></Font>', "a font in FontBuilder",
     "BMFont in text"),
    (b'{"chars": [{"id": 65, "xadvance": 6}]}', "a BMFont in JSON", "BMFont in text"),
    (b'// the hero\n{"frames": []}', "JSON after a comment", "remove"),
    (b'```json\n{"frames": []}\n```', "JSON after a comment or a Markdown fence", "remove"),
    (b"version https://git-lfs.github.com/spec/v1\nsize 9\n", "only Git LFS", "git lfs pull"),
    (MIDI, "MIDI", "render it"),
    (b"RIFF\x26\0\0\0RMIDdata\x1A\0\0\0" + MIDI, "MIDI", "render it")])
def test_a_format_that_is_not_read_is_named_with_the_way_out(tmp_path, content, name, way_out):
    (tmp_path / "file").write_bytes(content)
    assert re.search(rf"file: it is (from )?{name}.*: .*{way_out}", refusal(tmp_path / "file"))


def test_json_faults_name_their_layer(tmp_path):
    path = samples.save_json(tmp_path / "m.json",
                             samples.json_map(samples.json_layer(data=[1, "a"])))
    assert 'm.json: layer "tiles": item 2 of the data is not a number' in refusal(path)


def test_a_pipe_is_not_waited_for(tmp_path, refuse):
    os.mkfifo(tmp_path / "pipe.png")
    assert "pipe.png: it is not a regular file" in refuse(image_layer("pipe.png"))


@pytest.mark.parametrize("declaration", ['"text"', 'SYSTEM "own.txt"'])
def test_entities_are_never_expanded(tmp_path, declaration):
    (tmp_path / "own.txt").write_text("text")
    path = save_map(tmp_path / "m.tmx", (2, 2),
                    element("properties", element("property", "&e;", name="p")))
    path.write_text(path.read_text().replace("<map",
                                             f"<!DOCTYPE map [<!ENTITY e {declaration}>]><map"))
    assert "Entity 'e' not defined" in refusal("--game", path)


def test_limits(tmp_path, refuse):
    huge = element("layer", data("1", "csv"), name="Huge", width=100000, height=100000)
    assert "10000000000 cells in all tile layers, and the limit is" in refuse(huge)
    assert "the limit is 4194304 pixels" in refuse(
        SHEET, chunked_layer({(0, 0): [[1]], (300000, 300000): [[1]]}), infinite=1)
    assert "the limit is 4194304 pixels" in refuse(size=(1000000, 1))
    assert "nested too deeply" in refuse("<group>" * 300 + "</group>" * 300)
    assert "90000x90000 pixels is outside the limits" in refuse(SHEET, element(
        "objectgroup", element("object", gid=1, width=90000, height=90000)))

    png = bytearray((tmp_path / "a.png").read_bytes())
    png[16:24] = struct.pack(">II", 17000, 1000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    (tmp_path / "a.png").write_bytes(png)
    assert "17000x1000 pixels is outside the limits" in refusal(tmp_path / "a.png")

    with open(tmp_path / "sparse.tmx", "wb") as sparse:
        sparse.truncate(1 << 32)
    assert "bytes of input files, and the limit is" in refusal(tmp_path / "sparse.tmx")


def test_dynamic_layers_need_tiles_that_fit(tmp_path, refuse):
    dynamic = layer([[0, 1], [1, 1]], properties(dynamic=True))
    assert "the one at column 1, row 0 does not" in refuse(SHEET, dynamic, tile=(8, 8),
                                                           options=["--game"])
    assert bake_one(tmp_path / "m.tmx").picture.any()
    assert "orthogonal" in refuse(SHEET, dynamic, orientation="isometric", options=["--game"])


def test_two_files_of_one_name(tmp_path):
    for suffix in "png", "bmp":
        make_art(tmp_path / f"hero.{suffix}", 4, 4)
    assert re.search(r'hero\.bmp: its name, "hero", is taken by \S*hero\.png',
                     refusal("--game", tmp_path / "hero.png", tmp_path / "hero.bmp"))
    shown = bake(tmp_path / "hero.png", tmp_path / "hero.bmp").assets
    assert [asset.name for asset in shown] == ["hero", str(tmp_path / "hero.bmp")]


def test_the_command_passes_a_refusal_on_and_keeps_the_old_output(tmp_path, refuse):
    message = refuse(tileset("gone.png"), layer([[1, 1], [1, 1]]))
    (tmp_path / "old.iso").write_text("old")
    result = tileboot("build", tmp_path / "m.tmx", "-o", tmp_path / "old.iso", check=False)
    assert result.returncode != 0 and result.stderr == f"tileboot: {message}"
    assert (tmp_path / "old.iso").read_text() == "old"
