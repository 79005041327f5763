"""The page in Chromium: its pixels, keys, pointer, gamepads and sound, and what it asks for."""

import functools
import http.server
import threading

import numpy as np
import pytest

from harness import BUILD, build_image, crop, run, save_picture, shot, wait_until, write_sample_map
from harness.audio import loudness, sines, write_wave
from harness.browser import HEARD_HERTZ

BLUE = np.full((200, 320, 3), (0, 0, 42))


def start(browser, page, size=(320, 200)):
    browser.open(page, size)
    browser.play()
    browser.wait_for("ready")


def said_since_ready(browser):
    log = browser.log()
    return log[log.index("ready") + 1:]


def requests_beyond_itself(browser, address):
    asked = browser.requests()
    assert address in asked
    return [url for url in asked if url != address and not url.startswith(("blob:", "data:"))]


def test_a_map_from_a_file_fills_the_window_and_scrolls(browser, tmp_path):
    picture = write_sample_map(tmp_path / "map.tmx")
    page = build_image(tmp_path / "map.html", tmp_path / "map.tmx", boot="hud=off")

    def in_window(view):
        return np.pad(view.repeat(3, 0).repeat(3, 1), ((0, 0), (20, 20), (0, 0)))

    start(browser, page, (1000, 600))
    browser.wait_for_screen(in_window(crop(picture, 0, 0)))
    browser.key("ArrowRight", True)
    browser.wait_for_screen(in_window(picture[:200, -320:]))
    browser.key("ArrowRight", False)
    browser.key("ArrowDown", True)
    browser.wait_for_screen(in_window(picture[-200:, -320:]))
    assert requests_beyond_itself(browser, page.as_uri()) == []


