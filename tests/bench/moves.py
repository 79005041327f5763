"""Instructions for 100 calls of world_move() on an emulated 486, as the map's objects multiply."""

import contextlib
import io
import math
import random
import statistics
import tempfile
from pathlib import Path
from typing import Iterator

from bench.alarm import Alarm
from bench.instructions import QEMU, SHIFT
from harness import Pc, build_game, build_image
from tools.content.maps import element, layer, make_art, properties, random_gids, save_map, tileset

FRAMES = 60
ROOM = 40  # each object has a square of this many pixels, on average

# The boxes turn round when they are blocked. Each frame's work is their moves and little else.
GAME = """#include <tileboot.h>
enum { BOXES = 100 };
void game_main(void)
{
    static Rect boxes[BOXES];
    static Point steps[BOXES];
    const World *world = world_load("level");
    Random dice = {1};
    const Size size = world_size(world);
    for (int i = 0; i < BOXES; i++) {
        do
            boxes[i] = (Rect){random_between(&dice, 0, size.width),
                              random_between(&dice, 0, size.height), 12, 16};
        while (world_touches_solid(world, boxes[i]));
        steps[i] = (Point){(1 + i % 3) * (i % 2 ? 1 : -1), (1 + i % 4) * (i % 5 ? 1 : -1)};
    }
    for (int frame = 0;; frame++) {
        for (int i = 0; frame % 2 && i < BOXES; i++) {
            const Blocked blocked = world_move(world, &boxes[i], steps[i]);
            if (blocked.left || blocked.right)
                steps[i].x = -steps[i].x;
            if (blocked.up || blocked.down)
                steps[i].y = -steps[i].y;
        }
        frame_present();
    }
}
"""

SOLID = properties(solid=True)
MIXED = ["", element("ellipse"), element("polygon", points="0,16 16,0 16,16"),
         element("polyline", points="0,0 12,4 24,0"), element("capsule")]


def objects(count: int, shapes: list[str], turns: list[int]) -> tuple[int, list[str]]:
    side = int(math.sqrt(count)) * ROOM
    chance = random.Random(count)
    things = (element("object", chance.choice(shapes), x=chance.randrange(side),
                      y=chance.randrange(side), width=chance.randint(8, 24),
                      height=chance.randint(8, 24), rotation=chance.choice(turns))
              for _ in range(count))
    return side // 16, [element("objectgroup", SOLID, *things)]


def tiles(*shapes: str) -> tuple[int, list[str]]:
    slope = element("tile", element("objectgroup", *shapes), id=1)
    return 100, [tileset("art.png", slope),
                 layer(random_gids(100, 100, [0] * 10 + [1, 2]), SOLID)]


def levels() -> Iterator[tuple[str, tuple[int, list[str]]]]:
    yield "whole tiles", tiles()
    yield "tiles, half of them slopes", tiles(element("object", MIXED[2]))
    for count in 100, 10_000:
        yield f"{count:,} rectangles", objects(count, [""], [0])
        yield f"{count:,} of all shapes, some turned", objects(count, MIXED, [0, 0, 0, 30])


def main() -> None:
    alarm = Alarm("Median")
    print(f"{'instructions for 100 moves':36}{'median':>10}{'worst':>10}{'alarm':>10}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        kernel = build_game(folder, GAME)
        make_art(folder / "art.png", 32, 16)
        for title, (cells, content) in levels():
            level = save_map(folder / "level.tmx", (cells, cells), *content)
            image = build_image(folder / "image.iso", level, "--kernel", kernel,
                                boot=f"profile=on pace=off hold={2 * FRAMES + 2}")
            with contextlib.redirect_stdout(io.StringIO()), Pc(image, qemu=QEMU) as pc:
                pc.wait_for("hold:", timeout=900)
                work = [int(line.split()[2]) >> SHIFT for line in pc.serial_lines()
                        if line.startswith("work: ")][2:]
            idle = statistics.median(work[0::2])  # every other frame has no moves
            counts = [count - idle for count in work[1::2]]
            median = statistics.median(counts)
            print(f"{title:36}{median:10,.0f}{max(counts):10,.0f}{alarm.check(title, median):>10}",
                  flush=True)
    alarm.exit_if_exceeded()


if __name__ == "__main__":
    main()
