"""Instructions a frame on an emulated 486, less waiting and the frame that enters the scene."""

import contextlib
import io
import statistics

from bench.workloads import TOUR, parse_arguments, workloads
from harness import Pc

# Under -icount each instruction takes 2 ** SHIFT nanoseconds, so the kernel's clock counts them,
# to within nine. A string instruction counts once for each repeat.
SHIFT = 5
QEMU = ("-cpu", "486", "-m", "256", "-icount", f"shift={SHIFT},sleep=off", *TOUR)


def main() -> None:
    arguments = parse_arguments(__doc__, frames=900)
    print(f"{'instructions a frame':28}{'mean':>10}{'worst':>10}{'in frame':>10}")
    for workload in workloads(arguments, ""):
        with contextlib.redirect_stdout(io.StringIO()), Pc(workload.image, qemu=QEMU) as pc:
            pc.wait_for("hold:", timeout=900)
            lines = pc.serial_lines()
        counts = [int(line.split()[2]) >> SHIFT for line in lines if line.startswith("work: ")][1:]
        worst = max(counts)
        print(f"{workload.name:28}{statistics.mean(counts):10,.0f}{worst:10,}"
              f"{counts.index(worst) + 2:10}", flush=True)


if __name__ == "__main__":
    main()
