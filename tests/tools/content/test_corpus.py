"""Other people's files, really booted: make test CORPUS=DIR. docs/testing.md has its layout."""

import csv
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from tools.content.baking import assert_right, bake_one, count_colours, rasterize
from harness import assert_same_picture, build_image, crop, load_picture, shot, tileboot

SCREEN = np.array([320, 200])


def pytest_generate_tests(metafunc):
    corpus = metafunc.config.getoption("corpus")
    kind = "maps" if "map_case" in metafunc.fixturenames else "qbasic"
    rows = []
    if corpus:
        folder = Path(corpus, kind).resolve()
        with open(folder / "INDEX.tsv", newline="") as index:
            rows = [{**row, "folder": folder} for row in csv.DictReader(index, delimiter="\t")]
    metafunc.parametrize("map_case" if kind == "maps" else "qbasic_case", rows,
                         ids=[row.get("file", row["case"]) for row in rows])


def cut_out_sub_rectangles(path):
    """Gives each tile that is a part of an image its own file, which tmxrasterizer 1.8 needs."""
    document = ElementTree.parse(path)
    for number, tile in enumerate(document.iterfind(".//tile[@width][image]")):
        x, y, width, height = (int(tile.attrib.pop(key, 0))
                               for key in ("x", "y", "width", "height"))
        image, name = tile.find("image"), f"{path.name}.{number}.png"
        with Image.open(path.parent / image.get("source")) as whole:
            whole.crop((x, y, x + width, y + height)).save(path.parent / name)
        image.attrib.update(source=name, width=str(width), height=str(height))
    document.write(path)


def load_reference(case, tmp_path):
    folder = case["folder"] / case["case"]
    if (folder / "reference.png").exists():
        return load_picture(folder / "reference.png")
    for path in shutil.copytree(folder, tmp_path / case["case"]).glob("**/*.t[ms]x"):
        cut_out_sub_rectangles(path)
    path = tmp_path / case["map"]
    return rasterize(path, ElementTree.parse(path).getroot().get("backgroundcolor", "black"))


def part_on_screen(screen, picture):
    """What is smaller than the screen is centred."""
    size = np.minimum(picture.shape[1::-1], SCREEN)
    return crop(screen, *(SCREEN - size) // 2, *size)


# 9 pixels right and down, then 5 left and 3 up. A replay keeps that exact on a busy host.
KEYS = "1 down pad_3\n10 up pad_3\n10 down left\n12 down up\n15 up left\n15 up up\n"


def test_map(map_case, tmp_path):
    path = map_case["folder"] / map_case["map"]
    whole = bake_one("--flat", path).picture
    reference = load_reference(map_case, tmp_path)
    colours = count_colours(reference)
    assert_right(reference, whole, colours)
    if not {"parallax", "animation"} & set(map_case["features"].split(",")):
        layered = bake_one(path).picture
        assert_right(reference, layered, colours)
        if np.array_equal(reference, whole):  # nothing is blended or reduced, so allow no error
            assert_same_picture(reference, layered)

    def check(camera, screen):
        assert_right(crop(reference, *camera), part_on_screen(screen, reference), colours)

    last = np.maximum(reference.shape[1::-1] - SCREEN, 0)
    odd = np.minimum(last // 2 | 1, last)
    image = build_image(tmp_path / "m.iso", path, "--flat", boot="hud=off")
    for x, y in {(0, 0), (last[0], 0), (0, last[1]), tuple(last), tuple(odd)}:
        check((x, y), shot(image, boot=f"at={x},{y}"))

    (tmp_path / "keys").write_text(KEYS)
    check(np.maximum(np.minimum(odd + 9, last) - (5, 3), 0),
          shot(path, "--flat", "--replay", tmp_path / "keys",
               boot=f"hud=off hold=16 at={odd[0]},{odd[1]}"))


def test_qbasic_file(qbasic_case, tmp_path):
    path = qbasic_case["folder"] / qbasic_case["file"]
    if qbasic_case["case"].startswith("reject-"):
        result = tileboot("build", path, "-o", tmp_path / "x.iso", check=False)
        assert result.returncode != 0 and re.search(f"{re.escape(path.name)}: .*SCREEN",
                                                    result.stderr)
        return
    palette = qbasic_case["palette_used"]
    options = ["--palette", path.parent / palette] if palette not in ("", "default VGA") else []
    reference = load_picture(qbasic_case["folder"] / qbasic_case["reference"])
    assert_same_picture(crop(reference, 0, 0),
                        part_on_screen(shot(path, *options, boot="hud=off"), reference))
