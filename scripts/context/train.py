"""Train the context network, and write it to `models/context`. `calibrate` must follow."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import batched

import msgspec
import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from literalize.model.context import METADATA_FILE, NETWORK_FILE, ContextEncoder, ContextMetadata
from literalize.model.loader import Model
from scripts.analyzer.batches import build_pretrained_embeddings
from scripts.context import examples
from scripts.context.examples import StudentExample
from scripts.context.network import PADDING_OFFSET, StudentNetwork, export_onnx
from scripts.locations import CONTEXT_MODEL
from scripts.scorer.judgments import list_training_rounds, read_training_judgments
from scripts.teachers.edits import list_idiom_rounds

WORD_COUNT = 20_000
MIN_VERB_KEY_COUNT = 3
BATCH_SIZE = 128
EPOCH_COUNT = 5
MAX_LEARNING_RATE = 0.004
WORD_LEARNING_RATE_RATIO = 0.3
"""The pretrained embeddings generalize to unseen words only if they change slowly."""
KEY_DROPOUT = 0.15

type Batch = tuple[Tensor, Tensor, Tensor]
"""Tokens, keys and labels."""


def read_verb_examples(is_last_round: bool) -> list[StudentExample]:
    *earlier, last = list_training_rounds()
    judgments = read_training_judgments([last] if is_last_round else earlier)
    morphology = Model().morphology
    return [examples.build_verb_example(judgment, morphology) for judgment in judgments]


def read_training_examples() -> list[StudentExample]:
    judgments = list(read_training_judgments(list_idiom_rounds()[:-1]))
    judged = dict(examples.iter_judged_idioms(judgments))
    return [
        *examples.iter_teacher_examples(),
        *examples.iter_contrast_examples(),
        *examples.iter_magpie_examples("train"),
        *judged.values(),
        *examples.iter_revised_idioms(each for each in judgments if each not in judged),
        *read_verb_examples(is_last_round=False),
    ]


def build_metadata(training: Sequence[StudentExample]) -> ContextMetadata:
    words = Counter(form for example in training for form in example.forms)
    keys = Counter(key for example in training for key in example.keys if key)
    return ContextMetadata(
        [word for word, _ in words.most_common(WORD_COUNT)],
        sorted(key for key, n in keys.items() if n >= MIN_VERB_KEY_COUNT or "=" not in key),
    )


def build_batches(items: Sequence[StudentExample], encoder: ContextEncoder) -> list[Batch]:
    shuffled = random.Random(0).sample(items, len(items))
    encoded = [(encoder.encode_tokens(each.forms, each.span), each) for each in shuffled]
    encoded.sort(key=lambda pair: pair[0].shape[1])
    batches = []
    for pairs in batched(encoded, BATCH_SIZE, strict=False):
        tokens = np.zeros((len(pairs), 2, pairs[-1][0].shape[1]), np.int64)
        tokens[:, 1] = PADDING_OFFSET
        for row, (own_tokens, _) in zip(tokens, pairs, strict=True):
            row[:, : own_tokens.shape[1]] = own_tokens
        keys = torch.tensor([encoder.encode_keys(each.keys) for _, each in pairs])
        labels = torch.tensor([[float(each.figurative), float(each.harmless)] for _, each in pairs])
        batches.append((torch.from_numpy(tokens), keys, labels))
    return batches


@torch.no_grad()
def compute_auc(network: StudentNetwork, batches: Sequence[Batch], output: int) -> float:
    logits = torch.cat([network.eval()(tokens, keys)[:, output] for tokens, keys, _ in batches])
    return float(roc_auc_score(torch.cat([labels[:, output] for *_, labels in batches]), logits))


def train_network(network: StudentNetwork, batches: Sequence[Batch]) -> None:
    others = [each for each in network.parameters() if each is not network.words.weight]
    groups = [{"params": [network.words.weight]}, {"params": others}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    rates = [MAX_LEARNING_RATE * WORD_LEARNING_RATE_RATIO, MAX_LEARNING_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rates, EPOCH_COUNT * len(batches), pct_start=0.1
    )
    for epoch in range(EPOCH_COUNT):
        for tokens, keys, labels in random.Random(epoch).sample(batches, len(batches)):
            logits = network.train()(tokens, keys * (torch.rand(keys.shape) > KEY_DROPOUT))
            is_labeled = ~labels.isnan()
            binary_cross_entropy_with_logits(logits[is_labeled], labels[is_labeled]).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        print(f"epoch {epoch + 1} of {EPOCH_COUNT}", flush=True)


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    training = read_training_examples()
    print(f"{len(training)} examples", flush=True)
    metadata = build_metadata(training)
    encoder = ContextEncoder(metadata)
    network = StudentNetwork(len(metadata.words), len(metadata.keys))
    network.words.weight.data = build_pretrained_embeddings(metadata.words)
    train_network(network, build_batches(training, encoder))
    uses = list(examples.iter_magpie_examples("dev"))
    for name, items, output in (
        ("MAGPIE development uses", uses, 0),
        ("of them that match a pattern", [each for each in uses if each.keys[0]], 0),
        ("verb edits of the last round", read_verb_examples(is_last_round=True), 1),
    ):
        auc = compute_auc(network, build_batches(items, encoder), output)
        print(f"AUC on {len(items)} {name}: {auc:.3f}")
    export_onnx(network, CONTEXT_MODEL / NETWORK_FILE)
    (CONTEXT_MODEL / METADATA_FILE).write_bytes(msgspec.json.encode(metadata))


if __name__ == "__main__":
    main()
