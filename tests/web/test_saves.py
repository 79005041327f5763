"""A page keeps its game's save in the browser."""

import base64
import shutil
from pathlib import Path

import pytest

from harness import STRICT, build_game, build_image, wait_until

COUNTER = Path(__file__).with_name("counter.c").read_text()


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    return build_game(tmp_path_factory.mktemp("counter"), COUNTER, [f"CFLAGS={STRICT}"])


def page_with_id(folder, name):
    kernel = build_game(folder, COUNTER, [f"ID={name}"])
    return build_image(folder / "index.html", "--kernel", kernel)


@pytest.fixture
def page(kernel, tmp_path):
    return build_image(tmp_path / "index.html", "--kernel", kernel)


def play(browser, page):
    browser.start(page)
    return [line for line in browser.log() if line.startswith(("before:", "stored:", "after:"))]


def run_from(count, stored=1):
    return [f"before: count {count}, {32768 if count else 0} bytes, 0 wrong", f"stored: {stored}",
            f"after: count {count + 1}, 32768 bytes, 0 wrong"]


def test_a_save_outlasts_a_reload_and_a_rebuild(browser, kernel, page):
    assert play(browser, page) == run_from(0)
    assert play(browser, page) == run_from(1)
    build_image(page, "--kernel", kernel, boot="size=640x480")
    assert play(browser, page) == run_from(2)
    assert not browser.element("warning").is_displayed()


def test_pages_of_the_same_name_keep_their_saves_apart(browser, page, tmp_path):
    (tmp_path / "other").mkdir()
    other = Path(shutil.copy(page, tmp_path / "other"))
    assert [play(browser, each) for each in (page, other, page)] == [
        run_from(0), run_from(0), run_from(1)]


def test_the_stored_form_is_read(browser, page, tmp_path):
    browser.open(page)
    browser.run("localStorage.setItem(...arguments)", f"tileboot-save-1:{tmp_path}/",
                base64.b64encode(bytes([254, 255, 0])).decode())
    assert play(browser, page)[0] == "before: count 254, 3 bytes, 0 wrong"


def test_a_refusal_reaches_the_game_and_the_player_and_loses_nothing(browser, page):
    assert play(browser, page) == run_from(0)
    with browser.preamble("Storage.prototype.setItem = () => { throw new DOMException(); }"):
        assert play(browser, page) == run_from(1, stored=0)
    assert "will not store the save" in browser.element("warning").text
    assert play(browser, page) == run_from(1)


def test_blocked_storage_is_told_at_the_start_clear_of_the_picture(browser, page):
    with browser.preamble("Object.defineProperty(window, 'localStorage', {get() {"
                          "throw new DOMException('Access is denied', 'SecurityError'); }})"):
        browser.open(page, (640, 400))
    wait_until(lambda: "will not store the save" in browser.element("warning").text, "the notice")
    browser.play()
    browser.wait_for("ready")
    assert browser.element("notice").is_displayed()
    assert not browser.box("notice").overlaps(browser.box("screen"))

    browser.element("close-warning").click()
    browser.tap("KeyS")
    browser.wait_for("stored again: 0")
    assert not browser.element("notice").is_displayed()
    wait_until(lambda: browser.box("screen") == (0, 0, 640, 400), "the whole window")


def test_a_save_follows_its_games_id_to_a_new_address(browser, tmp_path):
    page = page_with_id(tmp_path / "upload-1", "moving")
    assert play(browser, page) == run_from(0)
    assert play(browser, page_with_id(tmp_path / "upload-2", "moving")) == run_from(1)
    assert play(browser, page_with_id(page.parent, "another")) == run_from(0)


def test_a_game_that_gains_an_id_takes_its_save_over(browser, page, tmp_path):
    assert play(browser, page) == run_from(0)
    assert play(browser, page_with_id(tmp_path, "gaining")) == run_from(1)
    assert play(browser, page_with_id(tmp_path / "next", "gaining")) == run_from(2)
    assert play(browser, page_with_id(tmp_path, "successor")) == run_from(0)


def test_a_tab_does_not_replace_what_another_has_saved(browser, page):
    assert play(browser, page) == run_from(0)
    first = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("window")
    assert play(browser, page) == run_from(1)
    browser.driver.close()
    browser.driver.switch_to.window(first)
    wait_until(lambda: browser.run("return atob(localStorage[arguments[0]]).charCodeAt(0) === 2",
                                   f"tileboot-save-1:{page.parent}/"), "the other tab's save")

    browser.tap("KeyS")
    browser.wait_for("stored again: 0")
    assert "saved in another tab" in browser.element("warning").text
    assert play(browser, page) == run_from(2)
    browser.tap("KeyS")
    browser.wait_for("stored again: 1")
