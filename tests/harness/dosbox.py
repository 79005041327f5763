"""A 486 in DOSBox, the one emulator here that pans as a VGA does, on an X server of its own."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from .command import run, user_environment
from .pictures import Picture, assert_same_picture
from .waiting import PATIENCE, wait_until

SETTINGS = """
[sdl]
usescancodes=false
output=surface
[dosbox]
machine=svga_s3
memsize=4
captures=.
[render]
scaler=none
[cpu]
cputype={cpu}
core=normal
cycles={cycles}
[mixer]
nosound=true
rate=48000
[sblaster]
sbtype={blaster}
[midi]
mididevice=none
[autoexec]
boot floppy.img
"""


class Dosbox:
    """Boots a floppy image. Keys have X's names: "space", "Right", "KP_6"."""

    def __init__(self, floppy: Path, cycles: int = 100000, cpu: str = "486_slow",
                 blaster: str = "sb16") -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="dosbox-")
        self._folder = Path(self._temporary.name)
        (self._folder / "floppy.img").write_bytes(floppy.read_bytes())
        (self._folder / "settings").write_text(
            SETTINGS.format(cycles=cycles, cpu=cpu, blaster=blaster))

        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
             "640x480x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        with self._server.stdout as announcement:
            display = f":{int(announcement.readline())}"
        self._environment = user_environment(DISPLAY=display, SDL_AUDIODRIVER="dummy",
                                             SDL_VIDEODRIVER="x11", SDL_VIDEO_WINDOW_POS="0,0",
                                             HOME=self._temporary.name)
        self._xdotool("mousemove", "99", "99")  # the keyboard follows the pointer
        self._dosbox = subprocess.Popen(["dosbox", "-conf", "settings"], cwd=self._folder,
                                        env=self._environment, stdin=subprocess.DEVNULL,
                                        stdout=subprocess.DEVNULL)

    def __enter__(self) -> "Dosbox":
        return self

    def __exit__(self, *_: object) -> None:
        self._dosbox.kill()
        self._dosbox.wait()
        self._server.terminate()
        self._server.wait()
        self._temporary.cleanup()

    def _xdotool(self, *arguments: str) -> None:
        run("xdotool", *arguments, env=self._environment)

    def press(self, key: str) -> None:
        self._xdotool("keydown", key)

    def release(self, key: str) -> None:
        self._xdotool("keyup", key)

    def tap(self, key: str) -> None:
        self._xdotool("key", key)

    def record_sound(self, seconds: float) -> bytes:
        """16-bit stereo at 48 kHz, by the emulated PC's time. Call once the game has started."""
        header, size = 44, round(seconds * 48000) * 4
        self.tap("ctrl+F6")
        files = wait_until(lambda: [file for file in self._folder.glob("*.wav")
                                    if file.stat().st_size >= header + size], "the recording")
        return files[0].read_bytes()[header:header + size]

    def screen(self, rows: int = 200) -> Picture:
        """DOSBox's window, unscaled. Its own capture key crashes it while it starts."""
        assert self._dosbox.poll() is None, "DOSBox has stopped"
        window = ImageGrab.grab((0, 0, 320, rows), xdisplay=self._environment["DISPLAY"])
        return np.asarray(window) >> 2

    def wait_for_screen(self, expected: Picture, timeout: float = PATIENCE) -> None:
        try:
            wait_until(lambda: np.array_equal(self.screen(len(expected)), expected), "the picture",
                       timeout)
        except TimeoutError:
            assert_same_picture(expected, self.screen(len(expected)))
