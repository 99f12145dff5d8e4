"""Time each command relative to the plain filter, at three input sizes."""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.processes import LITERALIZE, Arguments, ResourceUsage, measure_command
from scripts.benchmarks.texts import HELD_OUT, read_shuffled_lines, write_lines


def build_commands(directory: Path, lines: list[bytes]) -> dict[str, Arguments]:
    """The engine and the classifier do no work, so only `literalize` is timed."""
    text, output, edits = (
        write_lines(directory / "text", lines),
        directory / "out",
        directory / "edits",
    )
    rows = (
        {"sentence": line.decode(), "start": line.decode().find(" ") + 1, "label": number % 2}
        | {"gold": ["say"]}
        for number, line in enumerate(lines)
    )
    labeled = write_lines(directory / "rows.jsonl", (json.dumps(row).encode() for row in rows))
    links = (
        " ".join(f"{index}-{index}" for index in range(len(line.decode().split())))
        for line in lines
    )
    identity_links = write_lines(directory / "unchanged", map(str.encode, links))
    translation: Arguments = [
        "--source",
        text,
        "--reference",
        text,
        "--engine-command",
        "cat",
        "--no-cache",
    ]
    classifier = ["--classifier-command", "sed s/.*/1/", "--no-cache"]
    return {
        "the filter": ["-i", text, "-o", output, "--alignment", edits],
        "--detect-only": ["-i", text, "--detect-only", "--alignment", directory / "found"],
        "--threshold 0.8": ["-i", text, "--threshold", "0.8"],
        "--threshold 0.5": ["-i", text, "--threshold", "0.5"],
        "--method paper": ["-i", text, "--method", "paper"],
        "--profile mt": ["-i", text, "--profile", "mt"],
        "--pharaoh": ["-i", text, "--pharaoh", directory / "links"],
        "--tokenize": ["-i", text, "--tokenize"],
        "restore": ["restore", "-i", output, "--alignment", edits],
        "project": ["project", identity_links, directory / "links"],
        "review": ["review", "-i", output, "--alignment", edits, "-o", directory / "page.html"],
        "translate": ["translate", "-i", text, "--engine-command", "cat"],
        "harvest": ["harvest", text],
        "eval sample": ["eval", "sample", text, "-o", directory / "sheet.csv"],
        "eval detection": ["eval", "detection", labeled],
        "eval paraphrase": ["eval", "paraphrase", labeled],
        "eval sentiment": ["eval", "sentiment", labeled, *classifier],
        "eval mt": ["eval", "mt", *translation],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=50_000, help="the larger size")
    options = parser.parse_args()
    lines = read_shuffled_lines(HELD_OUT)[: options.lines]
    sizes = 100, len(lines) // 10, len(lines)
    print(f"{'time, as a multiple':20}" + "".join(f"{size:>9,}" for size in sizes) + "  peak MB")
    with (
        TemporaryDirectory() as first,
        TemporaryDirectory() as second,
        TemporaryDirectory() as third,
    ):
        directories = map(Path, (first, second, third))
        runs = [
            build_commands(directory, lines[:size])
            for directory, size in zip(directories, sizes, strict=True)
        ]
        baseline: list[ResourceUsage] = []
        for name in runs[0]:
            costs = [measure_command([*LITERALIZE, *each[name]]) for each in runs]
            baseline = baseline or costs
            ratios = (
                cost.seconds / base.seconds for cost, base in zip(costs, baseline, strict=True)
            )
            cells = "".join(f"{ratio:8.1f}x" for ratio in ratios)
            print(f"{name:20}{cells}{costs[-1].megabytes:9.0f}", flush=True)


if __name__ == "__main__":
    main()
