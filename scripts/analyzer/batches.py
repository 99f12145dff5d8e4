"""Build the vocabulary, and batch gold and silver examples by sentence length."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import spacy
import torch
from sklearn.decomposition import PCA
from spacy.tokens import Doc, DocBin

from literalize.analyze.features import Featurizer, to_vocabulary_form
from literalize.analyze.tokens import MAX_SENTENCE_TOKENS, LineTokens
from literalize.lexicon.loading import get_shipped_seeds_path
from literalize.lexicon.parser import read_lexicon
from scripts.analyzer import silver
from scripts.analyzer.examples import IGNORED, Example, make_example
from scripts.analyzer.network import EMBEDDING_WIDTH
from scripts.analyzer.parses import Parse, convert_spacy_doc, read_treebank

VOCABULARY_SIZE = 36_000
TOKENS_PER_BATCH = 1200


class Batch(NamedTuple):
    features: torch.Tensor
    labels: torch.Tensor
    roles: torch.Tensor
    """A row for each verb, in the order of the batch, with a role for each token."""


def read_gold_parses(split: str) -> list[Parse]:
    return [*read_treebank("ud_ewt", split), *read_treebank("ud_gum", split)]


def read_silver_parses(shard: int) -> Iterator[Parse]:
    docs = DocBin().from_disk(silver.get_shard_path(shard)).get_docs(spacy.blank("en").vocab)
    return (convert_spacy_doc(doc) for doc in docs if has_finite_root(doc))


def parse_lexicon_examples() -> list[Parse]:
    """Parse the lexicon's examples, which cover verbs that are rare in the corpus."""
    senses = read_lexicon([get_shipped_seeds_path()]).senses
    docs = spacy.load("en_core_web_md").pipe(text for sense in senses for text in sense.examples)
    return [convert_spacy_doc(doc) for doc in docs if has_finite_root(doc)]


def has_finite_root(doc: Doc) -> bool:
    """The corpus has whole sentences, so a non-finite root is usually a parser error."""
    return all(
        sentence.root.tag_ in ("VBD", "VBZ", "VBP", "VB", "MD")
        or any(child.dep_ in ("aux", "auxpass") for child in sentence.root.children)
        for sentence in doc.sents
    )


def build_vocabulary() -> list[str]:
    texts = silver.load_sentences() + 3 * [parse.text for parse in read_gold_parses("train")]
    words = Counter(word for text in texts for word in LineTokens(text).words)
    forms: Counter[str] = Counter()
    for word, count in words.items():
        # Rare names matter less than rare verbs and common nouns.
        forms[to_vocabulary_form(word)] += count if word[0].isupper() else 2 * count
    return [form for form, _ in forms.most_common(VOCABULARY_SIZE) if form.strip()]


def build_pretrained_embeddings(vocabulary: Sequence[str]) -> torch.Tensor:
    """Return spaCy's word vectors, reduced by PCA, to initialize rare words near similar ones."""
    vectors = spacy.load("en_core_web_md").vocab
    table = np.stack([np.asarray(vectors.get_vector(form)) for form in ["", *vocabulary]])
    is_known = table.any(axis=1)
    unit_vectors = table[is_known] / np.linalg.norm(table[is_known], axis=1, keepdims=True)
    rows = np.zeros((len(table), EMBEDDING_WIDTH), dtype=np.float32)
    rows[is_known] = PCA(EMBEDDING_WIDTH, whiten=True, random_state=0).fit_transform(unit_vectors)
    return torch.from_numpy(0.4 * rows)


def group_by_length[Item](items_with_length: Iterable[tuple[int, Item]]) -> Iterator[list[Item]]:
    by_length = defaultdict(list)
    for length, item in items_with_length:
        if 0 < length <= MAX_SENTENCE_TOKENS:
            by_length[length].append(item)
    for length, items in by_length.items():
        batch_size = min(TOKENS_PER_BATCH // length, 96)
        yield from (items[start : start + batch_size] for start in range(0, len(items), batch_size))


def make_batches(parses: Iterable[Parse], featurizer: Featurizer, seed: int) -> list[Batch]:
    rng = random.Random(seed)
    examples = [make_example(parse, rng) for parse in parses]
    rng.shuffle(examples)
    groups = group_by_length((len(example.words), example) for example in examples)
    return [_stack_examples(group, featurizer) for group in groups]


def _stack_examples(examples: list[Example], featurizer: Featurizer) -> Batch:
    labels = np.stack([example.labels for example in examples])
    roles = np.zeros((*labels.shape[:2], labels.shape[1]), dtype=np.int8)
    for row, example in enumerate(examples):
        for verb, dependent, role in example.arcs:
            roles[row, verb, dependent] = role
    features = np.stack([featurizer(example.words) for example in examples])
    return Batch(*map(torch.from_numpy, (features, labels, roles[labels[..., 2] != IGNORED])))
