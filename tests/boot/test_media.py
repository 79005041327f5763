"""What lies where on each medium, and how much of it is read."""

import re
from pathlib import Path

import numpy as np

from harness import BUILD, run, wait_until

SECTOR = 512
FLOPPY_BYTES = 2880 * SECTOR


def test_floppy_is_read_once_and_in_order(boot, tmp_path, demo_floppy):
    trace = tmp_path / "trace"
    pc = boot(demo_floppy, "486", qemu=["-d", "trace:blk_co_preadv", "-D", trace])
    pc.wait_for("ready")
    pc.command("stop")
    reads = re.findall(r"offset (\d+) bytes (\d+)", trace.read_text())
    sectors = [sector for offset, size in reads
               for sector in range(int(offset) // SECTOR, (int(offset) + int(size)) // SECTOR)]
    in_use = np.fromfile(demo_floppy, np.uint8).reshape(-1, SECTOR).any(axis=1).sum()
    print(len(sectors), "sectors read,", in_use, "in use")
    assert sectors == sorted(set(sectors))
    assert 0.9 * in_use < len(sectors) <= 1.1 * in_use


def test_floppy_shows_that_it_is_loading(boot, demo_floppy):
    pc = boot(demo_floppy, qemu=["-M", "graphics=off"])  # the BIOS copies its screen to the log
    pc.wait_for(".*Loading the game")
    pc.wait_for(".*Loading its assets")
    wait_until(lambda: "ready" in pc.serial_lines(), "the first frame")
    assert "error" not in "".join(pc.serial_lines()).lower()


def iso_files():
    """The first byte and the size of each, and of the EFI partition."""
    report = run("xorriso", "-no_rc", "-indev", BUILD / "tileboot.iso", "-report_el_torito",
                 "plain", "-find", "/", "-type", "f", "-exec", "report_lba").stdout
    files = {name: (int(block) * 2048, int(size)) for block, size, name in
             re.findall(r"(\d+) , +\d+ , +(\d+) , '/boot/(.*)'", report)}
    sectors, block = re.search(r"UEFI .* (\d+) +(\d+)", report).groups()
    return {**files, "efi.img": (int(block) * 2048, int(sectors) * SECTOR)}


def test_a_bios_that_takes_the_stick_for_a_floppy_reaches_all_it_needs():
    files = iso_files()
    assert sorted(files, key=files.get)[-2:] == ["pack.gz", "efi.img"]
    assert files["efi.img"][0] <= FLOPPY_BYTES


def test_efi_partition_suits_old_macs(tmp_path):
    start, size = iso_files()["efi.img"]
    partition = (BUILD / "tileboot.iso").read_bytes()[start:start + size]
    assert partition[446:512] == bytes(64) + b"\x55\xaa"
    (tmp_path / "efi.img").write_bytes(partition)
    for name, platform in ("BOOTX64.EFI", "x86_64-efi"), ("BOOTIA32.EFI", "i386-efi"):
        run("mcopy", "-i", "efi.img", f"::EFI/BOOT/{name}", ".", cwd=tmp_path)
        has_driver = Path("/usr/lib/grub", platform, "efi_uga.mod").exists()  # up to GRUB 2.12
        assert (b"EFI UGA driver" in (tmp_path / name).read_bytes()) == has_driver
