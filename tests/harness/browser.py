"""Headless Chromium with one page open, used as a player would."""

import base64
import contextlib
import io
import json
import os
import shutil
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from .audio import Frames
from .pictures import Picture, assert_same_picture, load_picture
from .waiting import PATIENCE, wait_until

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         "--autoplay-policy=document-user-activation-required"]

HEARD_HERTZ = 44100


class Box(NamedTuple):
    """Where an element is in the window."""
    left: float
    top: float
    right: float
    bottom: float

    def at(self, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
        return (self.left + across * (self.right - self.left),
                self.top + down * (self.bottom - self.top))

    def overlaps(self, other: "Box") -> bool:
        return (max(self.left, other.left) < min(self.right, other.right)
                and max(self.top, other.top) < min(self.bottom, other.bottom))


class Browser:
    def __init__(self, density: float = 1, waits_for_pages: bool = True) -> None:
        """A pixel of CSS is `density` of the display's."""
        if not (shutil.which("chromium") and shutil.which("chromedriver")):
            pytest.skip("there is no Chromium, or no ChromeDriver")
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.add_argument(f"--force-device-scale-factor={density}")
        options.page_load_strategy = "normal" if waits_for_pages else "none"
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        self.driver.set_script_timeout(PATIENCE)
        self.console: list[dict[str, Any]] = []
        self.lines_expected = 0
        self.fingers: dict[int, tuple[float, float]] = {}

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.quit()

    def command(self, name: str, **parameters: Any) -> Any:
        """One of the DevTools protocol's."""
        return self.driver.execute_cdp_cmd(name, parameters)

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def resize(self, width: int, height: int, density: float = 0, phone: bool = False) -> None:
        """In pixels of CSS. A `density` is only pretended: the page is still laid out in those."""
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height,
                     deviceScaleFactor=density, mobile=phone)
        self.command("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)

    def open(self, page: Path | str, size: tuple[int, int] = (320, 200), **display: Any) -> None:
        self.driver.get("about:blank")
        self.resize(*size, **display)
        self.driver.get_log("performance")
        self.driver.get_log("browser")
        self.console = []
        self.lines_expected = 0
        self.driver.get(page.as_uri() if isinstance(page, Path) else page)

    @contextlib.contextmanager
    def preamble(self, script: str) -> Iterator[None]:
        """The script runs first in each page that is opened meanwhile."""
        added = self.command("Page.addScriptToEvaluateOnNewDocument", source=script)
        try:
            yield
        finally:
            self.command("Page.removeScriptToEvaluateOnNewDocument", **added)

    def open_listening(self, page: Path) -> None:
        """For listen(), whose recorder the page's security policy would refuse."""
        self.command("Page.setBypassCSP", enabled=True)
        with self.preamble(Path(__file__).with_name("listener.js").read_text()):
            self.open(page)
        self.command("Page.setBypassCSP", enabled=False)

    def listen(self, seconds: float) -> Frames:
        """What the page plays from now on."""
        count = round(seconds * HEARD_HERTZ)
        self.run("heard = [[], []]")
        wait_until(lambda: self.run("return heard[1].length") >= count, "the recording")
        sides = self.run("return JSON.stringify(heard.map(side => side.slice(0, arguments[0])))",
                         count)
        return np.array(json.loads(sides)).T * 32768

    def element(self, name: str) -> Any:
        return self.driver.find_element(By.ID, name)

    def play(self) -> None:
        self.element("play").click()

    def box(self, name: str) -> Box:
        return Box(*self.run("const {left, top, right, bottom} = document.getElementById("
                             "arguments[0]).getBoundingClientRect();"
                             "return [left, top, right, bottom]", name))

    def key(self, code: str, down: bool, **details: Any) -> None:
        """A trusted event, by the key's place: "ArrowRight", "KeyA". `key` is what it types."""
        self.command("Input.dispatchKeyEvent", type="rawKeyDown" if down else "keyUp", code=code,
                     **{"key": code, **details})

    def tap(self, code: str, **details: Any) -> None:
        self.key(code, True, **details)
        self.key(code, False, **details)

    def mouse(self, action: str, x: float, y: float, **details: Any) -> None:
        self.command("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, **details)

    def finger(self, number: int, at: tuple[float, float] | None) -> None:
        """Puts it down, slides it, or with None lifts it. The other fingers stay."""
        def send(action: str, fingers: dict[int, tuple[float, float]]) -> None:
            self.command("Input.dispatchTouchEvent", type=action, touchPoints=[
                {"id": each, "x": x, "y": y} for each, (x, y) in fingers.items()])

        if at is None:
            send("touchEnd", {number: self.fingers.pop(number)})
        else:
            action = "touchMove" if number in self.fingers else "touchStart"
            self.fingers[number] = at
            send(action, self.fingers)

    def touch(self, at: tuple[float, float]) -> None:
        self.finger(9, at)
        self.finger(9, None)

    def set_gamepads(self, *pads: tuple[list[int], list[float]] | None) -> None:
        """Chromium has no made-up gamepads. Each is the buttons that are down, and its axes."""
        self.run("navigator.getGamepads = () => arguments[0]", [pad and {
            "index": index, "connected": True, "mapping": "standard", "axes": pad[1],
            "buttons": [{"pressed": number in pad[0]} for number in range(17)],
        } for index, pad in enumerate(pads)])

    def start(self, page: Path | str, size: tuple[int, int] = (320, 200), **display: Any) -> None:
        self.open(page, size, **display)
        self.play()
        self.wait_for("ready")

    def log(self) -> list[str]:
        """The PC's serial log, which the page passes to the console. An error there fails."""
        self.console += self.driver.get_log("browser")
        errors = [entry["message"] for entry in self.console if entry["level"] == "SEVERE"]
        assert not errors, errors
        return [json.loads(entry["message"].split(" ", 2)[2]) for entry in self.console
                if entry["level"] == "INFO" and entry["source"] == "console-api"]

    def expect(self, *lines: str) -> None:
        """These are all that the game has said since it was ready, or since the last call."""
        def unread() -> list[str]:
            log = self.log()
            return log[log.index("ready") + 1 + self.lines_expected:]

        wait_until(lambda: len(unread()) >= len(lines), repr(lines))
        assert unread() == list(lines)
        self.lines_expected += len(lines)

    def wait_for(self, line: str) -> None:
        try:
            wait_until(lambda: line in self.log(), repr(line))
        except TimeoutError as error:
            raise AssertionError(f"{error}; the log ends {self.log()[-20:]}") from None

    def screen(self) -> Picture:
        """The whole window, as the player sees it."""
        shot = self.command("Page.captureScreenshot", optimizeForSpeed=True)
        return load_picture(io.BytesIO(base64.b64decode(shot["data"])))

    def wait_for_screen(self, expected: Picture) -> None:
        try:
            wait_until(lambda: (self.screen() == expected).all(), "the picture")
        except TimeoutError:
            assert_same_picture(expected, self.screen())

    def requests(self) -> list[str]:
        """Every address that has been asked for since the page was opened, even if in vain."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.driver.get_log("performance")]
        return [event["params"].get("request", event["params"])["url"] for event in events
                if event["method"] in ("Network.requestWillBeSent", "Network.webSocketCreated")]
