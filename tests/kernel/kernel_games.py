"""The small games in games/, with which the kernel is tested, and what they should show."""

import functools
import os
from pathlib import Path

import numpy as np
from PIL import Image

from harness import BUILD, ROOT, STRICT, build_game, run
from harness.font import glyphs

GAMES = Path(__file__).parent / "games"

# Emulated time follows the instructions alone, so a busy host changes nothing.
STEADY_TIME = ["-icount", "shift=6,sleep=off"]


@functools.cache
def game(name, *link_options, variant="", rate=70):
    source = (GAMES / f"{name}.c").read_text()
    folder = BUILD / "test-games" / os.environ.get("PYTEST_XDIST_WORKER", "main")
    folder /= f"{name}{variant}-{rate}"
    linker = " ".join(["$(CROSS)ld", *map(str, link_options)])
    return build_game(folder, source, [f"CFLAGS={STRICT} -I'{ROOT}'", f"TARGET_LD={linker}",
                                       f"LIBRARY={BUILD}/kernel/libinternal.a", f"RATE={rate}"])


def around(program, name, *wrapped):
    """The objects of the "demo" or the "viewer", with games/NAME.c wrapped around some calls."""
    build = BUILD if program == "demo" else BUILD / program
    objects = sorted(f"'{build}/objects/{source.relative_to(ROOT).with_suffix('.o')}'"
                     for folder in ("shell", program)
                     for source in (ROOT / "game" / folder).rglob("*.c"))
    return game(name, *(f"--wrap={call}" for call in wrapped), *objects, variant=f"-{program}")


def watched(program):
    return around(program, "watch", "frame_present", "frame_present_area", "clock_doze")


def demo_assets():
    words = run("make", "-sf", "game/demo/assets.mk", "--eval=list: ; @echo $(ASSETS)", "list",
                cwd=ROOT).stdout.split()
    return [word if word == "+" else ROOT / word for word in words]


def start(boot, kernel, options="", machine="pc", qemu=(), **more):
    """Boots a kernel with no loader but QEMU's, which is quicker than making an image."""
    return boot(kernel, machine, "disk", ["-kernel", kernel, "-append", options, *qemu], **more)


def monitor(pc, command):
    return pc.command("human-monitor-command", **{"command-line": command})


def memory(pc, address, size, folder):
    dump = folder / "memory.bin"
    pc.command("pmemsave", val=address, size=size, filename=str(dump))
    return np.fromfile(dump, np.uint8)


def ground(camera=(0, 0), size=(320, 200)):
    """The indices of games/ground.h, seen from `camera`."""
    y, x = np.mgrid[0:size[1], 0:size[0]]
    x, y = (x + camera[0]) % 256, (y + camera[1]) % 256
    return (x * 7 + y * 13 + (x // 8) * (y // 4)) % 256


def ground_palette():
    index = np.arange(256)
    return np.stack([index % 64, index // 4, index * 5 % 64], axis=1).astype(np.uint8)


def read_screen(pc, folder, dot=(2, 1), row_height=16):
    """The words on the screen, read from its pixels. `dot` is a glyph pixel's height and width."""
    pc.command("screendump", filename=str(dump := folder / "screen.ppm"))
    with Image.open(dump) as image:
        ink = np.asarray(image).any(axis=2)
    letters = {glyph.tobytes(): character for character, glyph in glyphs().items()}
    lines = []
    for top in range(0, ink.shape[0] - row_height + 1, row_height):
        row = ink[top:top + 8 * dot[0]:dot[0], ::dot[1]]
        lines.append("".join(letters.get(row[:, x:x + 8].tobytes(), "\ufffd")
                             for x in range(0, row.shape[1], 8)))
    return " ".join(" ".join(lines).split())
