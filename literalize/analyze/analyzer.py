"""The analyze stage: mask, tokenize, check the language, prefilter, and find the clauses."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from literalize.analyze.casing import is_single_cased, to_sentence_case
from literalize.analyze.clauses import NAME_CLASSES, Sentence, Tokens, build_clause
from literalize.analyze.language import has_foreign_words
from literalize.analyze.screening import Gate, Prefilter, Selection, screen_lines
from literalize.analyze.tagger import Tagger
from literalize.analyze.tokens import (
    MAX_SENTENCE_TOKENS,
    LineTokens,
    normalize_word,
    truncate_words,
)
from literalize.analyze.trees import extract_verbs
from literalize.analyze.units import AnalyzedLine, LocatedTree, TextUnit
from literalize.batching import iter_batches
from literalize.edits import Skipped
from literalize.model.loader import Model
from literalize.segments import Span


class ExternalParser(Protocol):
    @property
    def checksum(self) -> str:
        """Identifies the parser's release and model files."""

    def parse_lines(self, lines: Sequence[AnalyzedLine]) -> list[list[LocatedTree]]:
        """Return a tree for each sentence of each line."""


class _TreeTokens(NamedTuple):
    masked: str
    words: list[str]
    forms: list[str]
    spans: list[Span]


class Analyzer:
    """Unless `all_verbs` is set, only verbs that pass the prefilter get a clause, and a sentence
    without such a verb gets no tags. A line that the gate omits gets no sentences."""

    def __init__(
        self,
        model: Model,
        protected_patterns: Sequence[re.Pattern[str]] = (),
        prefilter: Prefilter | None = None,
        gate: Gate | None = None,
        external_parser: ExternalParser | None = None,
    ) -> None:
        self._morphology = model.morphology
        self.protected_patterns = protected_patterns
        self.tagger = Tagger(model.network)
        self.prefilter = prefilter
        self.gate = gate
        self.external_parser = external_parser

    def analyze_units(self, units: Sequence[TextUnit], all_verbs: bool) -> Iterator[AnalyzedLine]:
        """Yield the lines of each unit."""
        parsed = [(unit.text, unit.trees) for unit in units if unit.trees is not None]
        parsed_lines = iter(self.analyze_trees(parsed, all_verbs) if parsed else ())
        batches = iter_batches(
            chain.from_iterable(unit.text.split("\n") for unit in units if unit.trees is None)
        )
        other_lines = chain.from_iterable(self.analyze_lines(batch, all_verbs) for batch in batches)
        for unit in units:
            lines = other_lines if unit.trees is None else parsed_lines
            for _ in range(unit.line_count):
                line = next(lines)
                yield (
                    line._replace(is_complete=True) if unit.is_complete and line.sentences else line
                )

    def analyze_lines(self, texts: Sequence[str], all_verbs: bool = True) -> list[AnalyzedLine]:
        """`texts` contain no line feed."""
        lines = self._tokenize_lines(texts, all_verbs)
        if self.external_parser:
            trees = self.external_parser.parse_lines(lines)
            parsed = self.analyze_trees(list(zip(texts, trees, strict=True)), all_verbs)
            return [old if old.skipped else new for old, new in zip(lines, parsed, strict=True)]
        pending = [
            (line, sentence)
            for line in lines
            for sentence in line.sentences
            if all_verbs or sentence.editable_positions
        ]
        predictions = self.tagger.predict_batch(
            [
                to_sentence_case(s.words) if is_single_cased(s.line_tokens.masked) else s.words
                for _, s in pending
            ],
            [_get_requested_positions(sentence, all_verbs) for _, sentence in pending],
        )
        for (line, sentence), (tags, verbs) in zip(pending, predictions, strict=True):
            sentence.tags = tags
            line.clauses.extend([build_clause(sentence, verb) for verb in verbs])
        return lines

    def tokenize_line(self, text: str) -> AnalyzedLine:
        """Return the line's sentences, without tags or clauses."""
        (line,), candidates = screen_lines([text], self.protected_patterns, None, keeps_all=True)
        return self._split_sentences(text, candidates[0].masked, None) if candidates else line

    def _tokenize_lines(self, texts: Sequence[str], all_verbs: bool) -> list[AnalyzedLine]:
        lines, candidates = screen_lines(texts, self.protected_patterns, self.gate, all_verbs)
        for index, masked, selection in candidates:
            lines[index] = self._split_sentences(texts[index], masked, selection)
        return lines

    def _split_sentences(self, text: str, masked: str, selection: Selection | None) -> AnalyzedLine:
        tokens = LineTokens(masked)
        if has_foreign_words(tokens.forms):
            return AnalyzedLine(text, [], [], Skipped.NOT_ENGLISH)
        ranges = tokens.iter_sentence_ranges()
        return AnalyzedLine(
            text, [self._build_sentence(tokens, *each, selection) for each in ranges], []
        )

    def analyze_trees(
        self, parsed_lines: Sequence[tuple[str, Sequence[LocatedTree]]], all_verbs: bool = True
    ) -> list[AnalyzedLine]:
        """The trees give the clauses; the network still gives name classes and metaphoricity."""
        texts = [text for text, _ in parsed_lines]
        lines, candidates = screen_lines(texts, self.protected_patterns, self.gate, all_verbs)
        pending = []
        for index, masked, selection in candidates:
            text, trees = parsed_lines[index]
            # The gate's token indices do not apply to a tree, so it passes or fails a whole line.
            selection = selection if selection == Selection() else None
            line = lines[index] = self._convert_trees(text, masked, trees, selection)
            usable_trees = (tree for tree in trees if _is_within_token_limit(tree))
            for sentence, tree in zip(line.sentences, usable_trees, strict=False):
                requested = _get_requested_positions(sentence, all_verbs)
                positions = [at for at in requested if sentence.tags[at] == "VERB"]
                if positions or all_verbs:
                    pending.append(
                        (line, sentence, extract_verbs(tree.columns.to_words(), positions))
                    )
        predictions = self.tagger.predict_batch(
            [sentence.words for _, sentence, _ in pending],
            [[verb.position for verb in verbs] for _, _, verbs in pending],
            force_verbs=True,
        )
        for (line, sentence, verbs), prediction in zip(pending, predictions, strict=True):
            sentence.tags = [
                predicted if given == "PROPN" and predicted in NAME_CLASSES else given
                for given, predicted in zip(sentence.tags, prediction.tags, strict=True)
            ]
            scores = {verb.position: verb.metaphoricity for verb in prediction.verbs}
            line.clauses.extend(
                build_clause(sentence, verb._replace(metaphoricity=scores[verb.position]))
                for verb in verbs
            )
        return lines

    def _convert_trees(
        self, text: str, masked: str, trees: Sequence[LocatedTree], selection: Selection | None
    ) -> AnalyzedLine:
        words = truncate_words([word or "_" for tree in trees for word in tree.columns.texts])
        spans = [span for tree in trees for span in tree.spans]
        tokens = _TreeTokens(masked, words, list(map(normalize_word, words)), spans)
        sentences = []
        end = 0
        for tree in trees:
            start, end = end, end + len(tree.spans)
            if _is_within_token_limit(tree):
                sentences.append(self._build_sentence(tokens, start, end, selection))
                sentences[-1].tags = list(tree.columns.tags)
        if sentences and has_foreign_words(tokens.forms):
            return AnalyzedLine(text, [], [], Skipped.NOT_ENGLISH)
        return AnalyzedLine(text, sentences, [])

    def _build_sentence(
        self, tokens: Tokens, start: int, end: int, selection: Selection | None
    ) -> Sentence:
        words, forms = tokens.words[start:end], tokens.forms[start:end]
        everything = range(len(forms))
        selection = selection.narrow(start, end) if selection else Selection(everything, everything)
        positions = self.prefilter(forms, selection) if self.prefilter else everything
        may_have_idiom = bool(selection.idiom_words)
        return Sentence(
            tokens, start, words, forms, [], self._morphology, positions, may_have_idiom
        )


def _get_requested_positions(sentence: Sentence, all_verbs: bool) -> Collection[int]:
    return range(len(sentence.words)) if all_verbs else sentence.editable_positions


def _is_within_token_limit(tree: LocatedTree) -> bool:
    return 0 < len(tree.spans) <= MAX_SENTENCE_TOKENS
