"""The kernel follows the browser's paints. How evenly is for `make bench-web` to say."""

import pytest

from harness import wait_until
from web.moving_line import line_page

# Its times are whole milliseconds, as Firefox's are, and every seventh paint is left out. The page
# is given more than its second to time it, for a busy host.
SCREEN = """
const timeout = setTimeout.bind(window);
window.setTimeout = (handle, delay) => timeout(handle, delay === 1000 ? 60000 : delay);
const request = requestAnimationFrame.bind(window);
let last, paints = 0;
window.requestAnimationFrame = handle => request(time => {
    paints += time === last ? 0 : paints %% 7 === 5 ? 2 : 1;
    last = time;
    handle(Math.floor(paints * 1000 / %s));
});"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return line_page(tmp_path_factory.mktemp("line"), 60)


@pytest.mark.parametrize("hertz", [59.94, 75, 144])
def test_the_screen_is_timed(browser, page, hertz):
    with browser.preamble(SCREEN % hertz):
        browser.open(page)
    browser.play()
    browser.wait_for("ready")
    found = next(line for line in browser.log() if line.startswith("retrace:"))
    assert float(found.split()[2]) == pytest.approx(hertz, rel=0.04)


def test_the_game_goes_on_when_paints_stop(browser, page):
    with browser.preamble("window.frames_shown = 0;"
                          "navigator.getGamepads = () => (frames_shown++, []);"):
        browser.open(page)
    browser.play()
    browser.wait_for("ready")
    browser.run("requestAnimationFrame = () => 0; frames_shown = 0")
    wait_until(lambda: browser.run("return frames_shown") > 60, "more frames")
