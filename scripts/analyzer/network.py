"""The analyzer network, and its export to ONNX."""

from pathlib import Path

import torch
from torch import Tensor, nn

from literalize.analyze.clauses import INFLECTIONS, NAME_CLASSES, TAGS, Role
from literalize.analyze.features import HASH_BUCKET_COUNT
from literalize.analyze.tagger import FORMS, ROLES
from literalize.model.network import FEATURE_COUNT
from scripts.analyzer.examples import RELATIONS

EMBEDDING_WIDTH = 64
LSTM_WIDTH = 80
STATE_WIDTH = 2 * LSTM_WIDTH
KEY_WIDTH = 48
MAX_DISTANCE = 16
POOLED_ROLES = (Role.AGENT, Role.PATIENT, Role.OBLIQUE, Role.PREPOSITION, Role.PARTICLE)
FRAME_ROLES = (Role.PATIENT, Role.PARTICLE, Role.COMPLEMENT, Role.CLAUSE)


class HalfEmbedding(nn.Embedding):
    """An embedding that can be stored as float16, because embeddings dominate the file size."""

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input).float()


class SyntaxNetwork(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.forms = HalfEmbedding(vocabulary_size, EMBEDDING_WIDTH)
        self.pieces = HalfEmbedding(HASH_BUCKET_COUNT, EMBEDDING_WIDTH)
        nn.init.normal_(self.pieces.weight, std=0.1)
        self.lower = nn.LSTM(EMBEDDING_WIDTH, LSTM_WIDTH, bidirectional=True)
        self.upper = nn.LSTM(STATE_WIDTH, LSTM_WIDTH, bidirectional=True)
        self.norm = nn.LayerNorm(STATE_WIDTH)
        self.dropout = nn.Dropout(0.1)
        self.tag = nn.Linear(STATE_WIDTH, len(TAGS))
        self.name_class = nn.Linear(STATE_WIDTH, len(NAME_CLASSES))
        self.form = nn.Linear(STATE_WIDTH, len(FORMS))
        self.key = nn.Sequential(nn.Linear(STATE_WIDTH, KEY_WIDTH), nn.LeakyReLU(0.1))
        self.query = nn.Linear(STATE_WIDTH, len(ROLES) * KEY_WIDTH)
        self.distance = nn.Embedding(2 * MAX_DISTANCE + 1, len(ROLES))
        nn.init.zeros_(self.distance.weight)
        # These three heads serve auxiliary losses, and are not exported.
        self.relation = nn.Linear(STATE_WIDTH, len(RELATIONS))
        self.head_query = nn.Linear(STATE_WIDTH, KEY_WIDTH)
        self.head_key = nn.Linear(STATE_WIDTH, KEY_WIDTH)

    def encode(self, features: Tensor) -> Tensor:
        # ONNX Runtime's ReduceSum rounds differently by batch size, so nothing here may use it.
        embedded = sum(self.pieces(features[..., 1:]).unbind(2), self.forms(features[..., 0]))
        lower = self.lower(self.dropout(embedded).transpose(0, 1))[0]
        return self.norm(lower + self.upper(lower)[0]).transpose(0, 1)

    def compute_role_logits(self, states: Tensor, rows: Tensor, verbs: Tensor) -> Tensor:
        """Score every token of a verb's sentence in every role: (verb, token, role)."""
        queries = self.query(states[rows, verbs]).unflatten(1, (KEY_WIDTH, len(ROLES)))
        distances = torch.arange(states.shape[1])[None] - verbs[:, None]
        distance_indices = distances.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        return self.key(states)[rows] @ queries * KEY_WIDTH**-0.5 + self.distance(distance_indices)


class MetaphoricityNetwork(nn.Module):
    """Scores a verb from its encoder state and the embeddings of its neighbors and arguments."""

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.forms = HalfEmbedding(vocabulary_size, EMBEDDING_WIDTH)
        self.verb = nn.Linear(STATE_WIDTH + EMBEDDING_WIDTH, 128)
        self.context = nn.Linear((len(POOLED_ROLES) + 4) * EMBEDDING_WIDTH, 128)
        self.decide = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(384, 96), nn.ReLU(), nn.Linear(96, 1)
        )
        self.dropout = nn.Dropout(0.15)

    def forward(self, forms: Tensor, verbs: Tensor, states: Tensor, roles: Tensor) -> Tensor:
        """Each argument has a row for each verb: `forms` holds the verb's whole sentence."""
        distances = (torch.arange(forms.shape[1])[None] - verbs[:, None])[..., None]
        windows = [distances == 0, distances == 1, distances == -1, distances.abs() <= 6]
        pooled_roles = roles[..., [ROLES.index(role) for role in POOLED_ROLES]]
        weights = torch.cat([*(window.float() for window in windows), pooled_roles], dim=2)
        all_tokens = torch.ones_like(weights[..., :1])
        weights = torch.cat([weights, all_tokens], dim=2).transpose(1, 2)
        totals = (weights @ all_tokens).clamp(min=1)
        pooled = self.dropout(weights @ self.forms(forms) / totals)
        verb = self.verb(torch.cat([states, pooled[:, 0]], dim=1))
        context = self.context(pooled[:, 1:].flatten(1))
        return self.decide(torch.cat([verb.relu(), context.relu(), verb * context.tanh()], 1))[:, 0]


