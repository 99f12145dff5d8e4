"""Train the gate on the pipeline's scores. It has no cutoffs until it is calibrated."""

from collections.abc import Sequence

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from sklearn.decomposition import PCA
from torch.nn.functional import binary_cross_entropy_with_logits

from literalize.analyze.features import Featurizer
from literalize.detect.form_ids import SpecialId
from literalize.lexicon.loading import read_shipped_lexicon
from literalize.model import gate
from literalize.model.gate import GateMetadata
from literalize.model.loader import Model
from literalize.model.network import NETWORK_FILE
from scripts.gate import labels
from scripts.gate.examples import NOT_A_VERB, Examples, load_examples
from scripts.gate.network import WORD_WIDTH, GateNetwork, export_onnx
from scripts.gate.tables import EMBEDDED_FORM_COUNT, compile_gate
from scripts.locations import GATE_MODEL

EPOCH_COUNT = 6
BATCH_SIZE = 4096
MAX_LEARNING_RATE = 0.008
WEIGHT_DECAY = 0.6
"""Strong, because an overconfident gate misses the edits of unfamiliar text."""
UNDETECTED_SAMPLE_RATE = 0.4
WORD_DROPOUT = 0.12
FUNCTION_WORD_COUNT = 300


def build_word_table(model: Model, forms: Sequence[str]) -> torch.Tensor:
    """Return the analyzer's embeddings, reduced by PCA, to initialize the gate's."""
    graph = onnx.load(model.directory / NETWORK_FILE).graph
    weights = {each.name: to_array(each).astype(np.float32) for each in graph.initializer}
    # A word for each `SpecialId`.
    words = [".", "Zorbin", "7", "J", *forms[:EMBEDDED_FORM_COUNT]]
    features = Featurizer(model.network.form_rows)(words)
    table = weights["syntax.forms.weight"][features[:, 0]]
    table += weights["syntax.pieces.weight"][features[:, 1:]].sum(axis=1)
    return torch.from_numpy(0.3 * PCA(WORD_WIDTH, whiten=True, random_state=0).fit_transform(table))


def compute_loss(network: GateNetwork, batch: Examples, threshold: float) -> torch.Tensor:
    verbs, words, cues = map(torch.from_numpy, batch.inputs)
    is_dropped = (torch.rand(words.shape) < WORD_DROPOUT) & (words > FUNCTION_WORD_COUNT)
    logits = network(verbs, words.masked_fill(is_dropped, SpecialId.UNKNOWN), cues)
    # A near miss gets a soft target, since a similar sentence may reach the threshold.
    scores = [NOT_A_VERB, labels.NO_DETECTION, 0, threshold - 0.22, threshold - 0.04, threshold]
    is_edit = np.interp(batch.scores, scores, [0, 0.003, 0.013, 0.063, 0.4, 1])
    targets = np.stack([is_edit, batch.scores >= 0, batch.scores > NOT_A_VERB], axis=1)
    return binary_cross_entropy_with_logits(
        logits,
        torch.from_numpy(targets).float(),
        weight=torch.tensor([1, 0.5, 0.2]),
        pos_weight=torch.tensor([4.0, 1, 1]),
    )


def train_network(network: GateNetwork, examples: Examples, threshold: float) -> None:
    rng = np.random.default_rng(0)
    detected, undetected = np.flatnonzero(examples.scores >= 0), np.flatnonzero(examples.scores < 0)
    sample_size = int(len(undetected) * UNDETECTED_SAMPLE_RATE)
    batch_count = (len(detected) + sample_size) // BATCH_SIZE
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, MAX_LEARNING_RATE, EPOCH_COUNT * batch_count, pct_start=0.1
    )
    for epoch in range(EPOCH_COUNT):
        rows = np.concatenate([detected, rng.choice(undetected, sample_size, replace=False)])
        for batch_rows in np.array_split(rng.permutation(rows), batch_count):
            compute_loss(network, examples.select(batch_rows), threshold).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        print(f"epoch {epoch + 1} of {EPOCH_COUNT}", flush=True)


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    model = Model()
    lexicon, threshold = read_shipped_lexicon(model.morphology), model.scorer.threshold
    compiled = compile_gate(model, lexicon)
    examples = load_examples(compiled.forms, compiled.tables, labels.list_training_names())
    print(f"{len(examples.scores):,} verbs, {np.sum(examples.scores >= threshold):,} accepted")
    network = GateNetwork(compiled, build_word_table(model, compiled.forms))
    train_network(network, examples, threshold)

    GATE_MODEL.mkdir(exist_ok=True)
    export_onnx(network, examples.select(np.arange(2)).inputs, GATE_MODEL / gate.NETWORK_FILE)
    compiled.tables.save(GATE_MODEL)
    GateMetadata(compiled.forms, dict(lexicon.verb_checksums), cutoffs=[]).save(GATE_MODEL)


if __name__ == "__main__":
    main()
