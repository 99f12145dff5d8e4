"""Build the gate network's inputs for every lexicon verb in a batch of form IDs."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from literalize.detect.form_ids import FormEncoder, SpecialId
from literalize.model.gate import GateInputs, GateTables, compute_cue_keys

RADIUS = 16
"""In tokens, of the window of cues."""
WORD_WINDOW = slice(RADIUS - 4, RADIUS + 8)

TERMINATORS = ".", "!", "?"
IGNORED_FORMS = '"', "(", ")"
"""These may follow a terminator within its sentence, so they would start the next window."""


class GateFeaturizer:
    """A window never leaves its sentence, so a verb's inputs depend on no other text."""

    def __init__(self, tables: GateTables, encoder: FormEncoder) -> None:
        self._tables = tables
        self._period_id = encoder.ids["."]
        self._is_terminator = encoder.build_mask(TERMINATORS)
        self._is_terminator[SpecialId.BOUNDARY] = True
        self._is_ignored = encoder.build_mask(IGNORED_FORMS)

    def __call__(self, ids: NDArray[np.int32]) -> tuple[NDArray[np.int64], GateInputs]:
        """Return the offset and inputs of each verb that has the fixed word of some frame."""
        tables = self._tables
        offsets, windows = self._extract_windows(ids)
        rows, columns = tables.verb_rows[windows[:, RADIUS]], tables.word_columns[windows]
        cells = np.flatnonzero(columns)
        keys = compute_cue_keys(rows[cells // windows.shape[1]], columns.take(cells))
        indices = tables.cue_keys.searchsorted(keys)
        is_cue = tables.cue_keys.take(indices, mode="clip") == keys
        cells, found_cues = cells[is_cue], tables.cues[indices[is_cue]]
        verbs, positions = np.divmod(cells, windows.shape[1])
        senses = tables.unconditional_senses[rows]
        is_following = positions > RADIUS
        np.bitwise_or.at(senses, verbs, tables.enabled_senses[found_cues] * is_following)
        cues = np.zeros_like(windows)
        cues.put(cells, found_cues * (tables.cue_senses[found_cues] & senses[verbs] != 0))
        kept = np.flatnonzero(senses)
        return offsets[kept], GateInputs(rows[kept], windows[kept, WORD_WINDOW], cues[kept])

    def _extract_windows(
        self, ids: NDArray[np.int32]
    ) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        is_end = self._is_terminator[ids]
        is_end[1:] &= (ids[1:] != self._period_id) | ~self._tables.is_abbreviation[ids[:-1]]
        offsets = np.flatnonzero(~self._is_ignored[ids])
        ids, is_end = ids[offsets], is_end[offsets]
        # Each sentence is surrounded by `RADIUS` boundaries.
        padded_offsets = np.arange(len(ids)) + RADIUS * (1 + is_end.cumsum() - is_end)
        padded = np.full(len(ids) + RADIUS * (3 + is_end.sum()), SpecialId.BOUNDARY, np.int32)
        padded[padded_offsets] = ids
        verbs = np.flatnonzero(self._tables.verb_rows[ids])
        windows = sliding_window_view(padded, 2 * RADIUS + 1)[padded_offsets[verbs] - RADIUS]
        return offsets[verbs], windows
