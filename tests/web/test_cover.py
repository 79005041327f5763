"""The page before the game starts: the maker's words, the picture, the download and a frame."""

import base64
import http.server
import os
import threading

import numpy as np
import pytest
from selenium.webdriver.common.by import By

from harness import (BUILD, build_image, crop, run, save_picture, tileboot, user_environment,
                     wait_until, write_sample_map)
from harness.browser import Browser

HOSTILE = "<img src=x onerror=alert(1)> &amp; {{files}} \\1 \"Zoë's\" 1.0"


def text_of(browser, selector):
    return browser.run("return document.querySelector(arguments[0]).textContent", selector)


def test_the_cover_shows_the_game_and_its_name_and_the_notices(browser, tmp_path):
    picture = write_sample_map(tmp_path / "map.tmx")
    page = build_image(tmp_path / f"{HOSTILE}.html", tmp_path / "map.tmx", boot="hud=off")
    browser.open(page, (320, 800))
    assert browser.driver.title == text_of(browser, "h1") == HOSTILE
    wait_until(lambda: np.array_equal(crop(browser.screen(), 0, int(browser.box("poster").top)),
                                      crop(picture, 0, 0)), "the map on the cover")
    assert browser.log() == []

    browser.element("show-notices").click()
    shown = browser.element("notices").text
    for file in ("LICENSE", "v86/LICENSE", "web/notices.txt"):
        assert (BUILD / "sdk" / file).read_text().strip() in shown


def test_a_makefile_gives_the_title_the_icon_and_the_lines(browser, tmp_path):
    def make(*arguments):
        run("make", "web", *arguments, cwd=game, env=user_environment(ABOUT="not the game's"))

    tileboot("new", "mygame", cwd=tmp_path)
    game, page = tmp_path / "mygame", tmp_path / "mygame/build/mygame.html"
    make()
    assert "<title>mygame</title>" in page.read_text()

    title, lines = f"-{HOSTILE}, `id`; (b)", f"</p><script>alert(1)</script>\n  {HOSTILE}"
    save_picture(game / "my icon.png", np.full((16, 16, 3), 21))
    (game / "about.txt").write_text("not yet")
    settings = (f"TITLE={title}", "ICON=my icon.png", "ABOUT=about.txt")
    make(*settings)
    (game / "about.txt").write_text(lines + "\n", encoding="utf-8-sig", newline="\r\n")
    os.utime(game / "about.txt", (page.stat().st_mtime + 1,) * 2)
    make(*settings)

    browser.open(page, (1000, 600))
    assert browser.driver.title == text_of(browser, "h1") == title
    assert text_of(browser, "#about") == lines
    icon = "data:image/png;base64," + base64.b64encode((game / "my icon.png").read_bytes()).decode()
    assert browser.run("return document.querySelector('link[rel=icon]').href") == icon
    assert browser.element("icon").is_displayed()
    browser.play()
    browser.wait_for("ready")


@pytest.mark.parametrize("option, content, output, message", [
    ("--icon", b"GIF89a", "game.html", "given: a page's icon must be a PNG"),
    ("--icon", b"\x89PNG\r\n\x1a\n" + bytes(30), "game.html", "given: cannot read the icon"),
    ("--about", "Zoë".encode("latin-1"), "game.html", "given: the lines for a page must be"),
    ("--about", b"Hello", "game.iso", "only into an .html"),
])
def test_what_does_not_suit_a_page_is_refused(player_kernel, tmp_path, option, content, output,
                                              message):
    (tmp_path / "given").write_bytes(content)
    result = tileboot("build", "--kernel", player_kernel, option, "given", "-o", output,
                      cwd=tmp_path, check=False)
    assert result.returncode == 1 and message in result.stderr
    assert not (tmp_path / output).exists()


@pytest.mark.parametrize("button", [0, 9], ids=["a", "start"])
def test_a_gamepad_starts_the_game(browser, player, button):
    browser.open(player)

    def has_started():
        browser.set_gamepads(([] if presses.pop() else [button], [0, 0]))
        return "ready" in browser.log()

    presses = [step % 10 < 5 for step in range(10_000)]
    wait_until(has_started, "the start")


def test_a_frame_leaves_the_page_around_it_alone(browser, player, tmp_path):
    outer = tmp_path / "outer.html"
    outer.write_text(f'<iframe src="{player.as_uri()}" width=640 height=400 allowfullscreen>'
                     '</iframe><div style="height: 9999px"></div>')
    browser.open(outer, (800, 600))
    browser.driver.switch_to.frame(browser.driver.find_element(By.TAG_NAME, "iframe"))
    browser.element("full-screen").click()
    wait_until(lambda: browser.run("return document.fullscreenElement"), "the full screen")
    browser.element("full-screen").click()
    wait_until(lambda: not browser.run("return document.fullscreenElement"), "the window")
    browser.log()

    for key, code in [("ArrowDown", 40), ("PageDown", 34), ("End", 35), ("Enter", 13)]:
        browser.tap(key, windowsVirtualKeyCode=code)
    browser.driver.switch_to.default_content()
    wait_until(lambda: "ready" in browser.log() or browser.run("return scrollY"), "the start")
    assert browser.run("return scrollY") == 0


def test_a_file_that_is_cut_short_says_so(browser, player, tmp_path):
    whole = player.read_bytes()
    (tmp_path / "cut.html").write_bytes(whole[:len(whole) * 9 // 10])
    browser.open(tmp_path / "cut.html")
    wait_until(lambda: "Only part of the game" in browser.element("warning").text, "the message")
    assert not browser.element("play").is_displayed()


def test_a_click_during_the_download_shows_progress_and_then_starts(player):
    whole, most = player.read_bytes(), player.stat().st_size * 3 // 4
    goes_on = threading.Semaphore(0)

    class Slow(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(whole)))
            self.end_headers()
            self.wfile.write(whole[:most])
            goes_on.acquire()
            if self.path == "/":
                self.wfile.write(whole[most:])

    def click_halfway(path):
        browser.driver.get(f"http://127.0.0.1:{server.server_port}{path}")
        wait_until(lambda: browser.run("return location.pathname === arguments[0] &&"
                                       "document.querySelector('progress')?.value > 30", path),
                   "the progress")
        browser.play()
        assert browser.element("play").text == "Loading"
        assert browser.element("progress").is_displayed()
        assert browser.element("progress").get_property("value") < 90
        goes_on.release()

    with (Browser(waits_for_pages=False) as browser,
          http.server.ThreadingHTTPServer(("127.0.0.1", 0), Slow) as server):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            click_halfway("/")
            browser.wait_for("ready")
            with browser.preamble("const wait = setTimeout;"
                                  "setTimeout = (call, time) => wait(call, time / 20);"):
                click_halfway("/dropped")
            wait_until(lambda: "download has stopped" in browser.element("warning").text,
                       "the message")
        finally:
            goes_on.release()
            server.shutdown()
