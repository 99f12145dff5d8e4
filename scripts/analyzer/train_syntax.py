"""Train the part of the analyzer that tags words and finds arguments."""

import random
from collections.abc import Iterator
from itertools import chain

import torch
from torch.nn.functional import cross_entropy

from literalize.analyze.features import Featurizer
from literalize.model.network import UNKNOWN_FORM_ROW, VOCABULARY_FILE, index_vocabulary
from scripts.analyzer import silver
from scripts.analyzer.batches import (
    Batch,
    build_pretrained_embeddings,
    build_vocabulary,
    make_batches,
    parse_lexicon_examples,
    read_gold_parses,
    read_silver_parses,
)
from scripts.analyzer.examples import IGNORED
from scripts.analyzer.network import KEY_WIDTH, SyntaxNetwork
from scripts.locations import WORKSPACE

SYNTAX = WORKSPACE / "syntax"
CHECKPOINT = SYNTAX / "checkpoint.pt"
STEPS = 36_000
CHECKPOINT_STEPS = 2000
GOLD_AUGMENTATIONS = 5
SILVER_SHARDS_PER_FILE = 5
WORD_DROPOUT = 0.04


def load_vocabulary() -> list[str]:
    path = SYNTAX / VOCABULARY_FILE
    if not path.exists():
        SYNTAX.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(build_vocabulary()), encoding="utf-8")
    return path.read_text(encoding="utf-8").split("\n")


def load_silver_batches(featurizer: Featurizer) -> Iterator[Batch]:
    for first_shard in range(0, silver.SHARD_COUNT, SILVER_SHARDS_PER_FILE):
        path = SYNTAX / f"silver-{first_shard:02}.pt"
        if not path.exists():
            shards = map(
                read_silver_parses, range(first_shard, first_shard + SILVER_SHARDS_PER_FILE)
            )
            torch.save([*map(tuple, make_batches(chain(*shards), featurizer, first_shard))], path)
        yield from (Batch(*tensors) for tensors in torch.load(path))


def compute_loss(network: SyntaxNetwork, batch: Batch) -> torch.Tensor:
    features = batch.features.clone()
    features[..., 0][torch.rand(features.shape[:2]) < WORD_DROPOUT] = UNKNOWN_FORM_ROW
    tags, name_classes, forms, relations, heads = batch.labels.long().unbind(2)
    states = network.encode(features)
    rows, verbs = (forms != IGNORED).nonzero(as_tuple=True)
    head_logits = network.head_query(states) @ network.head_key(states).mT * KEY_WIDTH**-0.5
    terms = (
        (1.0, network.compute_role_logits(states, rows, verbs), batch.roles.long()),
        (1.0, network.tag(states), tags),
        (1.0, network.form(states[rows, verbs]), forms[rows, verbs]),
        (0.5, network.name_class(states), name_classes),
        (0.3, network.relation(states), relations),
        (0.3, head_logits, heads),
    )
    losses = (
        weight * cross_entropy(logits.flatten(0, -2), targets.flatten(), reduction="sum")
        for weight, logits, targets in terms
    )
    return torch.stack(list(losses)).sum() / 1000


def cycle_shuffled(batches: list[Batch], rng: random.Random) -> Iterator[Batch]:
    while True:
        yield from rng.sample(batches, len(batches))


def train_network(
    network: SyntaxNetwork, gold_batches: list[Batch], silver_batches: list[Batch]
) -> None:
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    first_step = 0
    # An imported checkpoint has no optimizer state, and is not resumed.
    if CHECKPOINT.exists() and "optimiser" in (checkpoint := torch.load(CHECKPOINT)):
        network.load_state_dict(checkpoint["network"])
        optimizer.load_state_dict(checkpoint["optimiser"])
        first_step = checkpoint["step"]
    rng = random.Random(first_step)
    gold_stream, silver_stream = (
        cycle_shuffled(gold_batches, rng),
        cycle_shuffled(silver_batches, rng),
    )
    for step in range(first_step + 1, STEPS + 1):
        optimizer.param_groups[0]["lr"] = 0.004 * min(step / 200, 1 - step / STEPS + 0.01)
        # Gold dominates the last steps, so that its annotation conventions override spaCy's.
        gold_probability = 0.1 if step < 0.88 * STEPS else 0.65
        batch = next(gold_stream if rng.random() < gold_probability else silver_stream)
        loss = compute_loss(network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % CHECKPOINT_STEPS == 0:
            state = {"network": network.state_dict(), "optimiser": optimizer.state_dict()}
            torch.save(state | {"step": step}, CHECKPOINT.with_suffix(".part"))
            CHECKPOINT.with_suffix(".part").rename(CHECKPOINT)
            print(f"step {step} of {STEPS}: loss {loss.item():.3f}", flush=True)


def load_syntax_network() -> SyntaxNetwork:
    network = SyntaxNetwork(len(load_vocabulary()) + 1)
    network.load_state_dict(torch.load(CHECKPOINT)["network"])
    return network.eval()


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    forms = load_vocabulary()
    featurizer = Featurizer(index_vocabulary(forms))
    network = SyntaxNetwork(len(forms) + 1)
    network.forms.weight.data = build_pretrained_embeddings(forms)
    gold_parses = read_gold_parses("train") + parse_lexicon_examples()
    gold_batches = make_batches(GOLD_AUGMENTATIONS * gold_parses, featurizer, seed=0)
    train_network(network, gold_batches, list(load_silver_batches(featurizer)))


if __name__ == "__main__":
    main()
