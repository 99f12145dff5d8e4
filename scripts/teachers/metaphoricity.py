"""Fine-tune a teacher on the model-labeled verbs, and score the words of the silver sentences."""

import csv
import json
import zlib
from pathlib import Path
from typing import Literal

import torch
from sklearn.metrics import f1_score

from literalize.analyze.tokens import LineTokens
from scripts.analyzer.silver import SHARD_SIZE, load_sentences
from scripts.locations import DATA, PROJECT, WORKSPACE
from scripts.scorer.judgments import read_lines
from scripts.sources import check_permitted
from scripts.teachers.encoder import Example, Teacher

DIRECTORY = WORKSPACE / "metaphoricity-teacher"
EPOCH_COUNT = 2
SHARD_COUNT = 3
VALIDATION_MODULUS = 10


def read_labeled_verbs(split: Literal["train", "validation"]) -> list[Example]:
    examples = []
    with (PROJECT / "labeled_data" / "metaphoricity.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            check_permitted([row["file"]])
            text = read_lines(row["file"])[int(row["line"])]
            if (zlib.crc32(text.encode()) % VALIDATION_MODULUS == 0) == (split == "validation"):
                verbs = [[*map(int, verb.split(":"))] for verb in row["verbs"].split()]
                examples.append(Example(text, [(s, e) for s, e, _ in verbs], [v[2] for v in verbs]))
    return examples


def get_scores_path(shard: int) -> Path:
    """The file has a list for each silver sentence, with a logit for each token."""
    return DIRECTORY / f"{shard:02}.json"


def report_f1(teacher: Teacher, name: str, examples: list[Example]) -> None:
    expected = [label for example in examples for label in example.labels]
    predicted = [logit > 0 for logits in teacher.predict(examples) for logit in logits]
    print(f"F1 on {len(expected)} {name} verbs: {f1_score(expected, predicted):.3f}", flush=True)


def read_vua_validation() -> list[Example]:
    """VUA has non-commercial terms, so it is only reported on."""
    with (DATA / "vua" / "verbs_val.jsonl").open(encoding="utf-8") as file:
        rows = map(json.loads, file)
        return [Example(r["sentence"], [(r["start"], r["end"])], [r["label"]]) for r in rows]


def main() -> None:
    torch.set_num_threads(1)
    DIRECTORY.mkdir(parents=True, exist_ok=True)
    teacher = Teacher.load_or_train(
        DIRECTORY / "weights", lambda: read_labeled_verbs("train"), EPOCH_COUNT
    )
    report_f1(teacher, "model-labeled validation", read_labeled_verbs("validation"))
    report_f1(teacher, "VUA validation", read_vua_validation())
    sentences = load_sentences()
    for shard in range(SHARD_COUNT):
        if not (path := get_scores_path(shard)).exists():
            texts = sentences[shard * SHARD_SIZE : (shard + 1) * SHARD_SIZE]
            examples = [Example(text, LineTokens(text).spans) for text in texts]
            path.write_text(json.dumps(teacher.predict(examples)))
            print(f"scored shard {shard + 1} of {SHARD_COUNT}", flush=True)


if __name__ == "__main__":
    main()
