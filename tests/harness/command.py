"""The tileboot command and the SDK, used as a user would."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Sequence, Union

from .pictures import Picture, load_picture
from .waiting import PATIENCE

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
TILEBOOT = BUILD / "tileboot"

# For a test's own C. As in the rest of the build, warnings are errors only if that is asked for.
STRICT = "-Werror" if os.environ.get("WERROR") else ""

Argument = Union[str, Path]


def user_environment(**changes: str) -> dict[str, str]:
    """With no display, nothing left of the make that runs the tests, and tileboot on PATH."""
    unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "MAKEFLAGS", "MFLAGS", "MAKELEVEL")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return {**kept, "PATH": f"{BUILD}:{kept['PATH']}",
            "XDG_DATA_HOME": kept.get("TEST_DATA_HOME", str(BUILD / "test-data")), **changes}


def run(*command: Argument, check: bool = True, **options: Any) -> subprocess.CompletedProcess:
    """Captures stdout and stderr as text. With `check`, a failure fails the test and shows them."""
    options = {"env": user_environment(), "timeout": 2 * PATIENCE, **options}
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                            errors="replace", **options)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def tileboot(*arguments: Argument, **options: Any) -> subprocess.CompletedProcess:
    return run(TILEBOOT, *arguments, **options)


def build_image(output: Path, *arguments: Argument, boot: str = "") -> Path:
    """`tileboot build`, to an .iso or an .img. With no files it is the demo."""
    tileboot("build", *arguments, "--boot", boot, "-o", output)
    return output


def shot(*arguments: Argument, boot: str = "") -> Picture:
    """The picture from `tileboot shot`."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "shot.png")
        tileboot("shot", *arguments, *(["--boot", boot] if boot else []), "-o", output)
        return load_picture(output)


def build_game(folder: Path, source: str, make_arguments: Sequence[str] = ()) -> Path:
    """Compiles C through the SDK's make include, and returns the file to give to --kernel."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.c").write_text(source)
    (folder / "Makefile").write_text("include $(shell tileboot sdk)/tileboot.mk\n")
    run("make", "build/game.elf", *make_arguments, cwd=folder)
    return folder / "build" / "game.elf"
