"""The page in Firefox, which plays no sound where there is no device for it."""

from harness import build_game, build_image, wait_until
from web.firefox import Firefox

ENTER = "\ue006"

PIXEL = ("const context = document.getElementById('screen').getContext('2d');"
         "return [...context.getImageData(9, 9, 1, 1).data]")

GAME = """
#include <tileboot.h>

void game_main(void)
{
    int count = 0;
    save_read(&count, sizeof count);
    log_print("count %d", count);
    while (true) {
        surface_clear(screen(), count ? COLOUR_WHITE : COLOUR_BLACK);
        frame_present();
        if (key_pressed(KEY_S)) {
            count++;
            log_print("typed %s, saved %d", input_typed_text(), save_write(&count, sizeof count));
        }
    }
}
"""


def test_it_starts_plays_and_keeps_a_save(tmp_path):
    def start(count):
        firefox.command("Navigate", url=page.as_uri())
        firefox.run("window.said = []; window.console.log = line => window.said.push(line)")
        firefox.tap(ENTER)
        wait_for(f"count {count}")

    def wait_for(line):
        wait_until(lambda: line in firefox.run("return window.said"), repr(line))

    with Firefox(tmp_path / "profile") as firefox:
        page = build_image(tmp_path / "game.html", "--kernel", build_game(tmp_path, GAME))
        start(0)
        wait_for("ready")
        firefox.tap("s")
        wait_for("typed s, saved 1")
        wait_until(lambda: min(firefox.run(PIXEL)) >= 252, "a white screen")
        start(1)
