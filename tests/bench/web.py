"""The demo's web page in headless Chromium: its size, its start, its frame rate and its sound; and
how evenly a line moves."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from harness import build_image, shot, write_sample_map
from harness.audio import sines, write_wave
from harness.browser import HEARD_HERTZ, Browser
from web.moving_line import line_page, steps_of_a_line

ROUNDS = 5
SECONDS = 5
LINE_PAINTS = 1200

# The page reads the gamepads once for each frame that the kernel shows.
COUNTERS = """
window.counts = {frames: 0, painted: 0, moved: 0};
navigator.getGamepads = () => (counts.frames++, []);
const paint = CanvasRenderingContext2D.prototype.putImageData;
let before = [];
CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
    const pixels = new Int32Array(image.data.buffer);
    const now = Array.from({length: 997}, (_, i) => pixels[Math.floor(i * pixels.length / 997)]);
    counts.painted++;
    counts.moved += now.filter((pixel, i) => pixel !== before[i]).length > now.length / 20;
    before = now;
    paint.call(this, image, x, y);
};"""


def seconds_to_pixels(browser: Browser, page: Path, boot: str) -> float:
    """From the click until a screenshot has been taken that is the same as QEMU's."""
    expected = shot(boot=boot)
    times = []
    for _ in range(ROUNDS):
        browser.open(page, expected.shape[1::-1])
        start = time.monotonic()
        browser.play()
        browser.wait_for_screen(expected)
        times.append(time.monotonic() - start)
    return statistics.median(times)


def rates(browser: Browser, page: Path, slowdown: int = 1) -> list[float]:
    """Frames a second while an arrow key is held: drawn, painted, and with 5% of pixels new."""
    with browser.preamble(COUNTERS):
        browser.open(page, (1280, 800))
    browser.play()
    browser.wait_for("ready")
    read = "return [performance.now() / 1000, counts.frames, counts.painted, counts.moved]"
    browser.key("ArrowRight", True)
    if slowdown > 1:
        time.sleep(2)  # for v86 to compile the game
    browser.command("Emulation.setCPUThrottlingRate", rate=slowdown)
    first = np.array(browser.run(read))
    time.sleep(SECONDS)
    seconds, *counts = np.array(browser.run(read)) - first
    browser.command("Emulation.setCPUThrottlingRate", rate=1)
    return [count / seconds for count in counts]


def breaks_in_a_tone(browser: Browser, folder: Path, size: str) -> int:
    """A sine's value follows from the two before it, unless some have been lost or added."""
    pitch = 441
    write_sample_map(folder / "map.tmx", 200, 60)
    wave = write_wave(folder / "tone.wav", sines(2, HEARD_HERTZ, pitch), HEARD_HERTZ)
    browser.open_listening(build_image(folder / "tone.html", folder / "map.tmx", wave, boot=size))
    browser.play()
    browser.wait_for("ready")
    browser.key("ArrowRight", True)
    time.sleep(2)
    heard = browser.listen(SECONDS)[:, 0]
    assert heard.max() > 1000
    foretold = 2 * np.cos(2 * np.pi * pitch / HEARD_HERTZ) * heard[1:-1] - heard[:-2]
    return len(set(np.flatnonzero(abs(heard[2:] - foretold) > 100) // 128))


def main(folder: Path) -> None:
    print(f"{'screen':9}{'KB':>6}{'start':>7}{'drawn':>7}{'painted':>9}{'moved':>9}{'breaks':>8}")
    with Browser() as browser:
        for size in ("320x200", "800x600"):
            boot = f"size={size}"
            held = build_image(folder / "held.html", boot=f"{boot} hold=1")
            page = build_image(folder / "demo.html", boot=boot)
            start = seconds_to_pixels(browser, held, f"{boot} hold=1")
            drawn, painted, moved = rates(browser, page)
            print(f"{size:9}{page.stat().st_size // 1024:6}{start:7.2f}{drawn:7.1f}{painted:9.1f}"
                  f"{moved:9.1f}{breaks_in_a_tone(browser, folder, boot):8}", flush=True)
        drawn, painted, _ = rates(browser, build_image(folder / "demo.html"), slowdown=4)
        print(f"CPU slowed four times: {drawn:.1f} drawn, {painted:.1f} painted", flush=True)
        for rate in (60, 70):
            steps = steps_of_a_line(browser, line_page(folder, rate), LINE_PAINTS)
            print(f"RATE {rate}: a line moves one pixel at {np.mean(steps == 1):.1%} of "
                  f"{len(steps)} paints", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
