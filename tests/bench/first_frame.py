"""Seconds from power-on to the demo's first frame, beside an empty kernel on the same medium."""

import contextlib
import io
import statistics
import tempfile
import time
from pathlib import Path

from harness import Pc, build_image, run

ROUNDS = 7
CASES = [("pc", "cd"), ("q35", "xhci"), ("486", "cd"), ("486", "floppy"), ("uefi", "cd")]

# Both Multiboot headers, then "ready" on the serial port.
EMPTY_KERNEL = r"""
    .long 0x1BADB002, 0, -0x1BADB002
    .balign 8
    .long 0xE85250D6, 0, 24, -(0xE85250D6 + 24) & 0xFFFFFFFF, 0, 8
    .globl _start
_start:
    mov $0x3F8, %dx
    mov $line, %esi
    mov $7, %ecx
    rep outsb
    hlt
line:
    .ascii "\nready\n"
"""


def seconds_to_ready(image: Path, machine: str, medium: str) -> float:
    with contextlib.redirect_stdout(io.StringIO()), Pc(image, machine, medium, ["-S"]) as pc:
        start = time.monotonic()
        pc.command("cont")
        pc.wait_for("ready")
        return time.monotonic() - start


def main(folder: Path) -> None:
    (folder / "empty.s").write_text(EMPTY_KERNEL)
    run("i686-linux-gnu-gcc", "-nostdlib", "-static", "-Wl,-N,-Ttext=0x100000,--build-id=none",
        "empty.s", "-o", "empty.elf", cwd=folder)

    print(f"{'machine':8}{'medium':8}{'empty':>7}{'demo':>7}{'extra':>7}   (medians of {ROUNDS})")
    for machine, medium in CASES:
        kind = "img" if medium == "floppy" else "iso"
        images = [build_image(folder / f"empty.{kind}", "--kernel", folder / "empty.elf"),
                  build_image(folder / f"demo.{kind}")]
        rounds = [[seconds_to_ready(image, machine, medium) for image in images]
                  for _ in range(ROUNDS)]
        empty, demo = map(statistics.median, zip(*rounds))
        print(f"{machine:8}{medium:8}{empty:7.2f}{demo:7.2f}{demo - empty:7.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
