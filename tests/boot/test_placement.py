"""Wherever Multiboot lets a loader put the pack, the saves and the boot information."""

import functools
import random
import shutil

import pytest

from harness import Pc, build_image
from kernel.kernel_games import game
from kernel.storage.ways import WAYS

NOISE = random.Random(1).randbytes(40_000)
HASH = functools.reduce(lambda sum, byte: (sum * 31 + byte) % 2**32, NOISE, 0)
PLACES, STAY = 0x3000000, 1
ALL_OF_4_GB = ["-M", "max-ram-below-4g=4G", "-m", "3968"]


def moving(**addresses):
    """For games/moved.c, which has the order."""
    return [word for index, name in enumerate(["pack", "header", "slot0", "slot1", "info"])
            for word in ("-device", f"loader,addr={PLACES + 4 * index},data-len=4,"
                                    f"data={addresses.get(name, STAY)}")]


@pytest.fixture(scope="module")
def played_twice(tmp_path_factory):
    """So both slots are in use, and the second has the newer save."""
    folder = tmp_path_factory.mktemp("moved")
    (folder / "noise").write_bytes(NOISE)
    image = build_image(folder / "game.iso", "--kernel", game("moved", "--wrap=kernel_main"),
                        f"{folder}/noise@data", "--small-saves")
    for _ in range(2):
        with Pc(image, "pc", "open disk", moving()) as pc:
            pc.wait_for("saved: 1")
    return image


@pytest.mark.parametrize("way, addresses, qemu, can_save", [
    ("uefi", {"pack": 0, "slot1": 0x20000, "header": 0x9F000, "info": 0x30000}, [], True),
    ("uefi", {"slot1": 0, "pack": 0x80000}, [], True),
    ("uefi", {"info": 0}, [], True),
    ("stick", {"pack": 0x20000, "header": 0x1000, "slot0": 0x70000, "slot1": 0x80000}, [], True),
    ("stick", {"pack": 0x7F00000}, [], True),
    ("stick", {"pack": 0xEFFFC000, "slot1": 0xF4000000, "info": 0xF5000000}, ALL_OF_4_GB, True),
    # Over the BIOS's interrupt vectors, after which it cannot be called.
    ("stick", {"pack": 0}, [], False),
    ("stick", {"header": 0}, [], False),
    ("stick", {"info": 0}, [], False),
], ids=lambda value: ",".join(f"{name}@{at:x}" for name, at in value.items())
    if isinstance(value, dict) else None)
def test_all_is_found_and_null_is_still_caught(boot, played_twice, tmp_path, way, addresses, qemu,
                                               can_save):
    image = shutil.copy(played_twice, tmp_path / "game.iso")
    pc = boot(image, *WAYS[way][:2], [*moving(**addresses), *qemu])
    assert pc.wait_for(r"starts: (\d+)")[1] == "2"
    assert pc.wait_for(r"saved: (\d)")[1] == str(int(can_save))
    assert int(pc.wait_for(r"hash: (\d+)")[1]) == HASH
    pc.wait_for("panic: .*null pointer")
