"""`make watch` or `tileboot run --watch`, with its terminal, its keyboard and its screen."""

import contextlib
import re
import shlex
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator, Optional

import numpy as np

from .command import Argument, user_environment
from .monitor import Monitor
from .pictures import Picture, assert_same_picture, load_picture
from .waiting import PATIENCE, wait_until


class Watching:
    """The monitor is connected once, so it fails if QEMU is replaced, until reconnect()."""

    def __init__(self, process: subprocess.Popen, folder: Path) -> None:
        self.process, self._folder = process, folder
        self._monitor: Optional[Monitor] = None
        self._read = 0

    def said(self) -> str:
        return (self._folder / "said").read_text(errors="replace")

    def wait_for(self, pattern: str) -> re.Match:
        """The next match of this regular expression in the output."""
        def search() -> Optional[re.Match]:
            is_running = self.process.poll() is None
            match = re.compile(pattern, re.MULTILINE).search(self.said(), self._read)
            assert match or is_running, f"it ended before {pattern!r}"
            return match

        match = wait_until(search, repr(pattern))
        self._read = match.end()
        return match

    def press_enter(self) -> None:
        self.process.stdin.write(b"\n")
        self.process.stdin.flush()

    def reconnect(self) -> None:
        self._monitor = None

    @property
    def pc(self) -> Monitor:
        if not self._monitor:
            with socket.socket(socket.AF_UNIX) as connection:
                wait_until(lambda: connection.connect_ex(str(self._folder / "qmp")) == 0, "QEMU")
                self._monitor = Monitor(connection)
        return self._monitor

    def screen(self) -> Picture:
        """Of 320x200, which QEMU doubles."""
        self.pc.command("screendump", filename=str(self._folder / "screen.ppm"))
        return load_picture(self._folder / "screen.ppm")[::2, ::2]

    def wait_for_screen(self, expected: Picture) -> None:
        try:
            wait_until(lambda: np.array_equal(self.screen(), expected), "the picture", PATIENCE / 2)
        except TimeoutError:
            assert_same_picture(expected, self.screen())


@contextlib.contextmanager
def watching(*command: Argument, options: str = "", display: str = "") -> Iterator[Watching]:
    """In a window on `display`, or else by VNC. `options` are the command's, in shell words."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(dir="/tmp") as name, open(Path(name, "said"), "w") as said:
        options = f"--qemu '-qmp unix:{name}/qmp,server=on,wait=off' {options}"
        options += "" if display else f" --vnc {port}"
        words = [f"OPTIONS={options}"] if command[0] == "make" else shlex.split(options)
        with subprocess.Popen([*command, *words], env=user_environment(DISPLAY=display),
                              stdin=subprocess.PIPE, stdout=said, stderr=said) as process:
            watch = Watching(process, Path(name))
            try:
                yield watch
            finally:
                process.terminate()
                print(watch.said())
