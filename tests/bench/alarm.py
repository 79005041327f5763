"""The one limit on instruction counts: a quarter above the figure in docs/performance.md."""

import re
import sys

from harness import ROOT

MARGIN = 1.25


class Alarm:
    """Watches one column of one of the manual's tables, which is known by that column's heading."""

    def __init__(self, heading: str) -> None:
        self._figures: dict[str, int] = {}
        self._exceeded: list[str] = []
        manual = (ROOT / "docs/performance.md").read_text().replace("`", "")
        for table in re.findall(r"(?:^\|.*\n)+", manual, re.M):
            headings, _, *rows = ([cell.strip() for cell in line.split("|")[1:]]
                                  for line in table.splitlines())
            if heading in headings:
                column = headings.index(heading)
                self._figures = {row[0]: int(row[column].replace(",", "")) for row in rows}
        if not self._figures:
            sys.exit(f'docs/performance.md has no table with the column "{heading}"')

    def check(self, row: str, count: float) -> str:
        """Returns the row's limit to print, or "" if the manual has no such row."""
        if row not in self._figures:
            return ""
        limit = round(self._figures[row] * MARGIN)
        if count > limit:
            self._exceeded.append(row)
        return f"{limit:,}"

    def exit_if_exceeded(self) -> None:
        if self._exceeded:
            sys.exit(f"over a quarter above docs/performance.md: {'; '.join(self._exceeded)}")
