"""Reject most lines of a batch with array operations, before any line is tokenized alone."""

from collections.abc import Sequence
from copy import copy
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.language import MAX_ENGLISH_WEIGHT, WORD_WEIGHTS
from literalize.analyze.screening import Selection
from literalize.detect.form_ids import EncodedLines, FormEncoder, classify_unknown_form
from literalize.detect.gate_inputs import GateFeaturizer
from literalize.detect.idiom_index import IdiomIndex
from literalize.detect.idiom_scan import IdiomScanner
from literalize.detect.prefilter import LexicalPrefilter
from literalize.lexicon.schema import Lexicon
from literalize.model.gate import GateInputs, GateModel

_MAX_VERBS_PER_RUN = 256
"""Keeps the network's intermediate arrays in the CPU cache."""


class LearnedGate:
    def __init__(
        self,
        model: GateModel,
        threshold: float,
        lexicon: Lexicon,
        prefilter: LexicalPrefilter,
        idiom_index: IdiomIndex,
    ) -> None:
        self._model = model
        self._cutoff = model.metadata.get_cutoff(threshold)
        known_forms = model.metadata.forms
        # The network knows nothing about a user's senses, or those edited since its training.
        gated_verbs = {
            verb
            for verb, checksum in model.metadata.verb_checksums.items()
            if lexicon.verb_checksums.get(verb) == checksum
        }
        ungated_forms = [
            form
            for form, verbs in prefilter.verbs_by_form.items()
            if not gated_verbs.issuperset(verbs)
        ]
        form_sets = {forms for key in idiom_index.keys for forms in (key.anchors, key.partners)}
        forms = dict.fromkeys(chain(known_forms, WORD_WEIGHTS, ungated_forms, *form_sets))
        self._encoder = FormEncoder(forms)
        self._network_ids = np.arange(self._encoder.id_count, dtype=np.int32)
        self._network_ids[len(model.tables.verb_rows) :] = list(
            map(classify_unknown_form, islice(forms, len(known_forms), None))
        )
        self._featurize = GateFeaturizer(model.tables, self._encoder)
        self._idiom_scanner = IdiomScanner(idiom_index.keys, self._encoder)
        self._is_ungated = self._encoder.build_mask(ungated_forms)
        self._language_weights = np.zeros(self._encoder.id_count, np.int32)
        for form, weight in WORD_WEIGHTS.items():
            self._language_weights[self._encoder.ids[form]] = weight

    def __call__(self, masked_lines: Sequence[str]) -> dict[int, Selection]:
        lines = self._encoder.encode_lines(masked_lines)
        verbs = lines.group_by_line(self._find_verbs(lines))
        idiom_words = lines.group_by_line(self._idiom_scanner.find_anchors(lines))
        weights = np.add.reduceat(self._language_weights[lines.ids], lines.line_starts)
        foreign_lines = np.flatnonzero(weights > MAX_ENGLISH_WEIGHT).tolist()
        return {
            index: Selection(verbs.get(index, ()), idiom_words.get(index, ()))
            for index in chain(verbs, idiom_words, foreign_lines)
        }

    def copy_with_threshold(self, threshold: float) -> LearnedGate:
        gate = copy(self)
        gate._cutoff = self._model.metadata.get_cutoff(threshold)
        return gate

    def _find_verbs(self, lines: EncodedLines) -> NDArray[np.int64]:
        is_selected = self._is_ungated[lines.ids]
        offsets, inputs = self._featurize(self._network_ids[lines.ids])
        for start in range(0, len(offsets), _MAX_VERBS_PER_RUN):
            rows = slice(start, start + _MAX_VERBS_PER_RUN)
            logits = self._model.compute_logits(GateInputs(*(each[rows] for each in inputs)))
            is_selected[offsets[rows][logits >= self._cutoff]] = True
        return np.flatnonzero(is_selected)
