"""A brief seeded pass of each fuzz target; `make fuzz` is the long one."""

import pytest

from fuzz.campaign import SEEDERS, prepare
from harness.command import run

RUNS = {"tiled": 1500, "picture": 1000, "sound": 1000, "pack": 10000, "usb": 30000, "pads": 20000,
        "font": 600, "bmfont": 1000, "aseprite": 3000}


@pytest.mark.parametrize("name", SEEDERS)
def test_target_finds_nothing(tmp_path, name):
    command = prepare(name, tmp_path, tmp_path / "corpus", ["-seed=1", f"-runs={RUNS[name]}"])
    assert f"Done {RUNS[name]} runs" in run(*command, cwd=tmp_path).stderr
