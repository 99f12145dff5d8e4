"""The paper's corpus search: find detectable metaphors that the filter does not edit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from literalize.analyze.clauses import Argument, Clause, Role
from literalize.batching import BATCH_LINES, iter_batches
from literalize.detect.arguments import bind_verb_only, sort_objects_first
from literalize.detect.cluster_links import ClusterLinks
from literalize.detect.noun_cues import Exactness
from literalize.detect.sense_detector import MIN_BACKOFF_METAPHORICITY
from literalize.detect.sense_matcher import SenseMatcher
from literalize.detect.sps import SpsFilter
from literalize.filtering.stream import get_cached_literalizer
from literalize.lexicon.patterns import PREPOSITIONS
from literalize.lexicon.schema import Pattern, Rule, Sense, Slot
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import WorkerSpec, map_in_order
from literalize.paraphrase.substitutes import SubstituteRanker
from literalize.pipeline import Pipeline
from literalize.training.corpus import CorpusChunk, check_readable, format_progress, read_corpus
from literalize.training.progress import ProgressCallback

MIN_LINK_METAPHORICITY = 0.6
MIN_LITERAL_VERB_SENSES = 3
"""*Rise* and *decline* share a cluster with *soar*, but the lexicon treats them as literal."""
MAX_EXAMPLES = 2
TARGET_EXAMPLE_LENGTH = 100
"""Examples of about this many characters are the quickest to review."""
MAX_EXPRESSIONS = 300_000
"""Beyond it the rarer half is dropped, so that any corpus is searched in bounded memory."""


class Expression(NamedTuple):
    frame: Pattern
    slot: Slot
    noun: str


class MetaphorUse(NamedTuple):
    expression: Expression
    clause: Clause
    sense: Sense | None = None
    """The sense that matched by noun backoff; `None` if a cluster link found the use."""
    rule: Rule | None = None


class Occurrences(NamedTuple):
    use_count: int = 0
    examples: tuple[str, ...] = ()

    def merge(self, other: Occurrences) -> Occurrences:
        examples = sorted(
            {*self.examples, *other.examples},
            key=lambda s: (abs(len(s) - TARGET_EXAMPLE_LENGTH), s),
        )
        return Occurrences(self.use_count + other.use_count, tuple(examples[:MAX_EXAMPLES]))


type HarvestedExpressions = dict[Expression, Occurrences]


class Harvester:
    """Finds the metaphors that the default method detects weakly or not at all."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        model, lexicon = pipeline.model, pipeline.lexicon
        self._matcher = SenseMatcher(model, lexicon)
        self._links = ClusterLinks(model, lexicon)
        self._sps_filter = SpsFilter(model, model.sps_threshold)
        self.ranker = SubstituteRanker(model, lexicon)
        self._paraphrased_sense_counts = Counter(
            verb
            for sense in lexicon.senses
            for verb in {p.verb for rule in sense.rules for p in rule.paraphrases}
        )

    def find_uses(self, texts: Sequence[str]) -> Iterator[tuple[MetaphorUse, str]]:
        """Yield each unedited metaphor that no seed names, with its line."""
        lines = self.pipeline.analyzer.analyze_lines(texts)
        for line, decisions in zip(lines, self.pipeline.decide_batch(lines), strict=True):
            for decision in decisions:
                use = None if decision.chosen else self.find_use(decision.proposal.clause)
                if use and use.expression.noun.isascii() and use.expression.noun.isalpha():
                    yield use, line.text

    def find_use(self, clause: Clause) -> MetaphorUse | None:
        if clause.is_modifier or clause.metaphoricity < MIN_BACKOFF_METAPHORICITY:
            return None
        matcher = self._matcher
        frames = matcher.bind_frames(clause)
        if match := matcher.match_listed_noun(frames) or matcher.match_by_similarity(frames):
            is_listed = match.exactness >= Exactness.GROUP
            if is_listed or not match.argument or matcher.get_exclusion_reason(clause, match.sense):
                return None
            slot = match.rule.conditions[0].slot
            expression = Expression(match.sense.frame, slot, match.argument.head)
            return MetaphorUse(expression, clause, match.sense, match.rule)
        if clause.metaphoricity < MIN_LINK_METAPHORICITY or not clause.lemma.isalpha():
            return None
        if self._paraphrased_sense_counts[clause.lemma] >= MIN_LITERAL_VERB_SENSES:
            return None
        for argument in sort_objects_first(clause.nouns):
            if (
                self._links.find_seed(clause.verb, argument.slot, argument.head)
                and self._sps_filter.accepts(clause, argument)
                and (linked_expression := _build_expression(clause, argument))
            ):
                return MetaphorUse(linked_expression, clause)
        return None


get_harvester = lru_cache(maxsize=1)(Harvester)


def _build_expression(clause: Clause, argument: Argument) -> Expression | None:
    frame = bind_verb_only(clause).frame
    has_complement = any(
        clause.get_arguments(r) for r in (Role.CLAUSE, Role.COMPLEMENT, Role.RECIPIENT)
    )
    if has_complement or not PREPOSITIONS.issuperset(frame.tail):
        return None
    if argument.role is not Role.OBLIQUE:
        return Expression(frame, "X" if argument.role is Role.PATIENT else "S", argument.head)
    frame = frame._replace(preposition=(argument.slot,), has_oblique=True)
    return Expression(frame, "Y", argument.head) if argument.slot in PREPOSITIONS else None


def _search_chunk(
    literalizer: Literalizer, fingerprint: str, chunk: CorpusChunk
) -> HarvestedExpressions:
    harvester = get_harvester(get_cached_literalizer(literalizer, fingerprint).pipeline)
    expressions: HarvestedExpressions = {}
    for batch in iter_batches(chunk.lines, BATCH_LINES):
        for use, text in harvester.find_uses(batch):
            # A line may be a whole paragraph.
            sentence = use.clause.sentence
            example = text[sentence.get_span(0)[0] : sentence.get_span(len(sentence.words) - 1)[1]]
            previous = expressions.get(use.expression, Occurrences())
            expressions[use.expression] = previous.merge(Occurrences(1, (example,)))
    return expressions


def select_most_frequent(expressions: HarvestedExpressions, limit: int) -> HarvestedExpressions:
    return dict(sorted(expressions.items(), key=lambda item: (-item[1].use_count, item[0]))[:limit])


def search_corpus(
    paths: Sequence[Path],
    literalizer: Literalizer,
    encoding: str,
    workers: WorkerSpec,
    report_progress: ProgressCallback,
) -> HarvestedExpressions:
    chunks, sources = read_corpus(paths, encoding)
    texts = (CorpusChunk(chunk.lines, []) for chunk in chunks)
    total: HarvestedExpressions = {}
    search_chunk = partial(_search_chunk, literalizer, literalizer.fingerprint)
    with closing(map_in_order(search_chunk, texts, workers)) as results:
        for chunk_expressions in results:
            for expression, occurrences in chunk_expressions.items():
                total[expression] = total.get(expression, Occurrences()).merge(occurrences)
            if len(total) > MAX_EXPRESSIONS:
                total = select_most_frequent(total, MAX_EXPRESSIONS // 2)
            report_progress(format_progress(sources))
    check_readable(sources, encoding)
    return total
