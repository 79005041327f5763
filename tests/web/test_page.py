"""The page in Chromium: its pixels, keys, pointer, gamepads and sound, and what it asks for."""

import functools
import http.server
import threading

import numpy as np
import pytest

from harness import build_image, crop, save_picture, shot, wait_until, write_sample_map
from harness.audio import loudness, sines, write_wave
from harness.browser import HEARD_HERTZ, Browser


def requests_beyond_itself(browser, address):
    asked = browser.requests()
    assert address in asked
    return [url for url in asked if url != address and not url.startswith(("blob:", "data:"))]


def test_a_map_from_a_file_fills_the_window_and_scrolls(browser, tmp_path):
    picture = write_sample_map(tmp_path / "map.tmx")
    page = build_image(tmp_path / "map.html", tmp_path / "map.tmx", boot="hud=off")

    def in_window(view):
        return np.pad(view.repeat(3, 0).repeat(3, 1), ((0, 0), (20, 20), (0, 0)))

    browser.start(page, (1000, 600))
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
            browser.start(address)
            browser.wait_for_screen(shot(boot="hold=20"))
            assert browser.driver.title == "Tileboot"
            assert browser.run("return document.getElementById('icon').naturalWidth") == 24
            assert "Aaron Severn" in browser.element("about").get_attribute("textContent")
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
    browser.start(page, (800, 600))
    browser.wait_for_screen(picture[-600:, -800:])


@pytest.mark.parametrize("width, height, density",
                         [(333, 211, 1.25), (128, 128, 2.625), (320, 240, 1.5)])
def test_pixels_are_even_in_any_window(tmp_path, width, height, density):
    picture = crop(write_sample_map(tmp_path / "map.tmx", 22, 16), 0, 0, width, height)
    page = build_image(tmp_path / "map.html", tmp_path / "map.tmx",
                       boot=f"size={width}x{height} hud=off at=0,0 hold=1")
    with Browser(density) as browser:
        browser.start(page)
        for window in [(416, 600), (808, 432), (272, 176)]:
            browser.resize(*window)
            across, down = (round(length * density) for length in window)
            scale = min(across // width, down // height)
            spare = [(room // 2, room - room // 2)
                     for room in (down - height * scale, across - width * scale, 0)]
            browser.wait_for_screen(np.pad(picture.repeat(scale, 0).repeat(scale, 1), spare))


def test_the_timer_counts_where_the_clock_is_coarse(browser, player):
    with browser.preamble("const now = performance.now.bind(performance);"
                          "performance.now = () => Math.floor(now() / 8) * 8;"):
        browser.start(player)
    assert "clock: browser, woken by pit" in browser.log()


def test_the_pointer_is_where_the_player_sees_it(browser, player):
    browser.start(player, (640, 500))
    for number, button in enumerate(["left", "right", "middle"]):
        x, y = 10 + 150 * number, 20 + 50 * number
        for action in ("Pressed", "Released"):
            browser.mouse(action, 2 * x + 1, 50 + 2 * y + 1, button=button)
        browser.wait_for(f"button {number} at {x},{y}")


def test_gamepads_arrive_as_gamepads(browser, player):
    # The standard layout of the W3C's Gamepad specification.
    layout = ["a", "b", "x", "y", "l", "r", "l", "r", "select", "start", None, None,
              "up", "down", "left", "right"]
    at_rest = ([], [0.1, -0.1, 1, 1])
    browser.start(player)
    browser.set_gamepads(None, None, at_rest)
    browser.expect("plugged 1")
    for number, name in enumerate(layout):
        if name:
            browser.set_gamepads(None, None, ([number, 10, 11, 16], [0, 0]))
            browser.expect(f"pressed {name} 1")
            browser.set_gamepads(None, None, at_rest)
            browser.expect(f"released {name} 1")
    browser.set_gamepads(([], [-1, 1]), None, at_rest)
    browser.expect("pressed down 2", "pressed left 2", "plugged 2", "stick 2 at -127,127")
    browser.set_gamepads(([0], [-1, 1]), None, None)
    browser.expect("unplugged 1", "pressed a 2")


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
    wait_until(lambda: browser.run("return heardContext.state") == "closed", "silence")
