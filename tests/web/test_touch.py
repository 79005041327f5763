"""The touch controls, with Chromium's own touch events at a phone's size."""

import base64
import itertools
import struct
from pathlib import Path

import pytest

from harness import ROOT, build_image, wait_until
from harness.browser import Box

# Each is a window, and the edges that a notch and a home bar take from it.
PHONES = {"portrait": ((390, 750), {"top": 47, "bottom": 34, "left": 0, "right": 0}),
          "landscape": ((844, 390), {"top": 0, "bottom": 21, "left": 47, "right": 47})}
BUTTONS = ["a", "b", "x", "y", "l", "r", "select", "start"]
CROSS = {"left": (0.1, 0.5), "right": (0.9, 0.5), "up": (0.5, 0.1), "down": (0.5, 0.9)}


def place_of(browser, name):
    if name in CROSS:
        return browser.box("cross").at(*CROSS[name])
    return browser.box(f"pad-{name}").at()


def test_the_controls_are_gamepad_1_until_a_keyboard_or_a_pad_is_used(browser, player):
    browser.open(player, (390, 750), phone=True)
    browser.touch(browser.box("play").at())
    browser.wait_for("ready")
    browser.expect("plugged 1", "keyboard away")
    for name in BUTTONS:
        browser.touch(place_of(browser, name))
        browser.expect(f"pressed {name} 1", f"released {name} 1")

    cross = browser.box("cross")
    for at, change in [((0.9, 0.55), "pressed right"), ((0.8, 0.8), "pressed down"),
                       ((0.5, 0.9), "released right"), ((0.2, 0.8), "pressed left"),
                       ((0.1, 0.5), "released down"), ((0.2, 0.2), "pressed up"),
                       ((0.5, -0.4), "released left"), ((0.8, 0.2), "pressed right"),
                       ((1.5, 0.5), "released up")]:
        browser.finger(0, cross.at(*at))
        browser.expect(f"{change} 1")
    browser.finger(1, place_of(browser, "l"))
    browser.expect("pressed l 1")
    browser.finger(2, place_of(browser, "a"))
    browser.expect("pressed a 1")
    browser.finger(2, place_of(browser, "b"))
    browser.expect("released a 1", "pressed b 1")
    browser.touch(browser.box("screen").at(100.5 / 320, 50.5 / 200))
    browser.wait_for("mouse away")
    browser.expect("button 0 at 100,50", "mouse here", "mouse away")
    for finger, name in enumerate(["right", "l", "b"]):
        browser.finger(finger, None)
        browser.expect(f"released {name} 1")

    browser.key("KeyA", True)
    browser.wait_for("unplugged 1")
    assert not browser.element("cross").is_displayed()
    browser.touch((5, 5))
    wait_until(browser.element("cross").is_displayed, "the controls")
    browser.set_gamepads(([3], [0, 0]))
    wait_until(lambda: browser.log().count("pressed y 1") == 2, "the real gamepad")
    assert not browser.element("cross").is_displayed()


