"""Bytes of video memory written or read in a frame with video=scroll, after both pages are first
filled. Mode 13h writes 64,000."""

import statistics

from bench.workloads import TOUR, parse_arguments, workloads
from harness.traffic import video_bytes_per_frame


def main() -> None:
    arguments = parse_arguments(__doc__, frames=902)
    print(f"{'video bytes a frame':28}{'mean':>10}{'worst':>10}")
    for workload in workloads(arguments, "video=scroll hud=off"):
        counts = video_bytes_per_frame(["-m", "256", *TOUR, "-cdrom", workload.image])[2:]
        print(f"{workload.name:28}{statistics.mean(counts):10,.0f}{max(counts):10,}", flush=True)


if __name__ == "__main__":
    main()
