"""Count the figurative and literal uses in MAGPIE that get an edit. No sentence is printed."""

import argparse

from literalize import Literalizer
from literalize.evaluation.judging import compute_wilson_interval
from scripts.context.magpie import read_uses
from scripts.results.judged import format_proportion


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["dev", "test"])
    uses = read_uses(parser.parse_args().split)
    is_edited = [
        any(edit.start < use.span[1] and use.span[0] < edit.end for edit in rewrite.edits)
        for use, rewrite in zip(uses, Literalizer().stream(use.text for use in uses), strict=True)
    ]
    for name, only_verbs in ("verb-headed", True), ("all", False):
        for label, is_figurative in ("figurative", True), ("literal", False):
            own = [
                result
                for use, result in zip(uses, is_edited, strict=True)
                if use.is_figurative == is_figurative and use.is_verb_headed >= only_verbs
            ]
            rate = compute_wilson_interval(sum(own), len(own)).scale(100)
            print(f"{name}, {len(own)} {label} uses: {format_proportion(rate, 1)}% edited")


if __name__ == "__main__":
    main()
