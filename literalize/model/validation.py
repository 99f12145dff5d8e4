"""Invariants that a table's declared type cannot express. Each check raises `ValueError`.

A checksum shows only that a file is unchanged, not that it was valid when it was written.
"""

import numpy as np

from literalize.model.counts import Counts
from literalize.model.network import FEATURE_COUNT, Network
from literalize.model.noun_senses import NounSenses
from literalize.model.preferences import Preferences
from literalize.model.relations import BIAS, Hypernyms
from literalize.model.vectors import Vectors
from literalize.model.wordnet import WordNet

MAX_EXACT_INTEGER = 2**53
"""Larger counts lose precision as floats."""


def format_reason(error: Exception) -> str:
    """Describe on one line why a table failed to load or to validate."""
    return f"missing key {error}" if isinstance(error, KeyError) else " ".join(str(error).split())


def _require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def validate_network(network: Network) -> None:
    # The network must have an embedding for the highest vocabulary index.
    features = np.zeros((1, 3, FEATURE_COUNT), np.int32)
    features[0, :, 0] = len(network.vocabulary)
    output = network.run(features, np.array([[False, True, False]]), force_verbs=True)
    for name in "tags", "roles", "scores":
        shape = getattr(output, name).shape
        _require(shape == (1, 3), f"output '{name}' has shape {shape}, not (1, 3)")


def validate_wordnet(wordnet: WordNet) -> None:
    synset_count, row_count = len(wordnet.synset_names), len(wordnet.hypernyms)
    _require(row_count == synset_count, f"'hypernyms' has {row_count} rows, not {synset_count}")
    for key, rows in ("hypernyms", wordnet.hypernyms), ("senses", wordnet.senses.values()):
        max_synset = max((synset for row in rows for synset in row), default=-1)
        _require(max_synset < synset_count, f"'{key}' has the unknown synset {max_synset}")


def validate_counts(counts: Counts) -> None:
    arrays = counts.arrays
    for key, array in arrays.items():
        _require(
            array.dtype.kind == "u" and array.ndim == 1,
            f"'{key}' is {array.dtype}{list(array.shape)}, not a vector of unsigned integers",
        )
    pair_count, context_count = int(arrays["sizes"].sum()), len(arrays["sizes"])
    lengths = {"verbs": pair_count, "counts": pair_count, "contexts": context_count}
    for key, expected in lengths.items():
        length = len(arrays[key])
        _require(length == expected, f"'{key}' has length {length}, not {expected}")
    limits = {"verbs": len(counts.verbs), "contexts": len(counts.slots) * len(counts.nouns)}
    for key, limit in limits.items():
        index = arrays[key].max()
        _require(index < limit, f"'{key}' has the index {index}, which is not under {limit}")
    _require(counts.pair_counts.all(), "'counts' has a count of 0")
    for verb, frequency in counts.frequencies.items():
        _require(0 < frequency < MAX_EXACT_INTEGER, f"'frames' of {verb!r} sum to {frequency}")


def validate_preferences(preferences: Preferences, counts: Counts) -> None:
    arrays = preferences.arrays
    vector_shape = (len(arrays["gaps"]),)
    for key, dtype_kind, shape in (
        ("strengths", "f", (len(counts.slots), len(counts.verbs))),
        ("terms", "f", vector_shape),
        ("gaps", "u", vector_shape),
    ):
        array = arrays[key]
        _require(array.shape == shape, f"'{key}' has shape {array.shape}, not {shape}")
        _require(array.dtype.kind == dtype_kind, f"'{key}' has the wrong dtype, {array.dtype}")
        _require(np.isfinite(array).all(), f"'{key}' has a value that is not finite")


def validate_hypernyms(hypernyms: Hypernyms) -> None:
    weights = hypernyms.pattern_weights
    _require(not weights or BIAS in weights, f"'pattern_weights' has no key {BIAS!r}")


def validate_noun_senses(noun_senses: NounSenses) -> None:
    for vectors in noun_senses:
        validate_vectors(vectors)
    word_width, sense_width = (vectors.matrix.shape[1] for vectors in noun_senses)
    _require(word_width == sense_width, f"'rows' have widths {word_width} and {sense_width}")


def validate_vectors(vectors: Vectors) -> None:
    words, matrix = vectors.words, vectors.matrix
    is_word_list = isinstance(words, list) and set(map(type, words)) <= {str}
    _require(is_word_list, "'words' is not a vector of strings")
    _require(
        matrix.dtype == np.int8 and matrix.shape[:-1] == (len(words),),
        f"'rows' is {matrix.dtype}{list(matrix.shape)}, not an int8 matrix of {len(words)} rows",
    )
