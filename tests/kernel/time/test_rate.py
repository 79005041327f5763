"""RATE in a game's Makefile: the number of ticks changes, and no time does."""

import numpy as np
import pytest
from PIL import Image

from harness import build_game, build_image, run
from harness.audio import sines, write_wave
from kernel.kernel_games import GAMES, STEADY_TIME, game, start
from kernel.sound.hearing import tones

BLINK = """<tileset tilewidth="8" tileheight="8"><image source="blink.png"/><tile id="0"><animation>
<frame tileid="0" duration="500"/><frame tileid="1" duration="500"/></animation></tile></tileset>"""


@pytest.mark.parametrize("setting, rate", [([], 70), (["RATE=60"], 60)])
def test_animations_sounds_and_tunes_keep_their_times(boot, tmp_path, setting, rate):
    kernel = build_game(tmp_path, (GAMES / "rate.c").read_text(), setting)
    Image.new("RGB", (16, 8), "red").save(tmp_path / "blink.png")
    (tmp_path / "blink.tsx").write_text(BLINK)
    wave = write_wave(tmp_path / "tone.wav", sines(1.5, 8000, 440), 8000)
    image = build_image(tmp_path / "rate.iso", "--kernel", kernel, tmp_path / "blink.tsx", wave)
    heard = tmp_path / "speaker.wav"
    pc = boot(image, qemu=["-audiodev", f"wav,id=a,path={heard}", "-M", "pcspk-audiodev=a",
                           *STEADY_TIME])
    assert pc.wait_for("ticks: (.*)")[1] == (
        f"second {rate}, sound {rate * 3 // 2}, step {rate // 2}, animation {rate}")
    pc.wait_for_power_off()
    pc.process.wait()
    assert list(tones(heard)) == [(pytest.approx(hertz, rel=0.01), pytest.approx(1, abs=0.03))
                                  for hertz in (440, 2000)]


def test_only_the_makefile_sets_the_rate_and_only_to_60_or_70(tmp_path, monkeypatch):
    monkeypatch.setenv("RATE", "44100")
    build_game(tmp_path, "#include <tileboot.h>\nvoid game_main(void) {}\n"
                         '_Static_assert(TICKS_PER_SECOND == 70, "");')
    for wrong in "50", "60 70", "":
        said = run("make", f"RATE={wrong}", cwd=tmp_path, check=False).stderr
        assert f'RATE is "{wrong}", but must be 60 or 70' in said
    assert "assertion failed" in run("make", "RATE=60", cwd=tmp_path, check=False).stderr


@pytest.mark.parametrize("rate, lines", [(60, 525), (70, 449)])
def test_a_line_moves_one_pixel_at_every_refresh(boot, rate, lines):
    """In this many frames, the retrace and the clock drift over a tick apart."""
    pc = start(boot, game("line", rate=rate), "game.frames=1200",
               qemu=["-vga", "std,retrace=precise", "-icount", "shift=8,sleep=off"])
    pc.wait_for("retrace: real")
    pc.wait_for("done")
    seen = np.array([line.split()[1:] for line in pc.serial_lines() if line.startswith("line:")],
                    np.int64)
    steps, counts = np.diff(seen[2:], axis=0).T
    assert len(seen) == 1200 and set(steps % 320) == {1}
    line_nanoseconds = 100 * (8 * 10**9 // 25_175_000)  # QEMU rounds the time of 8 dots down
    refreshes = np.cumsum(counts % 2**32) * 10 / line_nanoseconds / lines
    assert abs(refreshes - np.arange(1, len(refreshes) + 1)).max() < 0.25
