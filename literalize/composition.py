"""Load the files that the settings name, and compose the stages of the chosen method."""

import re
from pathlib import Path

from literalize.analyze.analyzer import Analyzer
from literalize.baseline import build_paper_stages
from literalize.detect.cluster_links import ClusterLinks, LinkDetector
from literalize.detect.gate import LearnedGate
from literalize.detect.idiom_detector import IdiomDetector
from literalize.detect.prefilter import LexicalPrefilter
from literalize.detect.sense_detector import SenseDetector
from literalize.detect.sense_matcher import SenseMatcher
from literalize.detect.sps import SpsFilter
from literalize.glossary.loading import load_glossary
from literalize.lexicon.loading import load_lexicon
from literalize.lexicon.schema import Lexicon
from literalize.model.loader import Model
from literalize.paraphrase.from_lexicon import LexiconParaphraser
from literalize.paraphrase.substitutes import SubstituteRanker
from literalize.pipeline import Pipeline
from literalize.realize.realizer import Realizer
from literalize.score.edit_scorer import EditScorer
from literalize.score.proposals import MethodStages
from literalize.settings import Method, Parser, Settings

MAX_THRESHOLD_FOR_LINKS = 0.7
"""Above this threshold, verbs without a sense are not tried: the best of 656 such edits in
development text scored 0.55."""


def build_pipeline(settings: Settings, model: Model | None = None) -> Pipeline:
    model = model or Model(settings.model)
    glossary = load_glossary(map(Path, settings.glossary), model)
    seed_paths = list(map(Path, settings.seeds))
    lexicon = load_lexicon(settings.method, seed_paths, model.morphology, glossary.entries)
    if settings.method is Method.PAPER:
        stages = build_paper_stages(model, lexicon, settings.threshold)
    else:
        stages = build_default_stages(model, lexicon, settings.threshold)
    return Pipeline(
        model,
        lexicon,
        _build_analyzer(settings, model, stages),
        stages.detector,
        stages.paraphraser,
        stages.scorer,
        Realizer.load(settings, lexicon, model.morphology, glossary.kept_terms),
        settings.detect_only,
        stages.idiom_detector,
    )


def build_default_stages(model: Model, lexicon: Lexicon, threshold: float | None) -> MethodStages:
    matcher, sps_filter = SenseMatcher(model, lexicon), SpsFilter(model, model.sps_threshold)
    scorer = EditScorer(model, matcher, threshold)
    paraphraser = LexiconParaphraser(model, matcher, SubstituteRanker(model, lexicon))
    idiom_detector = IdiomDetector(model, lexicon, matcher.cues)
    if scorer.threshold > MAX_THRESHOLD_FOR_LINKS and not lexicon.seeds:
        prefilter = LexicalPrefilter(
            lexicon.senses, model.morphology, idiom_detector.find_positions
        )
        detector = SenseDetector(model, matcher, sps_filter)
        gate = None
        if model.gate:
            gate = LearnedGate(
                model.gate, scorer.threshold, lexicon, prefilter, idiom_detector.index
            )
        return MethodStages(detector, paraphraser, scorer, prefilter, idiom_detector, gate)
    # A link can match any verb, so there is no prefilter.
    link_detector = LinkDetector(
        ClusterLinks(model, lexicon),
        sps_filter,
        clause_filter=scorer.can_link_reach_threshold,
        common_nouns_only=True,
    )
    detector = SenseDetector(model, matcher, sps_filter, fallback=link_detector)
    return MethodStages(detector, paraphraser, scorer, None, idiom_detector)


def _build_analyzer(settings: Settings, model: Model, stages: MethodStages) -> Analyzer:
    protected_patterns = [re.compile(pattern) for pattern in settings.protect]
    if settings.parser is Parser.BUNDLED:
        return Analyzer(model, protected_patterns, stages.prefilter, stages.gate)
    # Deferred, because it imports PyTorch.
    from literalize.analyze.stanza_parser import StanzaParser

    parser = StanzaParser(settings.stanza_models)
    return Analyzer(model, protected_patterns, stages.prefilter, stages.gate, parser)
