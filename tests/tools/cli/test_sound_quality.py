"""--sound-quality, and the message that leads to it."""

import re

import numpy as np

from harness import tileboot
from harness.audio import sines, write_wave


def test_a_full_floppy_names_the_largest_assets_and_the_cure(tmp_path):
    noise = np.random.default_rng(1).normal(0, 4000, (40 * 44100, 2))
    files = [write_wave(tmp_path / "beep.wav", sines(0.1, 44100, 440), 44100),
             write_wave(tmp_path / "rain.wav", noise, 44100)]
    command = ["build", *files, "-o", tmp_path / "a.img"]
    message = tileboot(*command, check=False).stderr
    assert re.search(r"too much for a floppy.* Largest: the sound rain \(1\d\d\d KB\), the sound "
                     r"beep \(\d KB\)\. --sound-quality medium or low", message)

    for quality, stored in [("medium", "43. KB, 22050 Hz"), ("low", "21. KB, 11025 Hz")]:
        report = tileboot(*command, "--verbose", "--sound-quality", quality).stdout
        assert re.search(f"rain: wave of 40.00 s, {stored} mono, ADPCM", report)
    assert "high, medium or low" in tileboot(*command, "--sound-quality=9", check=False).stderr
