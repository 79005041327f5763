"""The keyboard and the pointer during play, and how a game ends."""

import numpy as np

from harness import build_image, crop, wait_until, write_sample_map

CTRL, SHIFT = 2, 8

# Notes each key that the page has left to the browser.
WATCHER = """window.left = [];
addEventListener("keydown", event => setTimeout(() => left.push(!event.defaultPrevented)), true);"""


def typed(browser):
    return "".join(line[6:] for line in browser.log() if line.startswith("typed "))


def test_the_text_is_the_browsers_own(browser, player):
    browser.start(player)
    french = [("KeyQ", "A"), ("Semicolon", "m"), ("KeyQ", "a"), ("KeyW", "z"), ("Digit2", "é")]
    for code, key in french:
        browser.tap(code, key=key)
    browser.tap("KeyC", key="c", modifiers=CTRL)
    browser.tap("KeyB", key="B")  # with Caps Lock on since before the start
    browser.tap("KeyB", key="b", modifiers=SHIFT)
    browser.tap("KeyE", key="€")
    wait_until(lambda: len(typed(browser)) >= 8, "the text")
    assert typed(browser) == "AmazéBb€"
    browser.wait_for("pressed key 16")  # KEY_Q is still a place


def test_holding_esc_leaves_the_full_screen_and_a_tap_reaches_the_game(browser, player):
    def point_at_the_button():
        """A movement shows it for a moment, and it stays once the pointer is on it."""
        browser.mouse("Moved", *browser.box("full-screen").at())
        return browser.run("return document.querySelector('#full-screen:hover')")

    def enter_full_screen():
        wait_until(point_at_the_button, "the button")
        browser.element("full-screen").click()
        wait_until(lambda: browser.run("return document.fullscreenElement"), "the full screen")

    browser.start(player, (640, 400))
    enter_full_screen()
    browser.key("Escape", True)
    browser.key("Escape", True, autoRepeat=True)
    browser.run("return document.exitFullscreen()")  # headless, the browser does not do it
    browser.key("Escape", True, autoRepeat=True)
    browser.key("Escape", False)
    browser.tap("KeyA")
    wait_until(lambda: "pressed key 30" in browser.log() or browser.element("play").is_displayed(),
               "the next key")
    assert "pressed key 1" not in browser.log()

    enter_full_screen()
    browser.tap("Escape")
    wait_until(lambda: browser.element("play").text == "Play again", "the cover")
    browser.run("return document.exitFullscreen()")
    browser.play()
    wait_until(lambda: browser.log().count("ready") == 2, "a second start")
    browser.wait_for_screen(np.full((400, 640, 3), (0, 0, 42)))


def test_the_browser_keeps_its_keys_and_a_panic_offers_to_play_again(browser, player):
    def is_left_to_the_browser(code, **details):
        browser.tap(code, **details)
        return wait_until(lambda: browser.run("return left.splice(0)"), "the key")[0]

    def check_browsers_keys():
        assert is_left_to_the_browser("F5")
        for code, key in [("KeyR", "r"), ("Equal", "="), ("Digit6", "-"), ("Digit0", "à")]:
            assert is_left_to_the_browser(code, key=key, modifiers=CTRL)

    def colours():
        left, top, _, _ = map(int, browser.box("screen"))
        return set(map(tuple, crop(browser.screen(), left, top).reshape(-1, 3)))

    with browser.preamble(WATCHER):
        browser.start(player, (400, 300))
    check_browsers_keys()
    assert not is_left_to_the_browser("KeyR", key="r")
    assert not is_left_to_the_browser("KeyP")
    browser.wait_for("panic: on request")
    wait_until(lambda: browser.element("play").text == "Play again", "the offer")
    light_red_and_white = {(0, 0, 0), (63, 21, 21), (63, 63, 63)}
    wait_until(lambda: colours() == light_red_and_white, "the message")
    check_browsers_keys()
    assert not is_left_to_the_browser("Enter", autoRepeat=True)  # to press the button with
    browser.play()
    wait_until(lambda: browser.log().count("ready") == 2, "a second start")


def test_the_map_stops_when_the_pointer_leaves_it(browser, tmp_path):
    write_sample_map(tmp_path / "map.tmx", 1000, 20)
    page = build_image(tmp_path / "map.html", tmp_path / "map.tmx", boot="hud=off")

    def wait_for_frames(count):
        last = browser.run("return samples") + count
        wait_until(lambda: browser.run("return samples") >= last, "the frames")

    def is_scrolling():
        wait_for_frames(5)
        before = crop(browser.screen(), 40, 40, 320, 160)  # clear of the buttons in the corner
        wait_for_frames(5)
        return (before != crop(browser.screen(), 40, 40, 320, 160)).any()

    browser.start(page, (400, 200))
    browser.run("window.samples = 0; navigator.getGamepads = () => (samples++, [])")
    browser.mouse("Moved", 357, 100)
    assert is_scrolling()
    browser.mouse("Moved", 450, 100)
    assert not is_scrolling()

    browser.resize(1000, 200, phone=True)
    browser.touch((500, 100))  # brings the controls
    browser.touch((700, 100))
    assert not is_scrolling()
    browser.finger(0, (657, 100))
    assert is_scrolling()
    browser.finger(0, None)
    assert not is_scrolling()
