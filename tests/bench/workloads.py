"""What the benchmarks inside the guest run: each scene with its input, and any given maps."""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from harness import build_image

# With no keyboard a scrolling scene tours its map by itself: diagonally, a pixel a tick.
TOUR = ("-M", "i8042=off")


def patrol(frames: int) -> str:
    """Starts a game, then runs to and fro, mostly to the right, firing or jumping."""
    events = [(1, "tap space")]
    for frame in range(10, frames, 200):
        events += [(frame, "down right"), (frame + 130, "up right"),
                   (frame + 130, "down left"), (frame + 200, "up left")]
    for frame in range(20, frames, 30):
        events += [(frame, "down space"), (frame + 15, "up space")]
    return "".join(f"{frame} {event}\n" for frame, event in sorted(events))


@dataclass
class Workload:
    name: str
    image: Path


def parse_arguments(description: str, frames: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("maps", nargs="*", type=Path, help="run these too, as they are and --flat")
    parser.add_argument("--frames", type=int, default=frames)
    parser.add_argument("--boot", default="", help="more boot options, such as size=800x600")
    parser.add_argument("--only", default="", help="only the rows whose names hold this")
    return parser.parse_args()


def workloads(arguments: argparse.Namespace, boot: str) -> Iterator[Workload]:
    """Each image logs its frames' work, and holds after the last."""
    root = Path(__file__).resolve().parents[2]
    world = root / "game/assets/world/world.tmx"
    with tempfile.TemporaryDirectory() as folder:
        recording = Path(folder, "patrol.txt")
        recording.write_text(patrol(arguments.frames))
        rows = [(scene, f"scene={scene}", [])
                for scene in ("sprites", "world", "classic", "effects")]
        rows += [(scene, f"scene={scene}", ["--replay", recording])
                 for scene in ("invaders", "platformer")]
        rows += [(f"platformer, {level}", f"scene=platformer game.level={level}",
                  ["--replay", root / f"tests/game/demo/recordings/platformer_{level}.txt"])
                 for level in ("lagoon", "deep")]
        rows += [("world --flat", "", [world, "--flat"])]
        for path in arguments.maps:
            rows += [(path.stem, "", [path]), (f"{path.stem} --flat", "", [path, "--flat"])]
        for name, scene, files in rows:
            if arguments.only in name:
                options = (f"{scene} {boot} profile=on pace=off hold={arguments.frames} "
                           f"{arguments.boot}")
                yield Workload(name, build_image(Path(folder, "image.iso"), *files, boot=options))
