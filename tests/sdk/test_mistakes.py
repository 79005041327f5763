"""A beginner's mistake gives a build error, a panic with its line, or the right result."""

import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

from harness import ROOT, build_game, build_image, run, tileboot, user_environment

SOURCE = (Path(__file__).parent / "mistakes.c").read_text()
TEMPLATE = ROOT / "sdk/template"

WALLS = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="grass" tilewidth="8" tileheight="8"><image source="two.png"/>
  <tile id="1" type="clear"/></tileset>
<tileset firstgid="3" name="town" tilewidth="8" tileheight="8"><image source="two.png"/>
  <tile id="0" type="brick"/></tileset>
<layer name="a" width="1" height="1"><data encoding="csv">1</data>
  <properties><property name="dynamic" type="bool" value="true"/></properties></layer>
<layer name="b" width="1" height="1"><data encoding="csv">3</data></layer></map>"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """The arguments that make an image of mistakes.c."""
    folder = tmp_path_factory.mktemp("mistakes")
    tiles = Image.new("RGBA", (16, 8))
    tiles.paste("red", (0, 0, 8, 8))
    tiles.save(folder / "two.png")
    (folder / "walls.tmx").write_text(WALLS)
    return ["--kernel", build_game(folder, SOURCE), TEMPLATE / "level.tmx", TEMPLATE / "hero.png",
            folder / "walls.tmx"]


def make(game, mistake, machine="486"):
    folder = game[1].parents[1]
    frames = 1000 if mistake == "load_in_every_frame" else 1
    return tileboot("shot", *game, "--boot", f"game.mistake={mistake} hold={frames}", "--machine",
                    machine, "-o", "seen.png", check=False, cwd=folder)


def marked_line(function):
    return SOURCE[:SOURCE.index("/* here */", SOURCE.index(f" {function}(void)"))].count("\n") + 1


STALE = " was used after its scene"
PANICS = {
    "null_read": "a null pointer was read",
    "null_write": "a null pointer was written",
    "null_call": "a null pointer was called",
    "wrong_asset_name": 'no picture "hreo"',
    "stale_world": 'the world "level"' + STALE,
    "stale_view": "a view" + STALE,
    "stale_sheet": 'the sheet "hero"' + STALE,
    "stale_sprite": 'the sprite "hero"' + STALE,
    "stale_new_sprite": "a sprite" + STALE,
    "stale_memory": "memory" + STALE,
    "load_in_every_frame": r"out of memory: the game took about \d+ bytes in each of \d+ frames",
    "tile_of_another_tileset": 'layer "a" cannot show a tile of the tileset "town"',
    "object_with_no_sheet": 'the sheet is NULL.* "sprite"',
    "name_with_its_extension": r'no \w+ "level.tmx". There are: level, walls',
    "wrong_layer_name": 'no .*layer "Gems". There are: .*gems',
    "sprite_never_loaded": "a null pointer was read",
    "view_before_its_world": "a null pointer was read",
    "frame_past_the_end": "no frame 1. The sheet has 0 to 0",
    "missing_option": "a null pointer was read",
    "divide_by_zero": ".*division by zero",
    "negative_size": r"memory_alloc\(\) was asked for -4 bytes",
    "index_far_out": "a wild pointer was written",
    "number_for_a_string": "a null pointer was read",
    "bad_tune": "a mistake in a tune",
    "change_a_still_layer": 'layer "b" cannot change',
}


@pytest.mark.parametrize("mistake, machine", [
    *((mistake, "486") for mistake in PANICS), ("stale_view", "uefi"), ("null_call", "pc")])
def test_a_panic_names_the_line(game, mistake, machine):
    function = "view_in_the_next_scene" if mistake == "stale_view" else mistake
    result = make(game, mistake, machine)
    assert result.returncode == 1
    place = f"game.c:{marked_line(function)}: in {function}"
    assert re.match(f"tileboot: panic: {PANICS[mistake]}.*\n{place}\n", result.stderr)
    assert re.search(r"\n +game_main +game.c:\d+\n +kernel_main .*\n$", result.stderr)


@pytest.mark.parametrize("mistake, function", [("endless_recursion", "endless_recursion"),
                                               ("call_with_huge_array", "huge_local_array")])
def test_a_stack_overflow_names_the_function(game, mistake, function):
    said = make(game, mistake).stderr
    assert re.match(rf"tileboot: panic: stack overflow.*\ngame.c:\d+: in {function}\n", said), said
    assert f" game.c:{marked_line(mistake)}\n" in said


@pytest.mark.parametrize("mistake, result", [
    ("outer_scenes_world", "start"), ("draw_on_a_loaded_surface", "200 0 0"),
    ("far_off_the_screen", "0"), ("cell_off_the_map", "0")])
def test_the_result_is_right(game, mistake, result):
    made = make(game, mistake)
    assert made.returncode == 0 and f"result: {result}" in made.stdout.splitlines(), made.stderr


def test_gdb_gets_through_an_exception(game, tmp_path):
    image = build_image(tmp_path / "game.iso", *game, boot="game.mistake=sprite_never_loaded")
    stub = shlex.join(["qemu-system-i386", "-display", "none", "-nic", "none", "-cdrom", str(image),
                       "-S", "-gdb", "stdio"])
    said = run("gdb", "-batch", game[1], "-ex", f"target remote | exec {stub}", "-ex",
               "hbreak panic", "-ex", "continue", "-ex", "bt", "-ex", "kill", check=False).stdout
    assert re.search(rf"(?s)sprite_draw.* at game.c:{marked_line('sprite_never_loaded')}\n"
                     ".* game_main ", said), said


def build(folder, body):
    """`body` is line 3."""
    (folder / "game.c").write_text(f"#include <tileboot.h>\nvoid game_main(void) {{\n{body}\n}}\n")
    (folder / "Makefile").write_text("include $(shell tileboot sdk)/tileboot.mk\n")
    return run("make", "build/game.elf", check=False, cwd=folder)


@pytest.mark.parametrize("body, advice", [
    ("Fixed gravity = 0.25; log_print(\"%d\", gravity);", "FIXED(0.25)"),
    ("Fixed speed = 2.0f; log_print(\"%d\", speed);", "FIXED(2.0)"),
    ("log_print(\"%d\", FIXED(1) + (Fixed).5);", "FIXED(.5)"),
    ("log_print(\"%f\", 1e-1);", "FIXED(1e-1)"),
    ("surface_clear(screen, 0);", "incompatible"),
    ("view_draw(screen(), world_load(\"level\"));", "incompatible"),
    ("text_draw(screen(), &font_default, (Point){0, 0}, 15, 100);", "pointer from integer"),
    ("if (key_pressed(\"a\")) return;", "incompatible"),
    ("} char *name(void) { char text[4] = \"abc\"; return text;", "address of local"),
])
def test_a_build_error_names_the_line(tmp_path, body, advice):
    for _ in range(2):  # nothing is left that would pass the second time
        result = build(tmp_path, body)
        assert result.returncode != 0
        assert re.search(rf"game.c:3:.*error: .*{re.escape(advice)}", result.stderr), result.stderr


def test_fields_may_be_left_out(tmp_path):
    result = build(tmp_path, 'text_box(screen(), (Rect){160, 20}, "Title", (TextStyle){0});')
    assert result.returncode == 0 and not result.stderr, result.stderr


def test_the_shells_variables_are_not_the_games(tmp_path):
    build(tmp_path, "frame_present();")
    run("make", "floppy", cwd=tmp_path, env=user_environment(DATA="/none", LIBRARY="/none"))
    assert (tmp_path / "build/game.img").exists()


def test_fixed_constants(tmp_path):
    result = build(tmp_path, """
        static const Fixed values[] = {FIXED(0.25), FIXED(-0.3), FIXED(1.0 / 3), FIXED(-32768),
                                       0.5 * FIXED_ONE, (Fixed)(1.5 * 65536.0 + 0.5), FIXED(
                                       0.00001)};
        volatile int whole = -7; /* 1.5 */
        const Point at1 = {.x = 0x1e1, .y = '.'};
        for (int i = 0; i < 7; i++)
            log_print("v1.0 \\" 2.5: %d", values[i]);
        log_print(": %d", FIXED(whole) + at1.x - 481);
        frame_present();""")
    assert result.returncode == 0 and not result.stderr, result.stderr
    said = tileboot("shot", "--kernel", "build/game.elf", "-o", "seen.png", cwd=tmp_path).stdout
    assert [int(number) for number in re.findall(r"(?m)^(?:v1.*)?: (-?\d+)$", said)] == [
        round(value * 65536) for value in (0.25, -0.3, 1 / 3, -32768, 0.5, 1.5, 0.00001, -7)]
