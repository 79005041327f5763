"""games/kit.c, built from a Makefile with DATA and an Aseprite sheet."""

import functools
import re

import numpy as np
import pytest

from harness import run
from harness.browser import Browser
from kernel.kernel_games import GAMES
from tools.content.aseprite import export, make_frames, tag
from tools.content.maps import element, properties, save_map

FILES = {"text/words.txt": "16 -4 3\r\nHéros\n".encode(), "empty.bin": b"", "broken.json": b"{",
         "words.bin": np.random.default_rng(1).bytes(70001)}
SOURCE = (GAMES / "kit.c").read_text()


def line_of(name, path):
    hashed = functools.reduce(lambda value, byte: (value * 31 + byte) % 2 ** 32, FILES[path], 0)
    return f"{name}: {len(FILES[path])} bytes, hash {hashed}, then 0, at 0"


EXPECTED = [
    line_of("words", "text/words.txt"), line_of("empty", "empty.bin"),
    line_of("broken", "broken.json"), line_of("words.bin", "words.bin"),
    line_of("words.txt", "text/words.txt"), line_of("text/words.txt", "text/words.txt"),
    "run: 10 ticks, loops 1, later frame 1",  # 130 ms; and 14,285 ms is 115 into a cycle
    "fall: 18 ticks, loops 0, later frame 3",  # 250 ms
    "walked to 54,44, 0 ticks in the air",
    "sorted 3 -4 16; -49152 1024 407",  # 143.1 degrees
]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    (folder / "text").mkdir()
    for path, content in FILES.items():
        (folder / path).write_bytes(content)
    export(folder / "hero.json", make_frames(4), [tag("run", 0, 1), tag("fall", 2, 3, repeat=1)])
    ground = element("polygon", points="0,16 16,16 48,48 80,48 80,64 0,64")
    save_map(folder / "hill.tmx", (5, 4),
             element("objectgroup", properties(solid=True), element("object", ground, x=0, y=0)))
    (folder / "game.c").write_text(SOURCE)
    (folder / "Makefile").write_text(f"ASSETS := hero.json hill.tmx\nDATA := {' '.join(FILES)}\n"
                                     "include $(shell tileboot sdk)/tileboot.mk\n")
    return folder


def make(game, *arguments):
    made = run("make", *arguments, cwd=game)
    return made.stdout + made.stderr


def assert_logged(lines):
    start = lines.index(EXPECTED[0])
    assert lines[start:start + len(EXPECTED)] == EXPECTED


@pytest.mark.parametrize("image, machine, medium", [
    ("game.img", "486", "floppy"), ("game.iso", "pc", "cd"), ("game.iso", "pc", "disk")])
def test_on_each_medium(game, boot, image, machine, medium):
    make(game, f"build/{image}")
    pc = boot(game / "build" / image, machine, medium)
    line = SOURCE[:SOURCE.index("assert(numbers")].count("\n") + 1
    pc.wait_for(re.escape(f"panic: game.c:{line}: assert(numbers[0] % 2 == 0) failed"))
    assert_logged(pc.serial_lines())


def test_in_a_page_and_without_asserts(game):
    make(game, "web", "CFLAGS=-DNDEBUG")
    with Browser() as browser:
        browser.open(game / "build/game.html")
        browser.play()
        browser.wait_for("past the assert")
        assert_logged(browser.log())


def test_a_wrong_name_lists_the_data_files(game, boot):
    make(game, "BOOT=game.ask=ward")
    boot(game / "build/game.iso").wait_for(
        'panic: no data file "ward". There are: words, empty, broken, words.bin')


def test_make_follows_data_files_and_a_sheets_image(game):
    make(game, "V=1")
    for path in "hero.png", "hero.json", "text/words.txt":
        assert "IMAGE  " not in make(game, "V=1")
        (game / path).touch()
        assert "words.bin: data of 70001 bytes" in make(game, "V=1")


def test_data_counts_towards_the_memory_needed(game):
    (game / "large.bin").write_bytes(bytes(5 << 20))
    small, large = (int(re.search(r"needs (\d+) MB", make(game, f"DATA={path}"))[1])
                    for path in ("empty.bin", "large.bin"))
    assert large == small + 5
