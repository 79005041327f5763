"""Dependencies point one way: none goes up a layer, and no folders need each other in a circle.

A dependency is a symbol that one object file wants and another defines.
"""

import functools
import re
from pathlib import PurePath
from typing import NamedTuple

import pytest

from harness import BUILD, ROOT, run
from harness.symbols import defined, symbols_of_each

# What each layer may use besides itself and the C library.
BELOW = {
    "game": {"kernel", "engine", "formats"},
    "kernel": {"drivers", "boot", "engine", "formats"},
    "tools": {"engine", "formats"},
    "engine": {"formats"},
    "formats": set(),
    "boot": set(),
    "drivers": set(),
}
C_LIBRARY = PurePath("kernel/libc")
ENTRY_POINTS = {("boot", "kernel_main"), ("kernel", "game_main")}

# The allocator and the panic, which all but the drivers may use.
PLATFORM = set(re.findall(r"^\w[^(\n]*\b(\w+)\(", (ROOT / "engine/base/platform.h").read_text(),
                          re.MULTILINE))


class Use(NamedTuple):
    user: PurePath
    symbol: str
    owner: PurePath

    def __str__(self):
        return f"{self.user} uses {self.symbol} of {self.owner}"


def objects(build, *folders):
    """Each source with its object. Going by the sources leaves out the objects of deleted ones."""
    sources = [source.relative_to(ROOT) for folder in folders
               for source in (ROOT / folder).rglob("*.[cS]")]
    assert sources, folders
    return {source: build / source.with_suffix(".o") for source in sources}


def uses_between(files):
    defines = symbols_of_each(files.values(), "--defined-only", "--extern-only")
    wants = symbols_of_each(files.values(), "--undefined-only")
    owners = {symbol: source for source, file in files.items() for symbol in defines[file]}
    return [Use(source, symbol, owners[symbol]) for source, file in files.items()
            for symbol in sorted(wants[file]) if symbol in owners]


@functools.cache
def uses_in(program):
    if program == "command":
        return uses_between(objects(BUILD / "host", "tools", "engine", "formats"))
    build = {"demo": BUILD, "viewer": BUILD / "viewer"}[program] / "objects"
    return uses_between(objects(build, "game/shell", f"game/{program}") |
                        objects(BUILD / "kernel", "boot", "kernel", "drivers", "engine", "formats"))


def layer(source):
    return source.parts[0]


def is_exception(use):
    return (use.owner.parent == C_LIBRARY or (layer(use.user), use.symbol) in ENTRY_POINTS or
            use.symbol in PLATFORM and layer(use.user) != "drivers")


def pointing_up(uses):
    return [str(use) for use in uses if not is_exception(use) and
            layer(use.owner) not in {layer(use.user), *BELOW[layer(use.user)]}]


def in_cycles(uses, unit=lambda source: source.parent):
    """The uses that are part of a cycle between folders, or between other units."""
    uses = [use for use in uses if not is_exception(use) and unit(use.user) != unit(use.owner)]
    needs = {(unit(use.user), unit(use.owner)) for use in uses}
    while indirect := {(a, d) for a, b in needs for c, d in needs if b == c} - needs:
        needs |= indirect
    return [str(use) for use in uses if (unit(use.owner), unit(use.user)) in needs]


def assert_none(faults):
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


every_program = pytest.mark.parametrize("program", ["demo", "viewer", "command"])


@every_program
def test_no_dependency_points_up(program):
    assert len(uses_in(program)) > 100
    assert_none(pointing_up(uses_in(program)))


@every_program
def test_no_cycle_between_folders(program):
    assert_none(in_cycles(uses_in(program)))


def test_no_cycle_between_the_files_of_the_engine_and_the_formats():
    uses = [use for use in uses_in("demo") if layer(use.user) in ("engine", "formats")]
    assert_none(in_cycles(uses, unit=lambda source: source))


@pytest.mark.parametrize("program", ["demo", "viewer"])
def test_games_use_only_public_names(program):
    public = defined(BUILD / "sdk/libtileboot.a")
    assert_none([str(use) for use in uses_in(program) if layer(use.user) == "game" and
                 layer(use.owner) != "game" and use.symbol not in public])


def test_the_platform_is_an_allocator_and_a_panic():
    assert PLATFORM == {"memory_alloc", "panic"}


def made_up_uses(folder, calls):
    """Assembles one object for each `source: (its function, the function that it calls)`."""
    files = {}
    for source, (function, called) in calls.items():
        (folder / "code.s").write_text(f".globl {function}\n{function}: call {called}\n")
        files[PurePath(source)] = folder / f"{function}.o"
        run("i686-linux-gnu-as", "code.s", "-o", f"{function}.o", cwd=folder)
    return uses_between(files)


@pytest.mark.parametrize("user, symbol, owner", [
    ("engine/draw/a.c", "screen", "kernel/frame.c"),
    ("kernel/a.c", "shell_run", "game/shell/shell.c"),
    ("drivers/pc/a.c", "panic", "kernel/stop.c"),
    ("drivers/pc/a.c", "kernel_main", "kernel/main.c"),
    ("formats/a.c", "fail", "tools/host/failure.c"),
])
def test_a_dependency_that_points_up_is_seen(tmp_path, user, symbol, owner):
    uses = made_up_uses(tmp_path, {user: ("low", symbol), owner: (symbol, "low")})
    assert pointing_up(uses) == [f"{user} uses {symbol} of {owner}"]


def test_a_cycle_is_seen(tmp_path):
    chain = {"kernel/a.c": ("a", "b"), "kernel/input/b.c": ("b", "c"),
             "kernel/time/c.c": ("c", "d")}
    assert in_cycles(made_up_uses(tmp_path, chain)) == []
    assert len(in_cycles(made_up_uses(tmp_path, chain | {"kernel/d.c": ("d", "elsewhere")}))) == 3


def test_no_test_module_imports_another():
    importing = re.compile(r"^(from|import) [\w.]*\btest_", re.MULTILINE)
    modules = (ROOT / "tests").rglob("*.py")
    assert [path for path in modules if importing.search(path.read_text())] == []
