"""Counts the accesses to a VGA's memory, from QEMU's trace."""

import os
import re
import subprocess
from typing import Sequence

from .command import Argument
from .pc import MACHINES
from .waiting import PATIENCE

# QEMU splits every access to unchained video memory into bytes.
VIDEO_BYTE = b"size 1 name 'vga-lowmem'"
SERIAL_BYTE = re.compile(rb"ops_write .* addr 0x3f8 value 0x(\w+) ")


def video_bytes_per_frame(qemu: Sequence[Argument]) -> list[int]:
    """Bytes written and read for each frame of a guest that has `video=scroll profile=on hold=N`.

    That display has written a frame by the time that the kernel logs its work.
    """
    command = ["timeout", str(10 * PATIENCE), *MACHINES["pentium"].split(), "-display", "none",
               "-cpu", "pentium,-hypervisor",  # the kernel does not pan in a virtual machine
               "-nic", "none", "-no-reboot", "-serial", "null", "-D", "/dev/stdout",
               "-d", "trace:memory_region_ops_write,trace:memory_region_ops_read",
               *map(os.fspath, qemu)]
    frames, count, logged = [], 0, bytearray()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as process:
        try:
            for event in process.stdout:
                if VIDEO_BYTE in event:
                    count += 1
                elif serial := SERIAL_BYTE.search(event):
                    logged.append(int(serial[1], 16))
                    if logged.endswith(b"\nwork: "):
                        frames.append(count)
                        count = 0
                    elif logged.endswith(b"\nhold: "):
                        return frames
                    elif logged.endswith(b"\n") and b"panic: " in logged:
                        break
                else:
                    assert b"vga-lowmem" not in event, event
        finally:
            process.terminate()
            process.stdout.close()
    raise RuntimeError(f"the guest stopped early: {logged[-300:].decode(errors='replace')}")
