"""`make profile` counts a game's work, and charges it to the right lines."""

import re

import pytest

from harness import build_game, run, tileboot
from harness.symbols import symbols

# Each turn of the two loops is a known number of instructions: two, and four with a division.
SOURCE = """#include <tileboot.h>
#include <stdlib.h>
__attribute__((noipa)) static void think(int turns)
{
    __asm__ volatile("1: dec %0; jnz 1b" : "+r"(turns));
}
static void divide(int turns)
{
    __asm__ volatile("1: xor %%edx, %%edx; div %0; dec %0; jnz 1b" : "+r"(turns) : : "eax", "edx");
}
void game_main(void)
{
    const int turns = atoi(system_game_option("turns", "1"));
    const int divisions = atoi(system_game_option("divisions", "1"));
    const int rows = atoi(system_game_option("rows", "0"));
    log_print("the game's line");
    for (int frame = 1;; frame++) {
        think(turns);
        divide(divisions);
        surface_fill(screen(), (Rect){0, 0, 320, rows}, (uint8_t)frame);
        for (int i = 0; frame == 20 && i < 300; i++)
            shape_circle(screen(), (Point){160, 100}, 90, 0);
        if (frame == 25) {
            surface_new((Size){8, 8});
            think(2500000);
        }
        frame_present();
    }
}
"""


def line_of(text):
    return SOURCE[:SOURCE.index(text)].count("\n") + 1


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profile")
    build_game(folder, SOURCE)
    (folder / "test-keys.txt").write_text("29 tap a\n")
    return folder


def profile(game, boot):
    return run("make", "profile", f"BOOT={boot}", cwd=game).stdout


def numbers(pattern, text):
    found = re.search(pattern, text)
    assert found, text
    return [int(number.replace(",", "")) for number in found.groups()]


def rates(text):
    """The range for each PC."""
    return [(int(low), int(high or low))
            for low, high in re.findall(r"(?m)^  486.*?  +(\d+)(?: to (\d+))?  ", text)]


@pytest.fixture(scope="module")
def slow(game):
    return profile(game, "game.turns=400000")


def test_a_slow_function_comes_first(slow):
    share, line = numbers(r"The mean .*\n +(\d+)% +think +game.c:(\d+)\n", slow)
    assert share > 85 and line == line_of("1: dec")
    assert slow.count("the game's line") == 1


def test_the_engines_work_is_charged_to_the_line_that_called_it(slow):
    assert numbers(r"The worst, frame (\d+).*\n(?:.*think.*\n)?.*game_main +game.c:(\d+) +calls "
                   "shape_circle\n", slow) == [20, line_of("shape_circle")]


def test_instructions_are_counted_and_loading_is_left_out(slow):
    frames, mean = numbers(r"The mean of (\d+) frames takes ([\d,]+) ", slow)
    worst, = numbers(r"The worst, frame 20, takes ([\d,]+) ", slow)
    assert frames == 30 - 3
    assert 800_000 < (mean * frames - worst) / (frames - 1) < 820_000
    assert 5_800_000 < numbers(r"longest, frame 25, takes ([\d,]+) ", slow)[0] < 5_830_000


def test_the_estimates_are_possible(slow):
    """A 486 takes from one to four clocks for such an instruction."""
    assert "estimates" in slow and len(rates(slow)) == 4
    for (low, high), hertz in zip(rates(slow), (25e6, 66.7e6, 66.7e6, 66.7e6)):
        assert hertz / 850_000 / 5 < low < high < hertz / 850_000


def test_a_division_counts_for_more(game):
    said = profile(game, "game.turns=50000 game.divisions=15000 hold=19")
    assert re.search(r"The mean .*\n.* divide .*\n.* think ", said), said


def test_writes_to_a_slow_bus_bound_the_rate(game):
    """All 64,000 pixels change, and 2 MB/s is 31 such frames a second."""
    said = profile(game, "game.rows=200 hold=19")
    assert numbers(r"The mean .* ([\d,]+) writes", said) == [32_000]
    _, (low, high), _, vlb = rates(said)
    assert low < 31 and high < 40 and vlb == (70, 70)


def test_a_large_screen_gets_no_estimate(game):
    said = profile(game, "game.turns=400000 size=640x480 hold=6")
    assert re.search(r"instructions:\n.* think ", said) and rates(said) == []


def test_a_replay_that_is_too_short_is_refused(game):
    assert "record a longer one" in run("make", "profile", "BOOT=hold=2", cwd=game,
                                        check=False).stderr


def test_an_image_has_no_profiler(game):
    assert not [name for name in symbols(game / "build/game.elf") if "wrap_" in name]
    assert "has no profiler" in tileboot("profile", "--kernel", game / "build/game.elf",
                                         check=False).stderr
