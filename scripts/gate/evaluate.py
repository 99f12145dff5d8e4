"""Count the judged edits of the test text that the gate removes."""

from literalize import Literalizer
from literalize.evaluation.judging import CLASSES
from scripts.results.judged import iter_edits
from scripts.results.texts import list_test_lines
from scripts.scorer.judgments import JUDGMENTS, read_judgments

GOOD_CLASS = CLASSES[0]


def main() -> None:
    labels = {each.key: each.label for each in read_judgments(JUDGMENTS.glob("test-*.tsv"))}
    gated, ungated = Literalizer(), Literalizer()
    ungated.pipeline.analyzer.gate = None
    print("| Text | Edits without the gate | Removed | Added | Good | Good removed |")
    for genre, lines in list_test_lines().items():
        before, after = (
            {edit.judgment.key for edit in iter_edits(each, lines)} for each in (ungated, gated)
        )
        good = {key for key in before if labels[key] == GOOD_CLASS}
        counts = map(len, (before, before - after, after - before, good, good - after))
        print("|", " | ".join([genre, *map(str, counts)]), "|", flush=True)


if __name__ == "__main__":
    main()
