"""Find the keys of all idiom patterns in a batch of form IDs."""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from literalize.detect.form_ids import EncodedLines, FormEncoder
from literalize.detect.idiom_index import IdiomKey


class IdiomScanner:
    def __init__(self, keys: Iterable[IdiomKey], encoder: FormEncoder) -> None:
        ids, self._id_count = encoder.ids, encoder.id_count
        pairs_by_offsets: dict[range, list[int]] = {}
        for anchors, partners, offsets in set(keys):
            pairs_by_offsets.setdefault(offsets, []).extend(
                [ids[a] * self._id_count + ids[b] for a, b in product(anchors, partners)]
            )
        self._offsets = np.array(sorted({0}.union(*pairs_by_offsets)))
        self._is_offset_used = np.zeros((self._id_count, len(self._offsets)), np.bool_)
        """By anchor ID and index into `_offsets`."""
        codes = [np.array([np.iinfo(np.int64).max])]
        for offsets, pair_list in pairs_by_offsets.items():
            pairs, columns = np.array(pair_list)[:, None], self._offsets.searchsorted(offsets)
            self._is_offset_used[pairs // self._id_count, columns] = True
            codes.append((pairs * len(self._offsets) + columns).ravel())
        self._codes = np.sort(np.concatenate(codes))
        """Each combination of anchor, partner and offset, and then a sentinel."""
        self._is_anchor = self._is_offset_used.any(axis=1)

    def find_anchors(self, lines: EncodedLines) -> NDArray[np.int64]:
        """Return the offsets of the anchors that have a partner in their line."""
        ids = lines.ids
        candidates = np.flatnonzero(self._is_anchor[ids])
        rows, columns = self._is_offset_used[ids[candidates]].nonzero()
        anchors = candidates[rows]
        partners = anchors + self._offsets[columns]
        pairs = ids[anchors].astype(np.int64) * self._id_count + ids.take(partners, mode="clip")
        codes = pairs * len(self._offsets) + columns
        is_key = self._codes[self._codes.searchsorted(codes)] == codes
        anchors, partners = anchors[is_key], partners[is_key]
        return anchors[lines.find_lines(anchors) == lines.find_lines(partners)]
