"""Fine-tune a teacher to tell an idiom's figurative uses from its literal ones."""

import random
from collections import Counter

import torch
from sklearn.metrics import roc_auc_score

from scripts.context import magpie
from scripts.context.matches import DIRECTORY, iter_contrast_pairs
from scripts.teachers.encoder import Example, Teacher

MAX_USES_PER_LABEL = {True: 7, False: 25}
"""For each MAGPIE idiom, by whether the use is figurative."""
CONTEXT_CHARACTERS = 110


def crop_example(text: str, span: tuple[int, int], *labels: float) -> Example:
    start = text.rfind(" ", 0, max(span[0] - CONTEXT_CHARACTERS, 0)) + 1
    end = text.find(" ", span[1] + CONTEXT_CHARACTERS)
    cropped = text[start : end if end > 0 else None]
    return Example(cropped, [(span[0] - start, span[1] - start)], labels)


def read_examples() -> list[Example]:
    uses, counts = magpie.read_uses("train"), Counter[tuple[str, bool]]()
    examples = [crop_example(each.text, each.span, label) for each, label in iter_contrast_pairs()]
    for use in random.Random(0).sample(uses, len(uses)):
        counts[key := (use.idiom, use.is_figurative)] += 1
        if counts[key] <= MAX_USES_PER_LABEL[use.is_figurative]:
            examples.append(crop_example(use.text, use.span, use.is_figurative))
    return examples


def load_teacher() -> Teacher:
    DIRECTORY.mkdir(parents=True, exist_ok=True)
    return Teacher.load_or_train(DIRECTORY / "figurative-teacher", read_examples, epoch_count=1)


def main() -> None:
    torch.set_num_threads(1)
    uses = magpie.read_uses("dev")
    logits = load_teacher().predict([crop_example(use.text, use.span) for use in uses])
    auc = roc_auc_score([use.is_figurative for use in uses], [logit for (logit,) in logits])
    print(f"AUC on {len(uses)} MAGPIE development uses: {auc:.3f}")


if __name__ == "__main__":
    main()
