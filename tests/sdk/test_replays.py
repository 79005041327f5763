"""`make test` plays all of a game's replays, and says how a screen differs."""

import shutil
from pathlib import Path

import numpy
import pytest
from PIL import Image

from harness import build_game, load_picture, run, save_picture, tileboot

# The box moves while a key is down, and starts at game.x. Three other boxes are translucent: a
# sprite, a fill, and a layer of the map.
SOURCE = """#include <tileboot.h>
#include <stdlib.h>
void game_main(void)
{
    View *view = view_open(world_load("map"), surface_size(screen()));
    const Sprite *glass = sprite_load("glass");
    const Translucency *half = translucency_new(screen_palette(), FIXED(0.5));
    for (int x = atoi(system_game_option("x", "0"));; x += input_direction().x) {
        view_draw(screen(), view);
        surface_fill(screen(), (Rect){x, 0, 4, 4}, COLOUR_WHITE);
        sprite_draw(screen(), glass, (Point){0, 16}, FLIP_NONE);
        surface_fill_translucent(screen(), (Rect){0, 32, 8, 8}, COLOUR_YELLOW, half);
        surface_fill(screen(), (Rect){16, 48, 8, 8}, COLOUR_BLUE);
        surface_fill_translucent(screen(), (Rect){16, 48, 8, 4}, COLOUR_BLUE, half);
        frame_present();
    }
}
"""
MAP = """<map orientation="orthogonal" width="40" height="25" tilewidth="8" tileheight="8">
<imagelayer name="ground" parallaxx="0.5"><image source="ground.png"/></imagelayer>
<imagelayer name="fog" offsetx="160" offsety="96"><image source="glass.png"/></imagelayer></map>"""

SPRITE, FILL, LAYER, GROUND = (16, 0), (32, 0), (96, 160), (150, 150)
BLUE_BLEND, BLUE = (48, 16), (52, 16)  # the colour with which blends are first marked


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replays")
    build_game(folder, SOURCE)
    Image.new("RGB", (320, 200), (80, 120, 40)).save(folder / "ground.png")
    Image.new("RGBA", (8, 8), (200, 40, 240, 128)).save(folder / "glass.png")
    (folder / "map.tmx").write_text(MAP)
    (folder / "Makefile").write_text("ASSETS := map.tmx glass.png\nBOOT_far := game.x=100\n" +
                                     (folder / "Makefile").read_text())
    (folder / "test-keys.txt").write_text("1 down right\n3 up right\n")
    run("make", "accept", cwd=folder)
    return folder


@pytest.fixture(autouse=True)
def game(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path / "game")
    monkeypatch.chdir(tmp_path / "game")


def box_in(name):
    return list(load_picture(Path(name))[0, :, 0]).index(63)


def nudge(places, steps):
    """Changes the stored picture, as if it had been taken with another palette."""
    picture = load_picture(Path("test-screen.png")).copy()
    for y, x in places:
        picture[y:y + 2, x:x + 2, 1] += steps
    save_picture(Path("test-screen.png"), picture)


def painted(name, colour):
    return {tuple(at) for at in numpy.argwhere((load_picture(Path(name)) == colour).all(axis=2))}


def pixels_of(*places):
    return {(y + down, x + across) for y, x in places for down in (0, 1) for across in (0, 1)}


def test_every_replay_is_played_whichever_fail():
    odd = "it's $a b"
    Path("far-keys.txt").write_text("1 down left\n2 up left\n")
    Path(f"{odd}-keys.txt").write_text("1 down right\n8 up right\n")
    run("make", "accept")
    assert [box_in(f"{name}-screen.png") for name in ("test", "far", odd)] == [2, 99, 7]

    Path("new-keys.txt").write_text("")
    Path("far-keys.txt").write_text("1 down left\n3 up left\n")
    result = run("make", "test", check=False)
    assert result.returncode != 0 and "Of 3 replays, these failed: far\n" in result.stderr
    assert f"matches {odd}-screen.png" in result.stdout and "new-keys.txt is not" in result.stdout
    assert "build/far-difference.png shows" in result.stderr and "blends" not in result.stderr
    assert box_in("build/far-actual.png") == 98
    assert painted("build/far-difference.png", (63, 0, 0)) == {
        (y, x) for y in range(4) for x in (98, 102)}


def test_one_replay_by_its_name_or_its_files():
    Path("replays").mkdir()
    Path("replays/far-keys.txt").write_text("")
    run("make", "accept", "TEST=far", "TEST_FOLDER=replays")
    assert box_in("replays/far-screen.png") == 100
    shutil.copy("test-keys.txt", "other-keys.txt")
    shutil.copy("replays/far-screen.png", "other-screen.png")
    Path("test-keys.txt").rename("my keys.txt")
    assert run("make", "test", "TEST_KEYS=my keys.txt").stdout.count("matches") == 1


def test_a_game_with_no_replay_does_not_pass():
    Path("test-keys.txt").unlink()
    result = run("make", "test", check=False)
    assert result.returncode != 0 and "test-keys.txt: No such file" in result.stderr


def test_blends_that_moved_are_named_and_may_be_let_pass():
    nudge([SPRITE, FILL, LAYER, BLUE_BLEND], 3)
    said = run("make", "test", "TOLERANCE=2", check=False).stderr
    assert "in 16 pixels" in said and "Only blends moved, by up to 3 " in said
    blends = pixels_of(SPRITE, FILL, LAYER, BLUE_BLEND)
    assert painted("build/difference.png", (63, 63, 0)) == blends
    assert "but for 16 blended pixels" in run("make", "test", "TOLERANCE=3").stdout
    assert not Path("build/difference.png").exists()


def test_the_tolerance_is_only_for_blends():
    nudge([SPRITE, GROUND, BLUE], 1)
    result = run("make", "test", "TOLERANCE=3", check=False)
    assert result.returncode != 0 and "blends" not in result.stderr
    assert painted("build/difference.png", (63, 0, 0)) == pixels_of(GROUND, BLUE)


@pytest.mark.parametrize("arguments, message", [
    ("--expect test-screen.png --tolerance 17", "from 0 to 16"),
    ("-o a.png --tolerance 1", "need --expect"),
    ("glass.png --expect test-screen.png --difference test-screen.png", "test-screen.png"),
])
def test_bad_options_are_refused(arguments, message):
    result = tileboot("shot", *arguments.split(), check=False)
    assert result.returncode == 1 and message in result.stderr and "differs" not in result.stderr
