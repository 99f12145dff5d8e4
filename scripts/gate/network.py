"""The gate network, and its export to ONNX."""

from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from literalize.detect.form_ids import SpecialId
from literalize.detect.gate_inputs import RADIUS, WORD_WINDOW
from literalize.model.gate import GateInputs
from scripts.gate.tables import EMBEDDED_FORM_COUNT, CompiledGate, CueRole

WORD_WIDTH = 24
CUE_WIDTH = 8
VERB_WIDTH = 32
HIDDEN_WIDTH = 256
OUTPUT_COUNT = 3
"""The logits of an edit, and for auxiliary losses those of a detection and of a verb."""
WORD_ROW_COUNT = len(SpecialId) + EMBEDDED_FORM_COUNT


class Classifier(nn.Module):
    """A perceptron over the embeddings. The verb's embedding also scales its first layer."""

    def __init__(self) -> None:
        super().__init__()
        word_count = WORD_WINDOW.stop - WORD_WINDOW.start
        input_width = VERB_WIDTH + word_count * WORD_WIDTH + (2 * RADIUS + 1) * CUE_WIDTH
        self.hidden = nn.Linear(input_width, HIDDEN_WIDTH)
        self.scale = nn.Linear(VERB_WIDTH, HIDDEN_WIDTH)
        self.output = nn.Sequential(
            nn.ReLU(), nn.Linear(HIDDEN_WIDTH, 32), nn.ReLU(), nn.Linear(32, OUTPUT_COUNT)
        )

    def forward(
        self, tables: tuple[Tensor, ...], verbs: Tensor, words: Tensor, cues: Tensor
    ) -> Tensor:
        verb_table, word_table, cue_table = tables
        rows = torch.where(words < WORD_ROW_COUNT, words, int(SpecialId.UNKNOWN))
        verb = embedding(verbs, verb_table)
        context = embedding(rows, word_table).flatten(1), embedding(cues, cue_table).flatten(1)
        logits: Tensor = self.output(
            self.hidden(torch.cat([verb, *context], 1)) * (1 + self.scale(verb))
        )
        return logits


class GateNetwork(nn.Module):
    """Verb and cue embeddings have shared terms, which generalize to senses with little data."""

    def __init__(self, compiled: CompiledGate, word_table: Tensor) -> None:
        super().__init__()
        self.classifier = Classifier()
        self.word_table = nn.Parameter(word_table)
        self.verb_table = nn.Parameter(0.02 * torch.randn(len(compiled.verbs), VERB_WIDTH))
        self.verb_features = torch.tensor(compiled.verb_features).float()
        self.shared_verb_term = nn.Linear(self.verb_features.shape[1], VERB_WIDTH)
        roles = [{role for role, _ in cue} for cue in compiled.cues]
        self.cue_roles = torch.tensor([[float(r in each) for r in CueRole] for each in roles])
        self.shared_cue_term = nn.Linear(len(CueRole), CUE_WIDTH, bias=False)
        items = [
            index * len(CueRole) + role for cue in compiled.cues for role, index in sorted(cue)
        ]
        self.cue_items = torch.tensor(items)
        self.cue_starts = torch.tensor([0, *accumulate(map(len, compiled.cues[:-1]))])
        self.cue_term = nn.EmbeddingBag(max(items) + 1, CUE_WIDTH)
        nn.init.normal_(self.cue_term.weight, std=0.01)

    def build_tables(self) -> tuple[Tensor, ...]:
        return (
            self.verb_table + self.shared_verb_term(self.verb_features),
            self.word_table,
            self.cue_term(self.cue_items, self.cue_starts) + self.shared_cue_term(self.cue_roles),
        )

    def forward(self, *inputs: Tensor) -> Tensor:
        logits: Tensor = self.classifier(self.build_tables(), *inputs)
        return logits


class _InferenceNetwork(nn.Module):
    def __init__(self, network: GateNetwork) -> None:
        super().__init__()
        self.classifier = network.classifier
        self.tables = nn.ParameterList(each.detach().half() for each in network.build_tables())

    def forward(self, *inputs: Tensor) -> Tensor:
        logits: Tensor = self.classifier(tuple(each.float() for each in self.tables), *inputs)
        return logits[:, 0]


def export_onnx(network: GateNetwork, example: GateInputs, path: Path) -> None:
    torch.onnx.export(
        _InferenceNetwork(network).eval(),
        tuple(map(torch.from_numpy, example)),
        path,
        dynamo=False,
        opset_version=17,
        # ONNX Runtime widens the float16 tables when it loads them.
        do_constant_folding=False,
        input_names=list(GateInputs._fields),
        output_names=["logits"],
        dynamic_axes={name: {0: "verb"} for name in GateInputs._fields},
    )