def test_the_demo_from_a_static_host_is_small_and_as_in_qemu(browser, tmp_path):
    page = build_image(tmp_path / "index.html", boot="hold=20")
    assert page.stat().st_size < 3_000_000
    paths = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            paths.append(self.path)

    handler = functools.partial(Handler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        try:
            start(browser, address)
            browser.wait_for_screen(shot(boot="hold=20"))
        finally:
            server.shutdown()
    assert paths == ["/"]
    assert requests_beyond_itself(browser, address) == []


def test_a_game_too_large_for_a_floppy_at_800x600(browser, tmp_path):
    random = np.random.default_rng(2)
    picture = random.integers(0, 64, (200, 3))[random.integers(0, 200, (2200, 2200))]
    save_picture(tmp_path / "noise.png", picture)
    page = build_image(tmp_path / "noise.html", tmp_path / "noise.png",
                       boot="size=800x600 hud=off at=9999,9999")
    assert page.read_text().count('data-file="pack"') > 1
    start(browser, page, (800, 600))
    browser.wait_for_screen(picture[-600:, -800:])


def test_a_size_that_no_video_card_has(browser, tmp_path):
    picture = write_sample_map(tmp_path / "map.tmx")
    page = build_image(tmp_path / "map.html", tmp_path / "map.tmx", boot="size=333x211 hud=off")
    start(browser, page, (333, 211))
    browser.wait_for_screen(crop(picture, 0, 0, 333, 211))


def test_keys_type_and_the_game_can_be_played_again(browser, player):
    start(browser, player)
    browser.key("ShiftLeft", True)
    browser.tap("KeyQ")
    browser.wait_for("typed Q")
    browser.tap("Escape")
    wait_until(lambda: browser.element("play").text == "Play again", "the cover")
    browser.play()
    wait_until(lambda: browser.log().count("ready") == 2, "a second start")
    browser.wait_for_screen(BLUE)


def test_the_timer_counts_where_the_clock_is_coarse(browser, player):
    with browser.preamble("const now = performance.now.bind(performance);"
                          "performance.now = () => Math.floor(now() / 8) * 8;"):
        start(browser, player)
    assert "clock: browser, woken by pit" in browser.log()


def test_a_panic_is_shown(browser, player):
    start(browser, player)
    browser.tap("KeyP")
    browser.wait_for("panic: on request")
    light_red_and_white = {(0, 0, 0), (63, 21, 21), (63, 63, 63)}
    wait_until(lambda: set(map(tuple, browser.screen().reshape(-1, 3))) == light_red_and_white,
               "the message")


def test_the_pointer_is_where_the_player_sees_it(browser, player):
    start(browser, player, (640, 500))
    for number, button in enumerate(["left", "right", "middle"]):
        x, y = 10 + 150 * number, 20 + 50 * number
        for action in ("mousePressed", "mouseReleased"):
            browser.command("Input.dispatchMouseEvent", type=action, button=button,
                            x=2 * x + 1, y=50 + 2 * y + 1)
        browser.wait_for(f"button {number} at {x},{y}")


def test_full_screen(browser, player):
    browser.open(player, (640, 400))
    browser.element("full-screen").click()
    wait_until(lambda: browser.run("return document.fullscreenElement"), "the full screen")
    browser.element("full-screen").click()
    wait_until(lambda: not browser.run("return document.fullscreenElement"), "the window")


def set_gamepads(browser, *pads):
    """Chromium has no made-up gamepads. Each is None, or the buttons that are down and its axes."""
    browser.run("navigator.getGamepads = () => arguments[0]", [pad and {
        "index": index, "connected": True, "mapping": "standard", "axes": pad[1],
        "buttons": [{"pressed": number in pad[0]} for number in range(17)],
    } for index, pad in enumerate(pads)])


def test_gamepads_arrive_as_gamepads(browser, player):
    # The standard layout of the W3C's Gamepad specification.
    layout = ["a", "b", "x", "y", "l", "r", "l", "r", "select", "start", None, None,
              "up", "down", "left", "right"]
    at_rest = ([], [0.1, -0.1, 1, 1])
    start(browser, player)
    expected = []

    def expect(*lines):
        expected.extend(lines)
        wait_until(lambda: len(said_since_ready(browser)) >= len(expected), lines[-1])
        assert said_since_ready(browser) == expected

    set_gamepads(browser, None, None, at_rest)
    expect("plugged 1")
    for number, name in enumerate(layout):
        if name:
            set_gamepads(browser, None, None, ([number, 10, 11, 16], [0, 0]))
            expect(f"pressed {name} 1")
            set_gamepads(browser, None, None, at_rest)
            expect(f"released {name} 1")
    set_gamepads(browser, ([], [-1, 1]), None, at_rest)
    expect("pressed down 2", "pressed left 2", "plugged 2", "stick 2 at -127,127")
    set_gamepads(browser, ([0], [-1, 1]), None, None)
    expect("unplugged 1", "pressed a 2")


def pitches_heard(browser):
    """The strongest on each side, to the nearest 10 Hz; None while there is silence."""
    frames = browser.listen(0.5)
    if loudness(frames) < 1000:
        return None
    strongest = np.abs(np.fft.rfft(frames, axis=0))[1:].argmax(axis=0) + 1
    return list(np.round(strongest * HEARD_HERTZ / len(frames), -1))


def test_a_wave_is_heard_in_stereo(browser, tmp_path):
    write_sample_map(tmp_path / "map.tmx")
    wave = write_wave(tmp_path / "chord.wav", sines(2, 44100, 440, 700), 44100)
    browser.open_listening(build_image(tmp_path / "map.html", tmp_path / "map.tmx", wave))
    browser.play()
    wait_until(lambda: pitches_heard(browser) == [440, 700], "both pitches")


@pytest.mark.parametrize("device", ["auto", "speaker"])
def test_a_tone_is_heard_until_a_panic(browser, player_kernel, tmp_path, device):
    browser.open_listening(build_image(tmp_path / "game.html", "--kernel", player_kernel,
                                       boot=f"sound={device}"))
    browser.play()
    browser.wait_for("ready")
    assert loudness(browser.listen(0.1)) < 1
    browser.tap("KeyT")
    wait_until(lambda: pitches_heard(browser) == [1000, 1000], "the tone")
    browser.tap("KeyP")
    wait_until(lambda: loudness(browser.listen(0.3)) < 1, "silence")


def test_the_name_stays_text_and_the_notices_can_be_read(browser, player_kernel, tmp_path):
    name = "<img src=x onerror=alert(1)> &amp; {{files}} \\1 \"Zoë's\" 1.0"
    browser.open(build_image(tmp_path / f"{name}.html", "--kernel", player_kernel), (1000, 600))
    assert browser.driver.title == name
    assert browser.run("return document.querySelector('h1').textContent") == name
    browser.element("show-notices").click()
    shown = browser.element("notices").text
    for file in ("LICENSE", "v86/LICENSE", "web/notices.txt"):
        assert (BUILD / "sdk" / file).read_text().strip() in shown


def test_make_web_in_a_new_game(browser, tmp_path):
    run("sh", "-ec", "tileboot new mygame; cd mygame; make web", cwd=tmp_path)
    page, = (tmp_path / "mygame/build").glob("*.html")
    start(browser, page)
