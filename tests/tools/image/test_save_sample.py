"""Saves in format 1 must open in every release. Never make the samples anew.

Each is what tests/kernel/games/counter.c left after it had saved twice. In the floppy and the
stick, all but the labels, the settings and the save area is zeroed.
"""

import gzip
from pathlib import Path

import pytest

from harness import tileboot
from kernel.kernel_games import game
from kernel.storage.save_format import header_of, save_file

SAMPLE = gzip.decompress(Path(__file__).with_name("saves-1.img.gz").read_bytes())
STICK = gzip.decompress(Path(__file__).with_name("saves-1.iso.gz").read_bytes()) + bytes(1 << 20)
FILE = bytes.fromhex("54425356 714c33ce 01000000 04000000 02000000")
HEADER = header_of(SAMPLE)


def changed(at, byte):
    return SAMPLE[:at] + bytes([byte]) + SAMPLE[at + 1:]


def copy_out(folder, content):
    (folder / "given").write_bytes(content)
    return tileboot("saves", "given", "-o", "out.sav", cwd=folder, check=False)


@pytest.mark.parametrize("content, number", [
    (SAMPLE, 2),
    (changed(HEADER + 66 * 512 + 16, 9), 1),
    (STICK, 2),
    (FILE, 2),
], ids=["floppy", "newer slot damaged", "stick", "save file"])
def test_the_last_whole_save_is_copied_out(tmp_path, content, number):
    assert copy_out(tmp_path, content).returncode == 0
    assert (tmp_path / "out.sav").read_bytes() == save_file(number)


@pytest.mark.parametrize("content, kind", [(SAMPLE, "img"), (STICK, "iso"), (FILE, "img")],
                         ids=["floppy", "stick", "save file"])
def test_a_new_image_starts_with_it(boot, tmp_path, content, kind):
    (tmp_path / "given").write_bytes(content)
    image = tmp_path / f"game.{kind}"
    tileboot("build", "--kernel", game("counter"), "--saves", tmp_path / "given", "-o", image)
    assert boot(image).wait_for(r"read (\d+)")[1] == "2"


@pytest.mark.parametrize("content, message", [
    (changed(HEADER + 16, 2), "needs a newer Tileboot"),
    (changed(HEADER + 24, 0), "save area is damaged"),
    (SAMPLE[:HEADER + 1024], "cut short"),
    (FILE[:-1], "save file is damaged"),
    (b"", "neither a save file nor"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_cannot_be_read_is_named(tmp_path, content, message):
    result = copy_out(tmp_path, content)
    assert result.returncode == 1 and message in result.stderr
    assert not (tmp_path / "out.sav").exists()
