"""Train the metaphoricity network on the teacher's scores and labels, and export the analyzer.

The syntax network stays frozen, so corpus counts made with it remain valid.
"""

import json
import random
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import expit
from sklearn.metrics import f1_score
from torch.nn.functional import binary_cross_entropy_with_logits

from literalize.analyze.clauses import TAGS
from literalize.analyze.features import Featurizer
from literalize.analyze.tokens import LineTokens
from literalize.lexicon.loading import get_shipped_seeds_path
from literalize.lexicon.parser import read_lexicon
from literalize.model.morphology import Morphology
from literalize.model.network import NETWORK_FILE, VOCABULARY_FILE, index_vocabulary
from scripts.analyzer import silver
from scripts.analyzer.batches import build_pretrained_embeddings, group_by_length
from scripts.analyzer.examples import CASINGS, apply_casing, sample_style
from scripts.analyzer.network import MetaphoricityNetwork, SyntaxNetwork, export_onnx
from scripts.analyzer.train_syntax import load_syntax_network, load_vocabulary
from scripts.locations import ANALYZER, PROJECT
from scripts.teachers import metaphoricity as teacher
from scripts.teachers.encoder import Example

EPOCHS = 5
GOLD_REPEATS = 2
LITERAL_REPEATS = 3


class VerbBatch(NamedTuple):
    forms: torch.Tensor
    verbs: torch.Tensor
    states: torch.Tensor
    roles: torch.Tensor
    targets: torch.Tensor

    def compute_logits(self, network: MetaphoricityNetwork) -> torch.Tensor:
        return network(self.forms, self.verbs, self.states.float(), self.roles.float())


@torch.no_grad()
def make_verb_batches(
    syntax: SyntaxNetwork, labeled: Iterable[tuple[str, Mapping[int, float]]], is_gold: bool
) -> Iterator[VerbBatch]:
    """Gold labels identify the verbs. The teacher scores every word, so the tagger selects them."""
    featurizer, rng = Featurizer(index_vocabulary(load_vocabulary())), random.Random(0)
    items_with_length = []
    for text, targets in labeled:
        tokens = LineTokens(text)
        features = featurizer(apply_casing(tokens.words, sample_style(CASINGS, rng)))
        items_with_length.append(
            (len(features), (features, [targets.get(start, -1) for start, _ in tokens.spans]))
        )
    for group in group_by_length(items_with_length):
        batch = torch.from_numpy(np.stack([features for features, _ in group]))
        target_scores = torch.tensor([targets for _, targets in group], dtype=torch.float32)
        states = syntax.encode(batch)
        is_verb = syntax.tag(states).argmax(2) == TAGS.index("VERB")
        rows, verbs = ((target_scores >= 0) & (is_verb | is_gold)).nonzero(as_tuple=True)
        if len(verbs):
            roles = syntax.compute_role_logits(states, rows, verbs).softmax(2).half()
            forms = batch[rows, :, 0]
            yield VerbBatch(
                forms, verbs, states[rows, verbs].half(), roles, target_scores[rows, verbs]
            )


def read_teacher_scores() -> Iterator[tuple[str, dict[int, float]]]:
    sentences = silver.load_sentences()
    for shard in range(teacher.SHARD_COUNT):
        scores = json.loads(teacher.get_scores_path(shard).read_text())
        for text, logits in zip(sentences[shard * silver.SHARD_SIZE :], scores, strict=False):
            starts = (start for start, _ in LineTokens(text).spans)
            yield text, dict(zip(starts, expit(logits), strict=True))


def read_synthetic_sentences() -> Iterator[tuple[str, dict[int, float]]]:
    """Yield model-written uses of vivid verbs, which are rare in the corpus."""
    stem = Morphology.load(ANALYZER).get_stem
    for sense in read_lexicon([get_shipped_seeds_path()]).senses:
        for text in sense.examples:
            tokens = LineTokens(text)
            pairs = zip(tokens.forms, tokens.spans, strict=True)
            yield text, {start: 1 for form, (start, _) in pairs if stem(form) == sense.frame.verb}
    bracketed_lines = (
        (PROJECT / "labeled_data/sentences/literal-dev.txt").read_text("utf-8").splitlines()
    )
    for line in LITERAL_REPEATS * bracketed_lines:
        yield line.replace("[", "").replace("]", ""), {line.index("["): 0}


def make_labeled_batches(syntax: SyntaxNetwork, examples: Iterable[Example]) -> list[VerbBatch]:
    labeled = (
        (text, {start: label for (start, _), label in zip(spans, labels, strict=True)})
        for text, spans, labels in examples
    )
    return list(make_verb_batches(syntax, labeled, is_gold=True))


@torch.no_grad()
def report_f1(network: MetaphoricityNetwork, name: str, batches: list[VerbBatch]) -> None:
    scores = torch.cat([batch.compute_logits(network.eval()) for batch in batches]).sigmoid()
    gold = torch.cat([batch.targets for batch in batches])
    f1_scores = (
        f"{threshold}: {f1_score(gold, scores > threshold):.3f}" for threshold in (0.3, 0.4, 0.5)
    )
    print(f"F1 on {len(gold)} {name} verbs, by threshold:", *f1_scores, flush=True)


def train_network(
    network: MetaphoricityNetwork, batches: list[VerbBatch], validation: list[VerbBatch]
) -> None:
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    steps = EPOCHS * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.004, steps, pct_start=0.05)
    for epoch in range(EPOCHS):
        network.train()
        for batch in random.Random(epoch).sample(batches, len(batches)):
            logits = batch.compute_logits(network)
            loss = binary_cross_entropy_with_logits(logits, batch.targets, reduction="sum")
            (loss / 100).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        report_f1(network, "model-labeled validation", validation)


def save_analyzer(
    syntax: SyntaxNetwork, metaphoricity: MetaphoricityNetwork, directory: Path
) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    (directory / VOCABULARY_FILE).write_text("\n".join(load_vocabulary()), encoding="utf-8")
    export_onnx(syntax, metaphoricity, directory / NETWORK_FILE)


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    syntax = load_syntax_network()
    network = MetaphoricityNetwork(len(load_vocabulary()) + 1)
    network.forms.weight.data = build_pretrained_embeddings(load_vocabulary())
    batches = [*make_verb_batches(syntax, read_teacher_scores(), is_gold=False)]
    batches += make_verb_batches(syntax, read_synthetic_sentences(), is_gold=True)
    batches += GOLD_REPEATS * make_labeled_batches(syntax, teacher.read_labeled_verbs("train"))
    validation = make_labeled_batches(syntax, teacher.read_labeled_verbs("validation"))
    train_network(network, batches, validation)
    save_analyzer(syntax, network, ANALYZER)


if __name__ == "__main__":
    main()
