"""The analyzer network: an ONNX Runtime session and its input vocabulary."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from literalize.forking import defer_fork

NETWORK_FILE = "analyser.onnx"
VOCABULARY_FILE = "vocabulary.txt"
FEATURE_COUNT = 5
"""Per token: the vocabulary index, then the hashed shape, prefix and two suffixes."""
UNKNOWN_FORM_ROW = 0


class NetworkOutput(NamedTuple):
    """`tags` has a row for each sentence; the other arrays have a row for each verb."""

    tags: NDArray[np.int64]
    verb_indices: NDArray[np.int64]
    """The sentence index and the token index."""
    forms: NDArray[np.int64]
    roles: NDArray[np.int64]
    """The role of each token of the verb's sentence."""
    scores: NDArray[np.float32]


@defer_fork
def create_session(path: Path) -> onnxruntime.InferenceSession:
    # ORT_DISABLE_TELEMETRY has no effect if the host program loaded ONNX Runtime first.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # With one thread, results do not depend on system load, and a fork loses no thread pool.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.log_severity_level = 4  # Errors are raised, so logging would duplicate them.
    # This fusion is several times slower than the two operations that it replaces.
    return onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


def index_vocabulary(forms: Iterable[str]) -> dict[str, int]:
    """Return the embedding row of each form. A vocabulary is in descending order of frequency."""
    return {form: row for row, form in enumerate(forms, start=UNKNOWN_FORM_ROW + 1)}


class Network:
    def __init__(self, path: Path, vocabulary: Sequence[str]) -> None:
        self.vocabulary = vocabulary
        self.form_rows = index_vocabulary(vocabulary)
        self._session = create_session(path)

    @classmethod
    def load(cls, directory: Path) -> Self:
        vocabulary = (directory / VOCABULARY_FILE).read_text(encoding="utf-8").split("\n")
        return cls(directory / NETWORK_FILE, vocabulary)

    @defer_fork
    def run(
        self, features: NDArray[np.int32], is_requested: NDArray[np.bool_], force_verbs: bool
    ) -> NetworkOutput:
        """Report the requested tokens that are tagged as verbs or, with `force_verbs`, all."""
        is_verb = is_requested & force_verbs
        inputs = {"features": features, "is_wanted": is_requested, "is_verb": is_verb}
        return NetworkOutput(*self._session.run(None, inputs))
