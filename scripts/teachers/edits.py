"""Fine-tune a teacher to tell harmless edits from harmful ones."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from sklearn.metrics import roc_auc_score

from literalize.segments import Replacement
from scripts.context.matches import DIRECTORY
from scripts.scorer.judgments import (
    JUDGMENTS,
    Judgment,
    list_training_rounds,
    read_training_judgments,
)
from scripts.teachers.encoder import Example, Teacher
from scripts.teachers.figurative import crop_example

MAX_VERB_EDITS_PER_LABEL = 4500


def list_idiom_rounds() -> list[Path]:
    """Return the files of judged idiom edits. The last is the calibration round."""
    return sorted(JUDGMENTS.glob("idioms-*.tsv"), key=lambda path: int(path.stem.split("-")[1]))


def build_example(text: str, spans: Sequence[Replacement], *labels: float) -> Example:
    """Write the edit into the text as `[old => new]`."""
    start, end = spans[0].start, spans[-1].end
    edited = text[start:end]
    for span in reversed(spans):
        edited = edited[: span.start - start] + span.text + edited[span.end - start :]
    marked = f"[{text[start:end]} => {edited}]"
    return crop_example(text[:start] + marked + text[end:], (start, start + len(marked)), *labels)


def is_harmless(judgment: Judgment) -> bool:
    return judgment.label != "harmful"


def read_examples() -> list[Example]:
    rng, judgments = random.Random(0), list(read_training_judgments(list_training_rounds()[:-1]))
    selected = list(read_training_judgments(list_idiom_rounds()[:1]))
    for label in True, False:
        own = [each for each in judgments if is_harmless(each) == label]
        selected += rng.sample(own, min(len(own), MAX_VERB_EDITS_PER_LABEL))
    return [build_example(each.text, each.spans, is_harmless(each)) for each in selected]


def load_teacher() -> Teacher:
    return Teacher.load_or_train(DIRECTORY / "edit-teacher", read_examples, epoch_count=1)


def main() -> None:
    torch.set_num_threads(1)
    judgments = list(read_training_judgments(list_training_rounds()[-1:]))
    logits = load_teacher().predict([build_example(each.text, each.spans) for each in judgments])
    auc = roc_auc_score(list(map(is_harmless, judgments)), [logit for (logit,) in logits])
    print(f"AUC for harm on the {len(judgments)} verb edits of the last round: {auc:.3f}")


if __name__ == "__main__":
    main()
