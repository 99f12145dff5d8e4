"""A pretrained encoder, fine-tuned to give a logit for each marked span of a text."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModelForTokenClassification, AutoTokenizer

ENCODER = "distilbert/distilroberta-base"
FROZEN_LAYER_COUNT = 2
MAX_SUBWORDS = 128
TRAINING_BATCH_SIZE = 32
INFERENCE_BATCH_SIZE = 64
MAX_LEARNING_RATE = 1.2e-4


class Example(NamedTuple):
    text: str
    spans: Sequence[tuple[int, int]]
    labels: Sequence[float] = ()
    """One for each span; empty for inference."""


def _batch_by_length(examples: Sequence[Example], size: int) -> list[list[int]]:
    order = sorted(range(len(examples)), key=lambda index: len(examples[index].text))
    return [order[start : start + size] for start in range(0, len(order), size)]


class Teacher:
    def __init__(self, source: str | Path) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self._network = AutoModelForTokenClassification.from_pretrained(source, num_labels=1)

    @classmethod
    def load_or_train(
        cls, directory: Path, read_examples: Callable[[], Sequence[Example]], epoch_count: int
    ) -> Self:
        if not directory.exists():
            torch.manual_seed(0)
            teacher = cls(ENCODER)
            teacher._fine_tune(read_examples(), epoch_count)
            teacher._network.save_pretrained(directory.with_suffix(".part"))
            directory.with_suffix(".part").rename(directory)
        teacher = cls(directory)
        teacher._network.to(torch.bfloat16).eval()
        return teacher

    def _compute_logits(self, batch: Sequence[Example]) -> torch.Tensor:
        """Return the mean subword logit of every span in `batch`, in order."""
        inputs = self._tokenizer(
            [example.text for example in batch],
            padding=True,
            # Few distinct shapes let oneDNN reuse its kernels.
            pad_to_multiple_of=4,
            truncation=True,
            max_length=MAX_SUBWORDS,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        rows = torch.tensor([row for row, example in enumerate(batch) for _ in example.spans])
        spans = torch.tensor([span for example in batch for span in example.spans])
        offsets = inputs.pop("offset_mapping")[rows]
        is_inside = (offsets[..., 0] < spans[:, 1:]) & (offsets[..., 1] > spans[:, :1])
        with torch.autocast("cpu", dtype=torch.bfloat16):
            logits = self._network(**inputs).logits[..., 0].float()
        return (logits[rows] * is_inside).sum(1) / is_inside.sum(1).clamp(min=1)

    def _fine_tune(self, examples: Sequence[Example], epoch_count: int) -> None:
        encoder = self._network.base_model
        encoder.embeddings.requires_grad_(False)
        encoder.encoder.layer[:FROZEN_LAYER_COUNT].requires_grad_(False)
        batches = _batch_by_length(examples, TRAINING_BATCH_SIZE)
        parameters = [each for each in self._network.parameters() if each.requires_grad]
        optimizer = torch.optim.AdamW(parameters, fused=True)
        step_count = epoch_count * len(batches)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, MAX_LEARNING_RATE, step_count, pct_start=0.1, anneal_strategy="linear"
        )
        # Evaluation mode skips dropout, which on a CPU takes a third of the time.
        self._network.eval()
        for epoch in range(epoch_count):
            random.Random(epoch).shuffle(batches)
            for indices in batches:
                batch = [examples[index] for index in indices]
                labels = torch.tensor([float(label) for each in batch for label in each.labels])
                binary_cross_entropy_with_logits(self._compute_logits(batch), labels).backward()
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
                if schedule.last_epoch % 50 == 0:
                    print(f"step {schedule.last_epoch} of {step_count}", flush=True)

    @torch.inference_mode()
    def predict(self, examples: Sequence[Example]) -> list[list[float]]:
        """Return the logits of each example's spans."""
        predictions: list[list[float]] = [[] for _ in examples]
        for indices in _batch_by_length(examples, INFERENCE_BATCH_SIZE):
            batch = [examples[index] for index in indices]
            logits = self._compute_logits(batch).split([len(each.spans) for each in batch])
            for index, own_logits in zip(indices, logits, strict=True):
                predictions[index] = [round(logit, 2) for logit in own_logits.tolist()]
        return predictions
