"""Instructions a frame on an emulated 486, less waiting and the frame that enters the scene."""

import contextlib
import io
import statistics

from bench.alarm import Alarm
from bench.workloads import TOUR, parse_arguments, workloads
from harness import Pc

# Under -icount each instruction takes 2 ** SHIFT nanoseconds, so the kernel's clock counts them,
# to within nine. A string instruction counts once for each repeat.
SHIFT = 5
# The kernel does not pan if it knows that it is in a virtual machine.
QEMU = ("-cpu", "486,-hypervisor", "-m", "256", "-icount", f"shift={SHIFT},sleep=off", *TOUR)

FRAMES = 900

# The manual's column for each value of --boot that it has figures for.
COLUMNS = {"": "Mean with 13h", "video=scroll": "Mean with scroll"}


def main() -> None:
    arguments = parse_arguments(__doc__, frames=FRAMES)
    is_in_manual = arguments.boot in COLUMNS and arguments.frames == FRAMES
    alarm = Alarm(COLUMNS[arguments.boot]) if is_in_manual else None
    print(f"{'instructions a frame':28}{'mean':>10}{'worst':>10}{'in frame':>10}{'alarm':>10}")
    for workload in workloads(arguments, ""):
        with contextlib.redirect_stdout(io.StringIO()), Pc(workload.image, qemu=QEMU) as pc:
            pc.wait_for("hold:", timeout=900)
            lines = pc.serial_lines()
        counts = [int(line.split()[2]) >> SHIFT for line in lines if line.startswith("work: ")][1:]
        mean, worst = statistics.mean(counts), max(counts)
        limit = alarm.check(workload.name, mean) if alarm else ""
        print(f"{workload.name:28}{mean:10,.0f}{worst:10,}{counts.index(worst) + 2:10}{limit:>10}",
              flush=True)
    if alarm:
        alarm.exit_if_exceeded()


if __name__ == "__main__":
    main()
