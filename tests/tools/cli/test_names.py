"""Names stay text in a game's Makefile, and an editor finds a new game's headers."""

import re
import shutil
import zlib
from pathlib import Path

import pytest
from PIL import Image

from harness import build_game, run, tileboot

ODD_NAMES = ["tile[1]", "it's", "bob's", "'tis", "a&b", "a;b", "a|b", "`id`", "(x)", "a>b", 'a"b',
             "50%", "a=b", "a:b", "a\\b", "-o", "a*", "é", "{a,b}", "~x"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    build_game(folder, "#include <tileboot.h>\nvoid game_main(void) {}\n")
    return folder


@pytest.fixture
def game(built):
    shutil.copytree(built, ".", dirs_exist_ok=True)


def make(makefile, *arguments, **options):
    Path("Makefile").write_text(f"{makefile}\ninclude $(shell tileboot sdk)/tileboot.mk\n")
    return run("make", *arguments, **options)


def draw(*names):
    """Each picture is 2 pixels wider than the last."""
    for number, name in enumerate(names, 1):
        Path(name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (2 * number, 2), "red").save(name, "PNG")


def pictures_in(said):
    return [(name, int(width)) for name, width in re.findall(r"(?m)^(.*): picture of (\d+)", said)]


def test_a_word_is_a_name_whatever_is_in_it(game):
    files = [f"{name}.png" for name in ODD_NAMES]
    draw(*files, "tile1.png", "ab.png")
    before = set(Path().iterdir())
    said = make(f"ASSETS := {' '.join(files)}\nDATA := {' '.join(files)}", "V=1").stdout
    assert pictures_in(said) == [(name, 2 * number) for number, name in enumerate(ODD_NAMES, 1)]
    assert re.findall(r"(?m)^(.*): data of", said) == ODD_NAMES
    assert set(Path().iterdir()) == before


def test_a_missing_name_is_not_taken_for_a_pattern(game):
    draw("tile1.png")
    assert "cannot read tile[1].png" in make("ASSETS := tile[1].png", check=False).stderr


def test_quotes_settings_groups_and_patterns(game, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    draw("a b.png", "c d.png", "e f.png", "art/x 1.png", "art/x 2.png", "n1.png", "n2.png",
         "home/h.png", "$#.png")
    makefile = ("""ASSETS := 'a b.png'@name='my hero' "c d.png" + e\\ f.png art/*.png@2x2 """
                "n[12].png ~/h.png $$\\#.png\nDATA := n?.png 'a b.png'@name=raw")
    said = make(makefile, "V=1").stdout
    assert pictures_in(said) == [("my hero", 2), ("c d", 4), ("e f", 6), ("x 1", 8), ("x 2", 10),
                                 ("n1", 12), ("n2", 14), ("h", 16), ("$#", 18)]
    assert "x 2: picture of 10x2 pixels, 5 frames" in said
    assert re.findall(r"(?m)^(.*): data of", said) == ["n1", "n2", "raw"]

    assert not pictures_in(make(makefile, "V=1").stdout)
    draw("art/x 3.png")
    assert ("x 3", 2) in pictures_in(make(makefile, "V=1").stdout)


def test_a_file_with_a_goals_name_is_only_a_file(game):
    Path("clean").write_text("data")
    for _ in range(2):
        assert "rm -rf" not in make("DATA := clean").stdout


@pytest.mark.parametrize("name", ["my game", "it's (a&b); 100% [1]*: x=y"])
def test_the_image_has_the_name_and_nothing_strays(game, name):
    before = set(Path().iterdir())
    make(f"NAME := {name}  # a comment", "all", "floppy")
    assert set(Path().iterdir()) == before
    assert {path.name for path in Path("build").glob("*.i[sm][og]")} == {f"{name}.iso",
                                                                         f"{name}.img"}


def test_c_files_are_compiled_or_refused_by_name(game):
    Path("it's&(so).c").write_text("int odd;")
    assert "it's&(so).o" in make("SOURCES := *.c", "build/game.elf").stdout
    for name in "tile[1].c", "a;b.c", "50%.c", "game copy.c":
        Path(name).touch()
        assert f'SOURCES has "{name.split()[0]}"' in make("", check=False).stderr
        Path(name).unlink()


def test_no_absolute_path_is_in_the_image(game, tmp_path_factory):
    outside = tmp_path_factory.mktemp("secret")
    for path in outside / "story.txt", outside / "story.csv", Path("story.md"):
        path.write_text(path.suffix)
    Path("game.c").write_text("""#include <tileboot.h>
        static const char *text(const char *name) { return data_load(name, NULL); }
        void game_main(void) {
            log_print("%s %s %s", text("story"), text("story.csv"), text("story.md"));
            frame_present();
        }""")
    makefile = f"DATA := {outside}/story.txt {outside}/story.csv $(CURDIR)/story.md"
    assert "\n.txt .csv .md\n" in make(makefile, "all", "run").stdout
    run("xorriso", "-osirrox", "on", "-indev", "build/game.iso", "-extract", "/boot/pack.gz", "gz")
    pack = zlib.decompress(Path("gz").read_bytes(), wbits=31)
    assert b"story.csv" in pack and bytes(outside.parent) not in pack

    Path("story.txt").touch()
    assert "is taken by" in make(f"DATA := story.txt {outside}/story.txt", check=False).stderr


def clangd_accepts(path):
    return run("clangd", f"--check={path}", "--check-lines=1", check=False).returncode == 0


def test_clangd_finds_a_new_games_headers(monkeypatch):
    tileboot("new", "my game")
    monkeypatch.chdir("my game")
    Path("more.c").write_text("#include <string.h>\n#include <tileboot.h>\n"
                              '_Static_assert(TICKS_PER_SECOND == 60 && sizeof(long) == 4, "");\n')
    assert clangd_accepts("game.c") and clangd_accepts("more.c")

    # As in a clone, which does not have the file.
    Path("compile_flags.txt").unlink()
    assert not clangd_accepts("game.c")
    Path("more.c").write_text('_Static_assert(LEVELS == 3, "");\n')
    run("make", "CFLAGS=-O1 -DLEVELS=3")
    assert clangd_accepts("game.c") and clangd_accepts("more.c")
