"""The gate's model: a small network that predicts which verbs the pipeline would replace.

It is distilled from the shipped model and lexicon. `docs/method.md` describes its inputs.
"""

from math import inf
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from literalize.forking import defer_fork
from literalize.model.network import create_session

DIRECTORY_NAME = "gate"
NETWORK_FILE = "network.onnx"
TABLES_FILE = "tables.npz"
METADATA_FILE = "metadata.json"


class GateMetadata(msgspec.Struct):
    forms: list[str]
    """In the order of their IDs."""
    verb_checksums: dict[str, int]
    """`Lexicon.verb_checksums` at training time."""
    cutoffs: list[tuple[float, float]]
    """Edit thresholds, each with the logit that keeps nearly all its edits."""

    def save(self, directory: Path) -> None:
        (directory / METADATA_FILE).write_bytes(msgspec.json.encode(self))

    def get_cutoff(self, threshold: float) -> float:
        return max((logit for at, logit in self.cutoffs if at <= threshold), default=-inf)


class GateTables(NamedTuple):
    """A cue is the set of roles that a word has in one verb's senses, such as a listed object.

    Sets of senses are bit masks. Row 0, column 0 and cue 0 mean none.
    """

    verb_rows: NDArray[np.int32]
    """By form ID."""
    word_columns: NDArray[np.int32]
    """By form ID. The forms of one noun share a column."""
    is_abbreviation: NDArray[np.bool_]
    """By form ID."""
    cue_keys: NDArray[np.int32]
    """Sorted; see `compute_cue_keys`."""
    cues: NDArray[np.uint16]
    """The cue of each key."""
    cue_senses: NDArray[np.uint64]
    """By cue: the senses that mention the word."""
    enabled_senses: NDArray[np.uint64]
    """By cue: the senses whose frame requires the word."""
    unconditional_senses: NDArray[np.uint64]
    """By verb row: the senses whose frame requires no word."""

    def save(self, directory: Path) -> None:
        np.savez_compressed(directory / TABLES_FILE, allow_pickle=False, **self._asdict())


def compute_cue_keys(rows: NDArray[np.int32], columns: NDArray[np.int32]) -> NDArray[np.int32]:
    return rows << 16 | columns


class GateInputs(NamedTuple):
    """The network's inputs, with a row for each verb."""

    verbs: NDArray[np.int32]
    """The verb's row."""
    words: NDArray[np.int32]
    """The form IDs of the nearest tokens."""
    cues: NDArray[np.int32]
    """The cues of the tokens in a wider window."""


class GateModel:
    def __init__(self, path: Path, metadata: GateMetadata, tables: GateTables) -> None:
        self._session = create_session(path)
        self.metadata = metadata
        self.tables = tables

    @classmethod
    def load(cls, directory: Path) -> Self:
        metadata = msgspec.json.decode((directory / METADATA_FILE).read_bytes(), type=GateMetadata)
        with np.load(directory / TABLES_FILE) as arrays:
            return cls(directory / NETWORK_FILE, metadata, GateTables(**arrays))

    @defer_fork
    def compute_logits(self, inputs: GateInputs) -> NDArray[np.float32]:
        logits: NDArray[np.float32] = self._session.run(None, inputs._asdict())[0]
        return logits
