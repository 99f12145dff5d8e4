"""Rebuild the shipped model from the shared data. Run it again to resume."""

import argparse
import subprocess
import sys

from scripts.locations import WORKSPACE

SYNTAX_TRAINING_STEPS = (
    "compile_morphology",
    "compile_wordnet",
    "analyzer.silver",
    "analyzer.train_syntax",
)
SYNTAX_IMPORT_STEPS = ("analyzer.import_syntax",)
COMMON_STEPS = (
    "teachers.metaphoricity",
    "analyzer.train_metaphoricity",
    "assemble_model",
    "compile_knowledge",
    "scorer.fit_substitutes",
    "technical_corpus",
    "scorer.fit_genres",
    # The scorer's candidates depend on the SPS threshold, and detection depends on the scorer.
    "scorer.fit_thresholds sps",
    "scorer.fit",
    "teachers.figurative",
    "teachers.edits",
    "context.train",
    "context.calibrate",
    "scorer.fit_thresholds detection",
    "gate.labels",
    "gate.train",
    "gate.calibrate",
)
"""Each step is a module of `scripts`, with its arguments."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep-syntax",
        action="store_true",
        help="reuse the shipped syntax network, morphology and WordNet tables",
    )
    keep_syntax = parser.parse_args().keep_syntax
    steps = (SYNTAX_IMPORT_STEPS if keep_syntax else SYNTAX_TRAINING_STEPS) + COMMON_STEPS
    marker_directory = WORKSPACE / "finished-steps"
    marker_directory.mkdir(parents=True, exist_ok=True)
    markers = [marker_directory / step.replace(" ", "-") for step in steps]
    for index, step in enumerate(steps):
        if markers[index].exists():
            continue
        # Later steps depend on this one's output, so their results are now stale.
        for marker in markers[index + 1 :]:
            marker.unlink(missing_ok=True)
        print(f"step {index + 1} of {len(steps)}: {step}", flush=True)
        subprocess.run([sys.executable, "-m", *f"scripts.{step}".split()], check=True)
        markers[index].touch()


if __name__ == "__main__":
    main()