def test_the_controls_are_clear_of_the_picture_and_nothing_zooms(browser, player):
    browser.start(player, (390, 750), phone=True)
    for name, ((width, height), edges) in PHONES.items():
        browser.resize(width, height, 3, phone=True)
        browser.command("Emulation.setSafeAreaInsetsOverride", insets=edges)
        safe = Box(edges["left"], edges["top"], width - edges["right"], height - edges["bottom"])
        wait_until(lambda: abs(browser.box("screen").at()[0] - width / 2) < 1
                   and browser.box("cross").left >= safe.left, "the new layout")
        browser.screen()  # after which the picture has followed
        picture = browser.box("screen")
        controls = [browser.box(each) for each in
                    ["cross", "face", "pad-l", "pad-r", "pad-select", "pad-start",
                     "touch-full-screen"]]
        assert picture.right - picture.left >= 320
        assert not any(a.overlaps(b) for a, b in itertools.combinations([picture, *controls], 2))
        for box in (picture, *controls):
            assert safe.left <= box.left < box.right <= safe.right
            assert safe.top <= box.top < box.bottom <= safe.bottom
        assert all(box.top >= picture.bottom if name == "portrait" else
                   box.right <= picture.left or box.left >= picture.right for box in controls)
    browser.command("Emulation.setSafeAreaInsetsOverride", insets={})

    for x, y in (picture.at(), (width / 2, 20)):
        for spread in (10, 40, 80, 120):
            browser.finger(0, (x - spread, y))
            browser.finger(1, (x + spread, y))
        browser.finger(0, None)
        browser.finger(1, None)
    browser.screen()
    assert browser.run("return [visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """With pace=off each frame is one tick, as in a recording."""
    return build_image(tmp_path_factory.mktemp("demo") / "demo.html", boot="pace=off sound=off")


class Phone:
    """The demo, which stands still between steps."""

    def __init__(self, browser, page, size):
        self.browser = browser
        browser.open(page, size, phone=True)
        browser.run("localStorage.clear();" + Path(__file__).with_name("stepper.js").read_text())
        browser.touch(browser.box("play").at())
        wait_until(lambda: browser.run("return stepper.frame()"), "the first frame")
        self.places = {name: place_of(browser, name) for name in [*BUTTONS, *CROSS]}

    def step(self, frames):
        assert self.browser.run("return stepper.run(arguments[0])", frames) == frames

    def tap(self, name, frames=2):
        self.browser.touch(self.places[name])
        self.step(frames)

    def follow(self, recording):
        """Plays a recording of the keyboard with two thumbs, from its first frame."""
        lines = (ROOT / "tests/game/demo/recordings" / recording).read_text().splitlines()
        events = [line.split() for line in lines if line[0].isdigit()]
        done = 0
        for frame, action, key in events:
            if int(frame) - 1 > done:
                self.step(int(frame) - 1 - done)
                done = int(frame) - 1
            name = {"space": "a", "enter": "start"}.get(key, key)
            if action == "tap":
                self.browser.touch(self.places[name])
            else:
                thumb = int(name in CROSS)
                self.browser.finger(thumb, self.places[name] if action == "down" else None)

    def save(self):
        """As a reload would find it."""
        stored = self.browser.run("return localStorage['tileboot-save-1:tileboot-demo']")
        return base64.b64decode(stored or "")

    def best_time(self, level):
        """Its ticks and its name."""
        save = self.save()
        ticks, name = struct.unpack_from("<i8s", save, level * 5 * 40) if save else (0, b"")
        return ticks, name.split(b"\0")[0].decode()

    def scenes(self):
        return [line.split()[1] for line in self.browser.log() if line.startswith("scene:")]


@pytest.mark.parametrize("orientation, level, recording", [
    ("portrait", 0, "platformer_win.txt"), ("landscape", 2, "platformer_deep.txt")])
def test_a_level_of_embertail_is_won_and_named(browser, demo, orientation, level, recording):
    phone = Phone(browser, demo, PHONES[orientation][0])
    for _ in range(4):
        phone.tap("r", 40)
    phone.tap("down")
    phone.tap("down" if level else "up", 1)  # which loads the level afresh
    phone.follow(recording)
    phone.step(5)
    assert any(line.startswith("platformer: won") for line in browser.log()), browser.log()[-3:]
    ticks, name = phone.best_time(level)
    assert ticks > 0 and name == "Fox"

    phone.step(150)
    phone.tap("a")
    if orientation == "portrait":
        phone.step(31 * 70)
        assert phone.scenes() == ["world", "classic", "effects", "invaders", "platformer"]
    for name in "a down down a a down".split():
        phone.tap(name)
    phone.tap("start", 3)
    assert phone.best_time(level) == (ticks, "CAB")


def test_embertails_options_are_set_and_kept(browser, demo):
    phone = Phone(browser, demo, PHONES["portrait"][0])
    for _ in range(4):
        phone.tap("r", 40)
    for name in "down down down a left down down down down a b down down down a".split():
        phone.tap(name, 3)
    assert "platformer: options saved" in browser.log()
    music, effects, *keys = struct.unpack_from("<2B8H", phone.save(), 8 * 5 * 40)
    assert (music, effects, keys[5]) == (90, 100, 0x108)  # Jump is KEY_GAMEPAD_B
