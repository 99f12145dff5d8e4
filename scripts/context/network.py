"""The context network: convolved word embeddings, pooled by attention from the candidate."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu

from literalize.model.context import MAX_OFFSET
from scripts.analyzer.network import EMBEDDING_WIDTH, HalfEmbedding

HIDDEN_WIDTH = 96
KEY_WIDTH = 24
HEAD_COUNT = 3
PADDING_OFFSET = 2 * MAX_OFFSET + 1
DROPOUT = 0.2


class StudentNetwork(nn.Module):
    def __init__(self, word_count: int, key_count: int) -> None:
        super().__init__()
        self.words = HalfEmbedding(word_count + 1, EMBEDDING_WIDTH)
        self.offsets = nn.Embedding(PADDING_OFFSET + 1, EMBEDDING_WIDTH)
        self.keys = HalfEmbedding(key_count + 1, KEY_WIDTH + 2)
        nn.init.normal_(self.offsets.weight, std=0.2)
        nn.init.normal_(self.keys.weight, std=0.02)
        self.convolution = nn.Linear(3 * EMBEDDING_WIDTH, HIDDEN_WIDTH)
        self.candidate = nn.Linear(HIDDEN_WIDTH + KEY_WIDTH, HIDDEN_WIDTH)
        self.attention = nn.Linear(HIDDEN_WIDTH, HEAD_COUNT)
        self.hidden = nn.Linear((HEAD_COUNT + 1) * HIDDEN_WIDTH, HIDDEN_WIDTH)
        self.output = nn.Linear(HIDDEN_WIDTH, 2)

    def forward(self, tokens: Tensor, keys: Tensor) -> Tensor:
        """Return the two logits of `ContextLogits` for each candidate."""
        offsets = tokens[:, 1]
        is_token, is_inside = (offsets != PADDING_OFFSET)[..., None], offsets == MAX_OFFSET
        vectors = (self.words(tokens[:, 0]) + self.offsets(offsets)) * is_token
        vectors = dropout(vectors, DROPOUT, self.training)
        padding = torch.zeros_like(vectors[:, :1])
        previous = torch.cat([padding, vectors[:, :-1]], 1)
        following = torch.cat([vectors[:, 1:], padding], 1)
        states = gelu(self.convolution(torch.cat([previous, vectors, following], 2)))
        key_vector = self.keys(keys).sum(1)
        span_state = (states * is_inside[..., None]).sum(1) / is_inside.sum(1, keepdim=True)
        candidate = self.candidate(torch.cat([span_state, key_vector[:, 2:]], 1))
        states = gelu(states + states * candidate[:, None])
        weights = self.attention(states).masked_fill(~is_token, -1e4).softmax(1)
        pooled = torch.cat([(weights.transpose(1, 2) @ states).flatten(1), candidate], 1)
        hidden = gelu(self.hidden(dropout(pooled, DROPOUT, self.training)))
        return self.output(hidden) + key_vector[:, :2]


def export_onnx(network: StudentNetwork, path: Path) -> None:
    network.words.half()
    network.keys.half()
    inputs = {
        "tokens": torch.tensor([[[0] * 5, [MAX_OFFSET] * 5]]),
        "keys": torch.tensor([[0] * 3]),
    }
    torch.onnx.export(
        network.eval(),
        tuple(inputs.values()),
        path,
        dynamo=False,
        opset_version=17,
        input_names=list(inputs),
        output_names=["logits"],
        dynamic_axes={"tokens": {2: "token"}},
    )
