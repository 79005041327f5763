"""An emulated PC, driven over QMP: real key and mouse events in, serial lines and pixels out."""

import re
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Optional, Sequence

import numpy as np

from .monitor import Monitor
from .pictures import Picture, assert_same_picture, load_picture
from .waiting import PATIENCE, wait_until


def firmware(code: str, variables: str) -> str:
    flash = "-drive if=pflash,format=raw,file=/usr/share/OVMF"
    return f"{flash}/{code},readonly=on {flash}/{variables},snapshot=on"


MACHINES = {
    "486": "qemu-system-i386 -M isapc -cpu 486,-fpu -m 4 -vga std",
    "pentium": "qemu-system-i386 -M pc -cpu pentium -m 32",
    "pc": "qemu-system-i386 -M pc -m 128",
    "q35": "qemu-system-i386 -M q35 -m 128",
    "uefi": "qemu-system-x86_64 -M q35 -m 256 " + firmware("OVMF_CODE_4M.fd", "OVMF_VARS_4M.fd"),
    "uefi32": "qemu-system-i386 -M q35 -m 256 "
              + firmware("OVMF32_CODE_4M.secboot.fd", "OVMF32_VARS_4M.fd"),
}

# The options for the drive, then for whatever it is plugged into.
MEDIA = {
    "cd": "if=ide,index=2,media=cdrom -boot d",
    "floppy": "if=floppy,readonly=on -boot a",
    "disk": "if=ide,snapshot=on -boot c",
    "ehci": "if=none,readonly=on -device usb-ehci -device usb-storage,drive=medium,bootindex=0",
    "xhci": "if=none,readonly=on -device qemu-xhci -device usb-storage,drive=medium,bootindex=0",
    # These let the PC write to the image.
    "open floppy": "if=floppy -boot a",
    "open disk": "if=ide -boot c",
    "open ehci": "if=none -device usb-ehci -device usb-storage,id=stick,drive=medium,bootindex=0",
    "open stick": "if=none -device qemu-xhci -device usb-storage,id=stick,drive=medium,bootindex=0",
}

VGA_DISPLAY = re.compile(r"display: (?:13h|scroll) \d+x(\d+)")
ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[@-~]")


class Pc(Monitor):
    """Boots `image` on one of MACHINES from one of MEDIA, by default the one its name suggests.

    `qemu` holds more arguments, which win over the machine's: ["-m", "8"], ["-M", "pit=off"].
    """

    def __init__(self, image: Path, machine: str = "pc", medium: Optional[str] = None,
                 qemu: Sequence[str] = (), serial: bool = True) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="pc-")
        self._log = Path(self._folder.name, "serial.log")
        self._log.touch()
        self._lines_seen = 0

        drive, *devices = MEDIA[medium or ("floppy" if image.suffix == ".img" else "cd")].split()
        escaped = str(image).replace(",", ",,")
        ours, theirs = socket.socketpair()
        with ours:
            self.process = subprocess.Popen(
                [*MACHINES[machine].split(), "-display", "none", "-nic", "none", "-no-reboot",
                 "-drive", f"id=medium,format=raw,{drive},file={escaped}", *devices,
                 "-serial", f"file:{self._log}" if serial else "none",
                 "-chardev", f"socket,id=qmp,fd={theirs.fileno()}", "-mon", "qmp,mode=control",
                 *map(str, qemu)], stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()])
            theirs.close()
            super().__init__(ours)

    def __enter__(self) -> "Pc":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        print("serial log:", *self.serial_lines()[-40:], sep="\n  ")
        self.close()
        self._folder.cleanup()

    def serial_lines(self) -> list[str]:
        """Every whole line so far, without the escape codes that firmware puts even in mid-word."""
        return ESCAPE_CODE.sub("", self._log.read_text(errors="replace")).split("\n")[:-1]

    def wait_for(self, pattern: str, timeout: float = PATIENCE) -> re.Match:
        """The next serial line that starts with this regular expression. Any other panic fails."""
        def next_match() -> Optional[re.Match]:
            running = self.process.poll() is None
            for line in self.serial_lines()[self._lines_seen:]:
                self._lines_seen += 1
                if match := re.match(pattern, line):
                    return match
                assert not line.startswith("panic:"), line
            assert running, f"QEMU stopped before the line {pattern!r}"
            return None

        return wait_until(next_match, f"the line {pattern!r}", timeout)

    def screen(self) -> Picture:
        """A VGA's own modes, which QEMU doubles, 320 wide; any other mode at its full size."""
        dump = Path(self._folder.name, "screen.ppm")
        self.command("screendump", filename=str(dump))
        picture = load_picture(dump)
        rows = [int(match[1]) for match in map(VGA_DISPLAY.match, self.serial_lines()) if match]
        is_doubled = picture.shape in [(2 * count, 640, 3) for count in (200, *rows)]
        return picture[::2, ::2] if is_doubled else picture

    def wait_for_screen(self, expected: Picture, timeout: float = PATIENCE / 3) -> None:
        try:
            wait_until(lambda: np.array_equal(self.screen(), expected), "the picture", timeout)
        except TimeoutError:
            assert_same_picture(expected, self.screen())
