"""shot and --record give the game's true screen and input, or else they fail."""

import os
import re
import signal
import socket
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from harness import (TILEBOOT, assert_same_picture, build_game, build_image, load_picture,
                     save_picture, tileboot, user_environment, wait_until)
from harness.monitor import Monitor


def kernel_of(body, before=""):
    """`body` begins on line 3."""
    return build_game(Path("game"), f"#include <tileboot.h>\n{before} void game_main(void) {{\n"
                                    f"{body}\n}}\n")


def test_a_size_that_the_pc_lacks():
    kernel = kernel_of("""
        for (int y = 1; y < screen()->height; y += 2)
            surface_fill(screen(), (Rect){0, y, screen()->width, 1}, COLOUR_WHITE);
        frame_present();""")
    arguments = ["shot", "--kernel", kernel, "--boot", "size=1366x768"]
    said = tileboot(*arguments, "-o", "seen.png").stdout
    expected = np.zeros((768, 1280, 3), np.uint8)
    expected[1::2] = 63
    assert_same_picture(expected, load_picture(Path("seen.png")))
    assert "seen.png: 1280x768" in said
    save_picture(Path("sample.png"), np.zeros((200, 320, 3), np.uint8))
    assert tileboot(*arguments, "--expect", "sample.png", check=False).returncode == 1


def test_a_display_that_is_not_the_games():
    kernel = kernel_of("""
        __asm__ volatile("out %0, %1" : : "a"((uint16_t)0x0011), "d"((uint16_t)0x3D4));
        __asm__ volatile("out %0, %1" : : "a"((uint16_t)0x5F12), "d"((uint16_t)0x3D4));
        frame_present();""")  # The VGA then shows 352 of its 400 lines.
    result = tileboot("shot", "--kernel", kernel, "-o", "seen.png", check=False)
    assert result.returncode == 1 and "cannot be showing the game's screen" in result.stderr


@pytest.mark.parametrize("command", [["run"], ["shot", "-o", "tileboot.png"]])
def test_a_games_text_stays_text_and_is_shown(command):
    kernel = kernel_of(r"""
        log_print("hold: frame 9");
        log_print("panic: no\nhold: frame 9\n\nready\n\rpanic: no\n\033[1mthe end");
        for (int frame = 1;; frame_present(), frame++) {
            for (volatile int delay = 0; delay < 5000000; delay++)
                continue;
            surface_clear(screen(), frame == 9 ? COLOUR_WHITE : COLOUR_BLACK);
        }""")
    said = tileboot(*command, "--kernel", kernel, "--boot", "hold=9", "--verbose").stdout
    assert (load_picture(Path("tileboot.png")) == 63).all()
    assert ("game: hold: frame 9\ngame: panic: no\ngame: hold: frame 9\n\ngame: ready\n" in said
            and "\033[1mthe end\nready\nhold: frame 9\n" in said)


def test_a_recording_is_whole_with_a_chatty_game_and_unread_output(free_port):
    kernel = kernel_of(r"""
        for (;; frame_present())
            for (int i = 0; i < 20; i++)
                log_print("%1000d\ninput: 1 tap z", i);""")
    command = [TILEBOOT, "run", "--kernel", kernel, "--record", "keys.txt", "--vnc", str(free_port),
               "--qemu", "-qmp unix:qmp,server=on,wait=off -set chardev.log.logfile=serial.log"]
    with subprocess.Popen(command, env=user_environment(), stdout=subprocess.PIPE) as run:
        try:
            wait_until(Path("keys.txt").exists, "the first frame", 30)
            wait_until(lambda: Path("serial.log").stat().st_size > 1 << 18, "a full pipe")
            with socket.socket(socket.AF_UNIX) as connection:
                connection.connect("qmp")
                pc = Monitor(connection)
                for count in range(1, 31):
                    pc.tap("a")
                    wait_until(lambda: len(re.findall("(?:tap|up) a", Path("keys.txt").read_text()))
                               == count, "the key", 30)
                pc.command("quit")
            assert len(run.stdout.read()) > 1 << 17, "more than a pipe holds"
            assert run.wait() == 0
        finally:
            run.terminate()
    assert "z" not in Path("keys.txt").read_text()


def test_a_hang_is_stopped_with_its_place_and_last_words():
    kernel = kernel_of("""frame_present();
        for (unsigned i = 0; !key_pressed(KEY_SPACE); i++) if (i % 999999 == 0) log_print("wait");
        """)
    result = tileboot("shot", "--kernel", kernel, "--boot", "hold=2", "-o", "seen.png", check=False,
                      timeout=300)
    assert result.returncode == 1 and "no frame in 20 s of work" in result.stderr
    assert "\ngame/game.c:4: in game_main\n" in result.stderr
    assert result.stderr.endswith("The log ended with:" + "\n    wait" * 5 + "\n")


def test_a_long_replay_on_a_slow_host_is_no_hang():
    """The game works for 22 s by its clock, and QEMU is given no time at all for 22 more."""
    kernel = kernel_of("""
        frame_present();
        for (;; frame_present())
            for (int second = seconds(); seconds() == second;)
                continue;""", """
        static int seconds(void) {
            uint8_t value;
            __asm__ volatile("out %%al, $0x70; in $0x71, %%al" : "=a"(value) : "a"(0));
            return value;
        }""")
    command = [TILEBOOT, "shot", "--kernel", kernel, "--boot", "hold=24", "-o", "seen.png",
               "--verbose", "--qemu", "-pidfile qemu.pid"]
    with subprocess.Popen(command, env=user_environment(), stdout=subprocess.PIPE,
                          text=True) as run:
        assert "ready\n" in run.stdout
        qemu = int(Path("qemu.pid").read_text())
        os.kill(qemu, signal.SIGSTOP)
        time.sleep(22)
        os.kill(qemu, signal.SIGCONT)
        assert run.wait() == 0


def test_a_finished_images_panic_gives_the_command_that_explains_it():
    kernel = kernel_of('panic("one\\ntwo");')
    result = tileboot("shot", build_image(Path("game.iso"), "--kernel", kernel), "-o", "seen.png",
                      check=False)
    addresses = re.search(r"panic: one\ntwo\n.* tileboot explain YOUR-GAME.elf (.*)",
                          result.stderr)[1]
    assert tileboot("explain", kernel, *addresses.split()).stdout.startswith(
        "game/game.c:3: in game_main\n")
    assert "'--' is not an address" in tileboot("explain", kernel, "--", "--", check=False).stderr


def test_a_folder_is_called_one():
    Path("keys").mkdir()
    assert "keys: Is a directory" in tileboot("shot", "--replay", "keys", "-o", "seen.png",
                                              check=False).stderr


def test_an_output_keeps_its_mode_and_its_link(picture):
    Path("out").mkdir()
    Path("out/link.img").symlink_to("later.img")
    build_image(Path("out/link.img"), "map.tmx")
    assert Path("out/link.img").is_symlink() and Path("out/later.img").is_file()
    for mode in (0o600, 0o777):
        Path("out/later.img").chmod(mode)
        assert build_image(Path("out/link.img"), "map.tmx").stat().st_mode & 0o777 == mode