class InferenceNetwork(nn.Module):
    """The graph that `literalize.analyze.tagger` runs. It outputs labels instead of logits."""

    def __init__(self, syntax: SyntaxNetwork, metaphoricity: MetaphoricityNetwork) -> None:
        super().__init__()
        self.syntax = syntax
        self.metaphoricity = metaphoricity
        self.same_inflection = torch.tensor(
            [[float(INFLECTIONS[column] == INFLECTIONS[row]) for column in FORMS] for row in FORMS]
        )

    def forward(
        self, features: Tensor, is_requested: Tensor, is_verb: Tensor
    ) -> tuple[Tensor, ...]:
        states = self.syntax.encode(features)
        tag_logits = self.syntax.tag(states)
        tags = tag_logits.argmax(2)
        name_tags = self.syntax.name_class(states).argmax(2) + len(TAGS)
        verb_indices = (is_requested & ((tags == TAGS.index("VERB")) | is_verb)).nonzero()
        rows, verbs = verb_indices[:, 0], verb_indices[:, 1]
        verb_states = states[rows, verbs]
        form_probabilities = self.syntax.form(verb_states).softmax(1)
        forms = form_probabilities.argmax(1)
        confidence = (form_probabilities @ self.same_inflection).gather(1, forms[:, None])[:, 0]
        confidence = confidence * tag_logits[rows, verbs].softmax(1)[:, TAGS.index("VERB")]
        roles = self.syntax.compute_role_logits(states, rows, verbs).softmax(2)
        frame_probabilities = roles[..., [ROLES.index(role) for role in FRAME_ROLES]]
        frame_confidence = ((frame_probabilities - 0.5).abs() + 0.5).amin((1, 2))
        metaphoricity = self.metaphoricity(features[..., 0][rows], verbs, verb_states, roles)
        scores = torch.stack([metaphoricity.sigmoid(), confidence, frame_confidence], dim=1)
        tags = torch.where(tags == TAGS.index("PROPN"), name_tags, tags)
        return tags, verb_indices, forms, roles.argmax(2), scores


def export_onnx(syntax: SyntaxNetwork, metaphoricity: MetaphoricityNetwork, path: Path) -> None:
    network = InferenceNetwork(syntax, metaphoricity).eval()
    for module in network.modules():
        if isinstance(module, HalfEmbedding):
            module.half()
    masks = {name: torch.ones(2, 7, dtype=torch.bool) for name in ("is_wanted", "is_verb")}
    inputs = {"features": torch.zeros(2, 7, FEATURE_COUNT, dtype=torch.int32), **masks}
    torch.onnx.export(
        network,
        tuple(inputs.values()),
        path,
        dynamo=False,
        opset_version=17,
        input_names=list(inputs),
        output_names=["tags", "places", "forms", "roles", "scores"],
        dynamic_axes={name: {0: "sentence", 1: "token"} for name in inputs},
    )
