"""A page with a line that moves a pixel a tick, and what the player sees of it."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import build_image
from harness.browser import Browser
from kernel.kernel_games import game

# At each of the browser's paints, notes the time and where the line was last drawn.
WATCHER = """
window.seen = [];
let place = -1;
const paint = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
    place = image.data.subarray(0, 4 * image.width).findIndex((v, i) => i % 4 == 0 && v > 0) / 4;
    paint.call(this, image, x, y);
};
window.watch = () => requestAnimationFrame(time => (seen.push([time, place]), watch()));"""

SETTLING_PAINTS = 60


def line_page(folder: Path, rate: int) -> Path:
    return build_image(folder / "line.html", "--kernel", game("line", rate=rate))


def steps_of_a_line(browser: Browser, page: Path, paints: int) -> NDArray[np.int64]:
    """The pixels that it moves from each paint to the next."""
    with browser.preamble(WATCHER):
        browser.open(page, (1280, 800))
    browser.play()
    browser.wait_for("ready")
    seen = browser.driver.execute_async_script("""
        const [count, done] = arguments;
        watch();
        setInterval(() => seen.length > count && done(seen), 500);""", SETTLING_PAINTS + paints)
    return np.diff(np.array(seen, np.int64)[-paints - 1:, 1]) % 320
