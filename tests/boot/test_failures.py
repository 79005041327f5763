"""An image that cannot boot says why, on the screen and to the command."""

import re
import time
import zlib

import numpy as np
import pytest

from harness import BUILD, build_game, build_image, tileboot

TEXT_SCREEN, TEXT_BYTES = 0xB8000, 80 * 25 * 2
GIVING_UP = "Tileboot could not be loaded. It needs"

LARGE_GAME = """
#include <tileboot.h>
static volatile char large[8 << 20];
void game_main(void) { large[0] = 1; }
"""


def inflate(gzip):
    """With no regard for the checksum; empty if it cannot be decoded."""
    try:
        return zlib.decompressobj(wbits=-15).decompress(gzip[10:])
    except zlib.error:
        return b""


def damaged(image, name, folder, growth=0):
    """A copy with one bit changed in the "kernel" or the "pack", which then unpacks to more bytes
    (a growth of 1), as many (0) or fewer (-1)."""
    data = bytearray(image.read_bytes())
    start = next(at for at in range(0, len(data), 512) if data[at:at + 4] == b"\x1f\x8b\x08\x00"
                 and inflate(data[at:]).startswith(b"\x7fELF") == (name == "kernel"))
    whole = inflate(data[start:])
    for at in range(start + 20_000, len(data)):
        data[at] ^= 1
        changed = inflate(data[start:])
        if changed not in (b"", whole) and np.sign(len(changed) - len(whole)) == growth:
            break
        data[at] ^= 1
    copy = folder / f"damaged{image.suffix}"
    copy.write_bytes(data)
    return copy


def shot_failure(image, machine, folder):
    result = tileboot("shot", image, "--machine", machine, "-o", folder / "shot.png", check=False,
                      timeout=60)
    assert result.returncode == 1
    return result.stderr


def check_message_stays(pc, folder):
    pc.wait_for(f"panic: {GIVING_UP}")
    pc.tap("ret")
    time.sleep(0.5)  # for a prompt to appear, if one is coming
    pc.command("pmemsave", val=TEXT_SCREEN, size=TEXT_BYTES, filename=str(folder / "text"))
    text = (folder / "text").read_bytes()[::2].decode("cp437")
    assert "error: " in text and GIVING_UP in text and "grub>" not in text


def test_too_little_memory(boot, tmp_path):
    image = build_image(tmp_path / "large.iso", "--kernel", build_game(tmp_path, LARGE_GAME))
    check_message_stays(boot(image, "486"), tmp_path)
    assert GIVING_UP in shot_failure(image, "486", tmp_path)


@pytest.mark.parametrize("growth", [-1, 0, 1])
def test_damaged_kernel(boot, tmp_path, demo_floppy, growth):
    image = damaged(demo_floppy, "kernel", tmp_path, growth)
    check_message_stays(boot(image, "486"), tmp_path)
    assert GIVING_UP in shot_failure(image, "486", tmp_path)


def test_damaged_kernel_under_uefi(tmp_path):
    image = damaged(BUILD / "tileboot.iso", "kernel", tmp_path)
    assert GIVING_UP in shot_failure(image, "uefi", tmp_path)


def test_damaged_pack_is_not_played(tmp_path, demo_floppy):
    image = damaged(demo_floppy, "pack", tmp_path)
    assert "the asset pack is damaged" in shot_failure(image, "pc", tmp_path)


@pytest.mark.parametrize("kind, kept", [("iso", 0x8010), ("iso", 400_000), ("iso", -1),
                                        ("img", 400_000)])
def test_cut_short(tmp_path, demo_floppy, kind, kept):
    whole = demo_floppy if kind == "img" else BUILD / "tileboot.iso"
    short = tmp_path / f"half.{kind}"
    short.write_bytes(whole.read_bytes()[:kept])
    assert f"half.{kind}: this disk image is cut short" in shot_failure(short, "pc", tmp_path)


def test_a_panic_may_follow_grub_s_escape_codes_on_one_line(tmp_path):
    result = tileboot("shot", BUILD / "tileboot.iso", "--machine", "uefi", "-o", tmp_path / "a.png",
                      "--qemu", "-vga none -device virtio-gpu-pci", check=False, timeout=60)
    assert result.returncode == 1 and re.search("^tileboot: panic: .*framebuffer", result.stderr)
