"""Other people's files, really booted: make test CORPUS=DIR. See docs/files.md for its layout."""

import csv
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from content.baking import assert_right, bake_one, count_colours, export, rasterize
from harness import assert_same_picture, build_image, crop, load_picture, shot, tileboot, wait_until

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


def reference_with_repeats(case, tmp_path):
    """Tiled 1.8, which drew the references, loses repeatx and repeaty when it reads JSON."""
    shutil.copytree(case["folder"] / case["case"], tmp_path / case["case"])
    path = tmp_path / case["map"]
    described = json.loads(path.read_text())
    text = export(path, tmp_path / "exported.tmx").read_text()
    for each in described["layers"]:
        repeats = "".join(f' {key}="1"' for key in ("repeatx", "repeaty") if each.get(key))
        text = text.replace(f'<imagelayer id="{each["id"]}"', f'<imagelayer{repeats} id="{each["id"]}"')
    text = re.sub(r"<objectgroup.*?</objectgroup>", "", text, flags=re.S)  # its shapes
    (tmp_path / "exported.tmx").write_text(text)
    return rasterize(tmp_path / "exported.tmx", described.get("backgroundcolor", "black"))


def load_reference(case, tmp_path):
    features = case["features"].split(",")
    if "repeat" in features and "tmx" not in features:
        return reference_with_repeats(case, tmp_path)
    path = case["folder"] / case["case"] / "reference.png"
    return load_picture(path) if path.exists() else None


def part_on_screen(screen, picture):
    """What is smaller than the screen is centred."""
    size = np.minimum(picture.shape[1::-1], SCREEN)
    return crop(screen, *(SCREEN - size) // 2, *size)


def test_map(map_case, tmp_path, boot):
    path = map_case["folder"] / map_case["map"]
    whole = bake_one("--flat", path).picture
    reference = load_reference(map_case, tmp_path)
    if reference is None:
        reference = whole
    colours = count_colours(reference)
    assert whole.shape == reference.shape
    if not {"parallax", "animation"} & set(map_case["features"].split(",")):
        assert_same_picture(whole, bake_one(path).picture)

    last = np.maximum(reference.shape[1::-1] - SCREEN, 0)
    camera = np.minimum(last // 2 | 1, last)
    pc = boot(build_image(tmp_path / "m.iso", path, "--flat", boot="hud=off at=%d,%d" % tuple(camera)))
    pc.wait_for("ready")

    def check(camera):
        """The host's own drawing only tells when the camera has arrived; the reference judges."""
        def arrived():
            screen = part_on_screen(pc.screen(), whole)
            return [screen] if np.array_equal(screen, crop(whole, *camera)) else None
        [screen] = wait_until(arrived, f"the map at {camera}")
        assert_right(crop(reference, *camera), screen, colours)

    check(camera)
    for key, step in ("kp_3", (1, 1)), ("left", (-1, 0)), ("kp_7", (-1, -1)):
        pc.tap(key)
        camera = np.clip(camera + step, 0, last)
        check(camera)
    for corner in np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * last:
        assert_right(crop(reference, *corner),
                     part_on_screen(shot(tmp_path / "m.iso", boot="at=%d,%d" % tuple(corner)), whole), colours)


def test_qbasic_file(qbasic_case, tmp_path):
    path = qbasic_case["folder"] / qbasic_case["file"]
    if qbasic_case["case"].startswith("reject-"):
        result = tileboot("build", path, "-o", tmp_path / "x.iso", check=False)
        assert result.returncode != 0 and re.search(f"{re.escape(path.name)}: .*SCREEN", result.stderr)
        return
    palette = qbasic_case["palette_used"]
    options = ["--palette", path.parent / palette] if palette not in ("", "default VGA") else []
    reference = load_picture(qbasic_case["folder"] / qbasic_case["reference"])
    assert_same_picture(crop(reference, 0, 0), part_on_screen(shot(path, *options, boot="hud=off"), reference))
