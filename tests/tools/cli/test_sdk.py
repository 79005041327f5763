"""The game that `tileboot new` starts, its Makefile's targets, and the tutorial."""

import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import (ROOT, assert_same_picture, load_picture, run, shot, tileboot,
                     user_environment)


@pytest.fixture
def game(monkeypatch):
    tileboot("new", "my game")
    monkeypatch.chdir("my game")


def steps_of(*make_arguments):
    return re.findall(r"^  ([A-Z]+) ", run("make", *make_arguments).stdout, re.MULTILINE)


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def test_template_is_small(game):
    assert len(Path("game.c").read_text().splitlines()) <= 40
    assert len(Path("Makefile").read_text().splitlines()) <= 10


def test_floppy_plays_on_a_486(game):
    run("make", "floppy", "OPTIONS=--replay test-keys.txt", "BOOT=hold=133")
    assert_same_picture(load_picture(Path("test-screen.png")),
                        shot("build/my-game.img", "--machine", "486"))


def test_make_test_notices_a_change_until_it_is_accepted(game):
    run("make", "test")
    edit("game.c", "Gems", "Loot")
    assert "differs from test-screen.png" in run("make", "test", check=False).stderr
    run("make", "accept")
    run("make", "test")


def test_make_follows_the_tiled_project(game):
    run("make")
    project = Path("../ALL.Tiled-PROJECT")
    for change in lambda: project.write_text("{}"), project.touch, project.unlink:
        change()
        assert (steps_of(), steps_of()) == (["IMAGE"], [])


def test_each_edit_rebuilds_what_depends_on_it(game):
    assert steps_of("-j2") == ["CC", "LINK", "IMAGE"]
    assert steps_of() == []
    for path, steps in [("level.tmx", ["IMAGE"]), ("hero.png", ["IMAGE"]), ("tiles.png", ["IMAGE"]),
                        ("game.c", ["CC", "LINK", "IMAGE"])]:
        Path(path).touch()
        assert steps_of() == steps
    assert steps_of("BOOT=game.level=2") == ["IMAGE"]

    Path("tiles.png").rename("new $tiles #2.png")
    edit("level.tmx", "tiles.png", "new $tiles #2.png")
    assert steps_of() == ["IMAGE"]
    assert steps_of() == []
    Image.open("new $tiles #2.png").convert("LA").save("new $tiles #2.png")
    assert steps_of() == ["IMAGE"]


@pytest.mark.parametrize("statement", ["float speed = score;", "score *= 1.5;"])
def test_float_is_a_clear_error(game, statement):
    edit("game.c", "score++;", f"score++; {statement}")
    result = run("make", check=False)
    assert result.returncode != 0
    assert "no floating point" in result.stderr and re.search(r"game\.c:\d+", result.stderr)


def test_habits_from_a_hosted_program_get_advice(game):
    edit("game.c", "score++;", 'char text[200000]; printf("%s", text);')
    said = run("make", check=False).stderr
    assert "no C library: use text_print" in said and "no floating point" not in said
    assert "frame size" in said


def test_game_builds_with_the_command_off_the_path():
    environment = user_environment(PATH="/usr/bin:/bin")
    tileboot("new", "plain", env=environment)
    run("make", cwd="plain", env=environment)
    assert Path("plain/build/plain.iso").exists()


def test_make_debug_waits_for_gdb(game, free_port):
    with subprocess.Popen(["make", "debug", f"GDB_PORT={free_port}"], env=user_environment(),
                          stdout=subprocess.PIPE, text=True) as make:
        try:
            advice = next(line for line in make.stdout if line.startswith("Waiting for: "))
            assert "127.0.0.1" in advice
            session = run(*shlex.split(advice.split(": ", 1)[1]), "-batch", "-ex", "kill").stdout
        finally:
            make.terminate()
    assert re.search(r"Breakpoint 1, game_main \(\) at game\.c:\d+", session)


def apply_diff(path, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        edit(path, *("".join(line[1:] for line in lines if line[0] != other) for other in "+-"))


def test_tutorial(monkeypatch):
    """Writes or changes the file that a block names, and runs each `sh` block, in order."""
    blocks = re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text(),
                        re.MULTILINE | re.DOTALL)
    said = ""
    for language, name, text in blocks:
        if language == "diff":
            apply_diff(name, text)
        elif name:
            Path(name).write_text(text)
        elif language == "sh":
            result = run("sh", "-ec", text + "pwd")
            assert "warning" not in result.stderr
            said += result.stdout
            monkeypatch.chdir(result.stdout.splitlines()[-1])

    screens = [load_picture(path) for path in Path().glob("tileboot*.png")]
    programs = sum(language == "c" for language, _, _ in blocks)
    assert len({screen.tobytes() for screen in screens}) == programs + 1
    assert all(len(np.unique(screen)) > 2 for screen in screens)
    assert "The screen matches" in said and "play_round" in said and "486DX2-66" in said
    assert_same_picture(load_picture(ROOT / "docs/images/tutorial.png"),
                        load_picture(Path("test-screen.png")))
    assert_same_picture(shot("build/mygame.iso"), shot("build/mygame.img", "--machine", "486"))
    assert Path("build/mygame.html").exists()


def test_readme_game_walks(game):
    Path("game.c").write_text(re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(),
                                        re.DOTALL)[1])
    assert "warning" not in run("make", "accept").stderr
    run("make")
    assert (shot("build/my-game.iso") != load_picture(Path("test-screen.png"))).any()
