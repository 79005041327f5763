"""From the boot sector to the first frame, nothing runs that an original 486SX lacks."""

import re
import shutil
from pathlib import Path

import pytest

from harness import BUILD, ROOT, TILEBOOT, build_image, crop, run, write_sample_map
from harness.dosbox import Dosbox

STOCK_GRUB = Path("/usr/lib/grub/i386-pc")
BOOT_SECTOR = 0x7C00

# The 486's integer instructions, as QEMU prints them.
CONDITION = "(n?[abgl]e?|n?[ceopsz])"
ON_A_486SX = re.compile(rf"""(
    aa[adms]|da[as]|ad[cd]|and|x?or|not|neg|sub|sbb|inc|dec|cmp|test|i?mul|i?div|xadd|cmpxchg|xchg
    |bs[fr]|bswap|bt[crs]?|r[co][lr]|s[ah][lr]|sh[lr]d|mov|mov[sz][bw]|lea|l[defgs]s|xlat|nop
    |cbtw|cwtl|cwtd|cltd|cl[cdi]|st[cdi]|cmc|[ls]ahf|(push|pop)[af]?|enter|leave|bound
    |in|out|ins|outs|movs|cmps|lods|stos|scas|l?call|l?jmp|[il]?ret|int[3o]?|hlt
    |j{CONDITION}|set{CONDITION}|je?cxz|loop(n?e)?
    |[ls][gil]dt|[ls]tr|[ls]msw|clts|lar|lsl|ver[rw]|arpl|invlpg|invd|wbinvd
)[bwl]?""", re.VERBOSE)
NEWER_REGISTER = re.compile(r"%(cr4|x?mm\d)")
INSTRUCTION = re.compile(r"^0x(\w+): +(?:[0-9a-f]{2} )+ +(?:(?:rep\w*|lock) +)?([^\s]+) *(.*)",
                         re.MULTILINE)


def is_in_bios(address):
    return 0xC0000 <= address < 0x100000


def newer_instructions(boot, image, medium, folder):
    log = folder / "instructions"
    pc = boot(image, "486", medium, ["-cpu", "486,-fpu,-pse,-vme", "-d", "in_asm", "-D", log])
    pc.wait_for("ready")
    pc.command("stop")
    ran = [(int(address, 16), name, operands)
           for address, name, operands in INSTRUCTION.findall(log.read_text())]
    start = [address for address, *_ in ran].index(BOOT_SECTOR)
    ours = [(name, operands) for address, name, operands in ran[start:] if not is_in_bios(address)]
    assert len(ours) > 20_000

    # QEMU's 486 lets the ID flag be changed, so code that has tried that goes on to CPUID.
    # test_floppy_boots_with_no_cr4_or_cpuid has a CPU that does not.
    return [f"{name} {operands}" for name, operands in ours
            if name != "cpuid" and (not ON_A_486SX.fullmatch(name)
                                    or NEWER_REGISTER.search(operands))]


@pytest.mark.parametrize("medium", ["floppy", "cd", "disk"])
def test_every_instruction_is_a_486sx_s(boot, tmp_path, demo_floppy, medium):
    image = demo_floppy if medium == "floppy" else BUILD / "tileboot.iso"
    assert newer_instructions(boot, image, medium, tmp_path) == []


def test_grub_s_own_relocator_is_caught(boot, tmp_path):
    """The control: the same floppy, but with that module as GRUB has it."""
    modules = shutil.copytree(BUILD / "grub/i386-pc", tmp_path / "modules")
    shutil.copy(STOCK_GRUB / "relocator.mod", modules)
    shutil.copytree(BUILD / "sdk", tmp_path / "sdk")
    floppy = tmp_path / "sdk/grub/floppy.img"
    floppy.unlink()
    run("make", "--old-file", f"{modules}.ok", f"BIOS_GRUB={modules}", f"GRUB={floppy.parent}",
        floppy, cwd=ROOT)
    run(shutil.copy(TILEBOOT, tmp_path), "build", "-o", tmp_path / "stock.img")
    assert newer_instructions(boot, tmp_path / "stock.img", "floppy", tmp_path) == [
        "movl %cr4, %eax", "movl %eax, %cr4"]


def test_the_build_fails_if_it_cannot_alter_the_relocator(tmp_path):
    other = shutil.copytree(STOCK_GRUB, tmp_path / "other")
    module = other / "relocator.mod"
    module.write_bytes(module.read_bytes().replace(b"\x0f\x22\xe0", b"\x0f\x22\xe3", 1))
    result = run(ROOT / "iso/bios-modules.sh", other, BUILD / "grub", tmp_path / "out", check=False)
    assert result.returncode == 1 and "CR4" in result.stderr


def test_floppy_boots_with_no_cr4_or_cpuid(tmp_path):
    picture = write_sample_map(tmp_path / "map.tmx")
    floppy = build_image(tmp_path / "map.img", tmp_path / "map.tmx", boot="hud=off")
    with Dosbox(floppy, cpu="386_slow") as pc:
        pc.wait_for_screen(crop(picture, 0, 0))
