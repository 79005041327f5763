"""libtileboot.a shows a game the public names and no others, and costs it nothing for that."""

import re

import pytest

from harness import BUILD, ROOT, build_game, run
from harness.symbols import defined, symbols
from kernel.kernel_games import start

LIBRARY = BUILD / "sdk/libtileboot.a"
INTERNAL = BUILD / "kernel/libinternal.a"

SMALL_GAME = """#include <tileboot.h>
void game_main(void)
{
    surface_clear(screen(), 1);
    for (;;)
        frame_present();
}
"""


@pytest.fixture(scope="module")
def small_game(tmp_path_factory):
    return build_game(tmp_path_factory.mktemp("small"), SMALL_GAME)


def declared_by_public_headers(names, folder):
    """Asks the compiler which of the names a game can take the address of."""
    (folder / "names.c").write_text("".join(
        ["#include <tileboot.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n",
         *(f"const void *const address_of_{name} = &{name};\n" for name in names)]))
    errors = run("env", "LC_ALL=C", "i686-linux-gnu-gcc", "-ffreestanding", "-fsyntax-only",
                 f"-I{ROOT}/include", f"-I{ROOT}/include/libc", folder / "names.c", check=False)
    return names - set(re.findall(r"'(\w+)' undeclared", errors.stderr))


def test_the_visible_names_are_exactly_the_public_ones(tmp_path):
    division = {"__divdi3", "__moddi3", "__divmoddi4", "__udivdi3", "__umoddi3", "__udivmoddi4"}
    public = declared_by_public_headers(defined(INTERNAL), tmp_path)
    assert {"screen", "font_default", "memcpy", "snprintf"} <= public
    assert defined(LIBRARY) == public | division | {"_start", "__ubsan_handle_out_of_bounds_abort"}


def test_a_game_may_define_every_private_name(tmp_path, boot):
    private = sorted(defined(INTERNAL) - defined(LIBRARY))
    assert {"input_init", "plane_draw"} <= set(private)
    source = "#include <tileboot.h>\nstatic int calls;\n"
    source += "".join(f"void {name}(void) {{ calls++; }}\n" for name in private)
    source += f"""void game_main(void)
    {{
        frame_present();
        log_print("the kernel made %d calls", calls);
        {"".join(f"{name}();" for name in private)}
        log_print("the game made %d calls", calls);
    }}
    """
    pc = start(boot, build_game(tmp_path, source))
    pc.wait_for("the kernel made 0 calls")
    pc.wait_for(f"the game made {len(private)} calls")


def test_a_game_carries_only_what_it_uses(tmp_path, small_game):
    from_objects = build_game(tmp_path, SMALL_GAME, [f"LIBRARY={INTERNAL}"])
    assert symbols(small_game) == symbols(from_objects)
    assert not {"plane_draw", "quad_draw", "world_move"} & symbols(small_game)

    def loaded_bytes(file):
        return int(run("i686-linux-gnu-size", file).stdout.splitlines()[1].split()[3])
    assert loaded_bytes(small_game) <= loaded_bytes(from_objects) + 64  # alignment


def test_a_debugger_finds_the_line_of_a_private_function(small_game):
    said = run("gdb", "-nx", "-batch", "-ex", "info line pack_check", "-ex",
               "info line surface_clear", small_game).stdout
    for source, function in [("formats/pack_check.c", "pack_check"),
                             ("engine/draw/surface.c", "surface_clear")]:
        line = int(re.search(rf'Line (\d+) of "(?:.*/)?{source}"', said)[1])
        head = (ROOT / source).read_text().splitlines()[line - 3:line]  # up to its first statement
        assert f"{function}(" in "".join(head)
