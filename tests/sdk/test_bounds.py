"""An index out of range panics with its line while a game is tried out, and images pay nothing."""

import re

import pytest

from harness import build_game, run
from harness.symbols import symbols

SOURCE = """#include <tileboot.h>
#include <stdlib.h>
typedef struct { int count; Point shots[4]; } Gun;
static int scores[8], grid[3][5];
static volatile int sink;
__attribute__((noipa)) static void fire(Gun *gun, int at) { gun->shots[at].x = 1; }
void game_main(void)
{
    const int at = atoi(system_game_option("at", ""));
    char name[6] = "hero";
    switch (atoi(system_game_option("case", ""))) {
    case 0: scores[at]++; break;
    case 1: sink = scores[at]; break;
    case 2: grid[0][at]++; break;
    case 3: sink = name[(signed char)at]; break;
    case 4: scores[at * 10000000000LL]++; break;
    case 5: fire(memory_alloc(100), at); break;
    }
    frame_present();
}
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bounds")
    build_game(folder, SOURCE)
    (folder / "test-keys.txt").write_text("")
    return folder


def make(game, goal, case, at):
    return run("make", goal, f"BOOT=game.case={case} game.at={at}", cwd=game, check=False)


@pytest.mark.parametrize("goal, case, at, index, kind, line", [
    ("run", 0, 8, 8, "int [8]", 12),
    ("test", 1, -1, -1, "int [8]", 13),
    ("accept", 2, 5, 5, "int [5]", 14),
    ("accept", 3, -2, -2, "char [6]", 15),
    ("accept", 4, 1, 10000000000, "int [8]", 16),
    ("accept", 5, 4, 4, "Point [4]", 6),
])
def test_an_index_out_of_range_panics_with_its_line(game, goal, case, at, index, kind, line):
    result = make(game, goal, case, at)
    assert re.search(rf"panic: index {index} is out of range .*{re.escape(kind)}'\n"
                     rf"(.*\n)?game.c:{line}: in ", result.stdout + result.stderr), result
    assert "panic" not in result.stdout and "backtrace:" not in result.stdout


def test_the_last_index_is_in_range(game):
    assert make(game, "accept", 0, 7).returncode == 0


def test_an_image_has_no_checks(game):
    run("make", "floppy", "build/checked/game.elf", cwd=game)
    assert b"out of range for" not in (game / "build/game.elf").read_bytes()
    assert "--kernel build/game.elf " in (game / "build/content.flags").read_text()
    assert symbols(game / "build/checked/game.elf") > symbols(game / "build/game.elf")
