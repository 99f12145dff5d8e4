"""The five stages in order: analyze, detect, paraphrase, score, realize."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat

from literalize.analyze.analyzer import Analyzer
from literalize.analyze.clauses import Clause
from literalize.analyze.units import AnalyzedLine, TextUnit
from literalize.batching import iter_batches
from literalize.detect.detection import Abstention, Detection, Detector
from literalize.detect.idiom_detector import IdiomDetector
from literalize.edits import Rewrite
from literalize.forking import defer_fork
from literalize.lexicon.schema import Lexicon
from literalize.model.loader import Model
from literalize.paraphrase.candidates import Paraphraser
from literalize.realize.constraints import build_rewrites
from literalize.realize.icu_edits import MessageExpander, UnitResults
from literalize.realize.precedence import merge_proposals
from literalize.realize.realizer import Realizer, VerbDecision
from literalize.realize.results import LineResult, collect_edits, collect_metaphors
from literalize.realize.undecodable_bytes import rewrite_decoded
from literalize.realize.wordings import apply_wordings
from literalize.score.proposals import Proposal, Scorer


@dataclass(frozen=True, eq=False)
class Pipeline:
    """`composition.py` and `baseline.py` choose the implementation of each stage."""

    model: Model
    lexicon: Lexicon
    analyzer: Analyzer
    detector: Detector
    paraphraser: Paraphraser
    scorer: Scorer
    realizer: Realizer
    detect_only: bool = False
    idiom_detector: IdiomDetector | None = None

    @defer_fork
    def rewrite(self, units: Sequence[TextUnit]) -> list[list[Rewrite]]:
        """Return a rewrite for each segment of each unit."""
        return rewrite_decoded(self._rewrite_units, units)

    def _rewrite_units(self, units: Sequence[TextUnit]) -> list[list[Rewrite]]:
        expander = MessageExpander(
            self._process_units, self.realizer.rejections, self.analyzer.protected_patterns
        )
        results: Iterable[Iterable[LineResult]] = expander.process(units)
        if (rejections := self.realizer.rejections) and not self.detect_only:
            results = ([each] for each in map(apply_wordings, units, results, repeat(rejections)))
        return list(map(build_rewrites, units, results, strict=True))

    def decide_verbs(self, line: AnalyzedLine) -> list[VerbDecision]:
        return self.decide_batch([line])[0]

    def decide_batch(self, lines: Sequence[AnalyzedLine]) -> list[list[VerbDecision]]:
        """Run each stage on all lines in turn, which keeps its code and tables in the CPU cache."""
        idiom_detector = self.idiom_detector
        detections = [[*map(self.detector.detect, line.clauses)] for line in lines]
        matches = [[*idiom_detector.detect(line)] if idiom_detector else [] for line in lines]
        verbs = [
            [*map(self._build_proposal, line.clauses, own, strict=True)]
            for line, own in zip(lines, detections, strict=True)
        ]
        idioms = [[*map(self._score_detection, own)] for own in matches]
        return [
            [*self.realizer.realize(line, merge_proposals(own_verbs, own_idioms))]
            for line, own_verbs, own_idioms in zip(lines, verbs, idioms, strict=True)
        ]

    def propose_edits(self, clause: Clause) -> Proposal:
        return self._build_proposal(clause, self.detector.detect(clause))

    def _build_proposal(self, clause: Clause, detection: Detection | Abstention) -> Proposal:
        if isinstance(detection, Abstention):
            return Proposal(clause, rejection_reason=detection.reason)
        return self._score_detection(detection)

    def _score_detection(self, detection: Detection) -> Proposal:
        return self.scorer.score(detection, self.paraphraser.paraphrase(detection))

    def _process_units(self, units: Sequence[TextUnit]) -> UnitResults:
        lines = self.analyzer.analyze_units(units, all_verbs=self.detect_only)
        batches = iter_batches(lines, get_length=lambda line: len(line.text))
        results = chain.from_iterable(map(self._process_lines, batches))
        return (islice(results, unit.line_count) for unit in units)

    def _process_lines(self, lines: Sequence[AnalyzedLine]) -> list[LineResult]:
        results = [LineResult(len(line.text), (), (), line.skipped) for line in lines]
        tagged = {at: line for at, line in enumerate(lines) if line.sentences and line.is_tagged}
        for index, decisions in zip(tagged, self.decide_batch([*tagged.values()]), strict=True):
            results[index] = self._collect_results(lines[index], decisions)
        return results

    def _collect_results(self, line: AnalyzedLine, decisions: Iterable[VerbDecision]) -> LineResult:
        if self.detect_only:
            metaphors = (each for each in decisions if self.scorer.is_metaphor(each.proposal))
            return collect_metaphors(line, metaphors, self.model)
        return collect_edits(line, decisions, self.model)
