"""Find idioms and users' terms in a sentence, in any case and inflection."""

from collections.abc import Iterable, Iterator, Sequence

from literalize.analyze.tokens import split_forms
from literalize.model.morphology import Morphology

GAP = "..."
MAX_GAP_TOKENS = 3


class PhraseSet:
    def __init__(self, phrases: Iterable[str], morphology: Morphology) -> None:
        self._phrases_by_first_stem: dict[str, list[list[str]]] = {}
        for phrase in phrases:
            if stems := list(map(morphology.get_stem, split_forms(phrase.strip(". ")))):
                self._phrases_by_first_stem.setdefault(stems[0], []).append(stems[1:])

    def __bool__(self) -> bool:
        return bool(self._phrases_by_first_stem)

    def find_matches(self, stems: Sequence[str]) -> Iterator[range]:
        """Yield the positions of each occurrence."""
        if self._phrases_by_first_stem.keys().isdisjoint(stems):
            return
        for start, stem in enumerate(stems):
            for remaining_stems in self._phrases_by_first_stem.get(stem, ()):
                ends = {start + 1}
                for expected in remaining_stems:
                    if expected == GAP:
                        ends = {
                            end + gap_length
                            for end in ends
                            for gap_length in range(MAX_GAP_TOKENS + 1)
                        }
                    else:
                        ends = {e + 1 for e in ends if e < len(stems) and stems[e] == expected}
                yield from (range(start, end) for end in ends)
