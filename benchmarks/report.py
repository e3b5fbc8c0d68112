"""Rewrite the tables and the chart of docs/benchmarks.md from pytest-benchmark's JSON."""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

from .figures import duration, rounded
from .suite import COMPARISONS

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"
FLOORS = Path(__file__).with_name("floors.json")
FLOOR = 0.5  # of the ratio measured: under the noise, and above a kernel three times as slow
HEADLINES = {
    "Warnsdorff's rule, 300×300": "Warnsdorff's rule, 300×300",
    "A*, 400×400, half blocked": "A*, 400×400",
    "20% blocked": "A path among holes, 1000×1000",
    "`cheapest_path`, costs 1–9": "A cheapest path, 1000×1000",
    "Closed, 50×50, 5% holes": "A closed tour among holes, 50×50",
    "A puzzle, 6×6 to 30×30 (the mean of 15)": "Solving puzzles, up to 30×30",
    "Closed tours of 5×12": "Counting the closed tours of 5×12",
}


class Pair(NamedTuple):
    """Our time and a rival's, for one call."""

    table: str
    work: str
    rival: str
    ours: float
    theirs: float
    queries: int

    def cells(self):
        ours, theirs = self.ours / self.queries, self.theirs / self.queries
        if self.rival == "a sort":
            return self.work, duration(ours), "", "", ""
        result = f"{rounded(theirs / ours)}× as fast"
        if ours > theirs:
            result = f"{rounded(ours / theirs)}× its time"
        return self.work, duration(ours), self.rival, duration(theirs), result


def pairs(rows):
    timed = [(x["group"], x["extra_info"], x["stats"]["min"]) for x in rows]
    ours = {work: best for work, info, best in timed if info.get("solver") == "knightfast"}
    return [
        Pair(info["table"], work, info["solver"], ours[work], best, info["queries"])
        for work, info, best in timed
        if info.get("solver", "knightfast") != "knightfast" and work in ours
    ]


def markdown(columns, rows):
    return "\n".join(f"| {' | '.join(line)} |" for line in [columns, ["---"] * len(columns), *rows])


def speed_tables(every):
    """Work that has a real rival is not shown alone as well."""
    rivalled, tables = {x.work for x in every if x.rival != "a sort"}, defaultdict(list)
    for pair in every:
        if pair.rival != "a sort" or pair.work not in rivalled:
            tables[pair.table].append(pair.cells())
    columns = "Work", "knightfast", "Against", "Theirs", "Result"
    return {name: markdown(columns, rows) for name, rows in tables.items()}


def other_tables(rows):
    memory, delays = [], defaultdict(list)
    for group, info in ((x["group"], x["extra_info"]) for x in rows):
        if info.get("table") == "memory":
            memory.append((info["job"], rounded(info["bytes_a_square"])))
        elif info.get("table") == "stopping":
            delays[group].append((info["delay"], info["job"]))
    worst = [(name, str(len(x)), duration(max(x)[0]), max(x)[1]) for name, x in delays.items()]
    return {
        "memory": markdown(["Work, on 1000×1000 unless it says", "Bytes a square"], memory),
        "stopping": markdown(["Stopped by", "Jobs", "Longest delay", "Slowest job"], worst),
    }


def machine(results):
    info = results["machine_info"]
    versions = ", ".join(f"{name} {version}" for name, version in info["versions"].items())
    return (
        f"Measured on {results['datetime'][:10]}: {info['cpu'].get('brand_raw', 'a processor')}, "
        f"{info['cpu']['count']} cores, {info['system']} {info['machine']}, "
        f"Python {info['python_version']}.\nVersions: {versions}."
    )


def draw_peers(every, path):
    """The README's chart. Among other libraries, it shows only the fastest."""
    shown, labels = [], []
    for work, label in HEADLINES.items():
        rivals = [x for x in every if x.work == work and x.rival != "a sort"]
        rivals.sort(key=lambda pair: pair.theirs)
        for pair in (x for x in rivals if x is rivals[0] or x.table == "loops"):
            shown.append(pair)
            labels.append(f"{label}, against {pair.rival.replace('reference', 'plain Python')}")
    figure = Figure(figsize=(7.5, 0.7 + 0.26 * len(shown)), layout="constrained")
    ax, ratios = figure.add_subplot(), [x.theirs / x.ours for x in shown]
    bars = ax.barh(labels, [ratio - 1 for ratio in ratios], left=1, color="#1e3a8a")
    ax.bar_label(bars, [rounded(ratio) + "×" for ratio in ratios], padding=3, size=8)
    ax.set(xscale="log", xlabel="times as fast", xlim=(1, 5 * max(ratios, default=1)))
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=8)
    ax.invert_yaxis()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "peers"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def set_floors(every):
    """Of the rivals that are no longer there, none is kept."""
    floors = {
        work: {name: x for name, x in old.items() if name in COMPARISONS[work].rivals}
        for work, old in json.loads(FLOORS.read_text("utf-8")).items()
        if work in COMPARISONS
    }
    for pair in every:
        floor = float(f"{FLOOR * pair.theirs / pair.ours:.2g}")
        floors.setdefault(pair.work, {})[pair.rival] = floor
    FLOORS.write_text(json.dumps(floors, indent=1, ensure_ascii=False) + "\n", "utf-8")


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.report", description=__doc__)
    parser.add_argument("results", type=Path, help="written by --benchmark-json")
    parser.add_argument("--floors", action="store_true", help="set the floors instead")
    arguments = parser.parse_args()
    results = json.loads(arguments.results.read_text("utf-8"))
    every = pairs(results["benchmarks"])
    if arguments.floors:
        return set_floors(every)
    draw_peers(every, PAGE.parent / "images" / "peers.svg")
    parts = speed_tables(every) | other_tables(results["benchmarks"])
    parts["machine"] = machine(results)

    def fill(match):
        return f"<!-- {match[1]} -->\n{parts.get(match[1], 'Not measured.')}\n<!-- end -->"

    page = re.sub(r"<!-- (\w+) -->\n.*?<!-- end -->", fill, PAGE.read_text("utf-8"), flags=re.S)
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
