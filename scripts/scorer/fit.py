"""Fit the scorer to the judged edits, and calibrate it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from literalize import Literalizer
from literalize.analyze.tokens import split_forms
from literalize.composition import build_pipeline
from literalize.detect.genre import compute_genre_probability
from literalize.lexicon.patterns import is_adverb
from literalize.model.loader import Model
from literalize.model.scorer import BIAS, Logits
from literalize.pipeline import Pipeline
from literalize.score.calibration import combine_logits
from literalize.segments import Replacement
from literalize.settings import Settings
from scripts.locations import WORKSPACE
from scripts.scorer.candidates import iter_candidate_edits
from scripts.scorer.judgments import Judgment, list_training_rounds, read_training_judgments
from scripts.scorer.model_updates import update_scorer

HARM_ALPHA, GOOD_ALPHA = 1 / 0.15, 1 / 0.7
"""L2 regularization, chosen on the last round. Harm is the noisier label."""
CORRECTED_WEIGHT = 0.5
"""The sample weight of an error that the lexicon now prevents."""
DEFAULT_THRESHOLD = 0.92
LAST_ROUND_SCORES = WORKSPACE / "scorer" / "last-round.json"


class JudgedExample(NamedTuple):
    judgment: Judgment
    features: Mapping[str, float]
    is_last_round: bool
    """Whether it is from the last round, after which the lexicon was not corrected."""
    weight: float = 1.0


class FitResult(NamedTuple):
    weights: dict[str, Logits]
    calibration: tuple[float, float]
    held_out_scores: np.ndarray
    """Each example's calibrated score from a model that did not see its sentence."""


def build_pipeline_without_sps() -> Pipeline:
    """Disable the SPS filter, so that its effect can be measured."""
    model = Model()
    model.sps_threshold = 0.0
    return build_pipeline(Settings(threshold=0), model)


def read_examples(pipeline: Pipeline) -> list[JudgedExample]:
    rounds = list_training_rounds()
    examples = list(_iter_reproducible_examples(pipeline, rounds))
    return examples + list(
        _reconstruct_corrected_examples(
            examples, read_training_judgments(rounds[:-1]), pipeline.model
        )
    )


def _reconstruct_corrected_examples(
    reproducible: Sequence[JudgedExample], judgments: Iterable[Judgment], model: Model
) -> Iterator[JudgedExample]:
    """Yield the harmful edits that the lexicon now prevents, with a similar edit's features.

    A verb pair that needed many corrections is likely to fail in new contexts too; without these
    examples it would score as the safest. The similar edit is the one with the closest genre
    probabilities, so that errors in fiction or manuals do not lower the scores in news.
    """
    stem = model.morphology.get_stem

    def get_verb_pair(judgment: Judgment) -> tuple[str, ...]:
        start, end, replacement = judgment.spans[0]
        sides = judgment.text[start:end].lower().split(), replacement.lower().split()
        return tuple(
            stem(next((word for word in side if not is_adverb(word)), "")) for side in sides
        )

    by_verb_pair = defaultdict(list)
    for example in reproducible:
        by_verb_pair[get_verb_pair(example.judgment)].append(example)
    reproducible_judgments = {example.judgment for example in reproducible}
    for judgment in judgments:
        is_corrected = judgment.label == "harmful" and judgment not in reproducible_judgments
        if is_corrected and (
            similar := [
                example
                for example in by_verb_pair[get_verb_pair(judgment)]
                if not example.is_last_round
            ]
        ):
            forms = split_forms(judgment.text)
            fiction_probability = compute_genre_probability(model.scorer.narrative_words, forms)
            technical_probability = compute_genre_probability(model.scorer.technical_words, forms)
            nearest = min(
                similar,
                key=lambda example: (
                    abs(example.features["narrative"] - fiction_probability)
                    + abs(example.features["technical"] - technical_probability)
                ),
            )
            features = {
                # Few technical edits are reproducible, so the nearest may be from another genre.
                name: technical_probability if name.startswith("technical") else value
                for name, value in nearest.features.items()
                if "noun=" not in name
            }
            yield JudgedExample(judgment, features, is_last_round=False, weight=CORRECTED_WEIGHT)


def _iter_reproducible_examples(
    pipeline: Pipeline, rounds: Sequence[Path]
) -> Iterator[JudgedExample]:
    """Yield the judged edits that the filter can still make."""
    by_text: dict[str, dict[tuple[Replacement, ...], tuple[Judgment, bool]]] = defaultdict(dict)
    for path in rounds:
        for judgment in read_training_judgments([path]):
            by_text[judgment.text][judgment.spans] = judgment, path == rounds[-1]
    for judged, verbs in zip(
        by_text.values(), iter_candidate_edits(pipeline, list(by_text)), strict=True
    ):
        for edits in verbs:
            for spans in sorted(edits.keys() & judged.keys()):
                judgment, is_last_round = judged[spans]
                yield JudgedExample(judgment, edits[spans].features, is_last_round)


def fit_classifier(
    examples: Sequence[JudgedExample], excluded_prefixes: tuple[str, ...] = ()
) -> FitResult:
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(
        {
            name: value
            for name, value in example.features.items()
            if not name.startswith(excluded_prefixes)
        }
        for example in examples
    )
    labels = np.array([example.judgment.label for example in examples])
    is_good, is_harmless = labels == "good", labels != "harmful"
    sample_weights = np.array([example.weight for example in examples])

    def fit_regressions(indices: np.ndarray) -> list[LogisticRegression]:
        harmless = indices[is_harmless[indices]]
        harm = LogisticRegression(alpha=HARM_ALPHA, max_iter=1000)
        return [
            harm.fit(rows[indices], is_harmless[indices], sample_weight=sample_weights[indices]),
            LogisticRegression(alpha=GOOD_ALPHA, max_iter=1000).fit(
                rows[harmless], is_good[harmless]
            ),
        ]

    combined_logits = np.zeros(len(examples))
    for train, test in GroupKFold(10).split(
        rows, groups=[example.judgment.text for example in examples]
    ):
        logits = (model.decision_function(rows[test]) for model in fit_regressions(train))
        combined_logits[test] = list(map(combine_logits, zip(*logits, strict=True)))
    # Errors of earlier rounds were corrected in the lexicon, so only the last shows the true rate.
    is_last_round = np.array([example.is_last_round for example in examples])
    platt = LogisticRegression(alpha=1e-6).fit(
        combined_logits[is_last_round, None], is_good[is_last_round]
    )
    slope, intercept = round(platt.coef_.item(), 3), round(platt.intercept_.item(), 3)
    columns = [
        [*model.coef_[0], *model.intercept_] for model in fit_regressions(np.arange(len(examples)))
    ]
    named_weights = zip(
        [*vectorizer.feature_names_, BIAS], np.round(columns, 2).T.tolist(), strict=True
    )
    weights = {
        name: (pair[0], pair[1]) for name, pair in named_weights if max(map(abs, pair)) > 0.02
    }
    return FitResult(weights, (slope, intercept), expit(slope * combined_logits + intercept))


def select_last_round_edits(
    examples: Sequence[JudgedExample], scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the score and class of the best judged edit of each verb in the last round."""
    best: dict[tuple[str, int], tuple[float, str]] = {}
    for (judgment, _, is_last_round, _), score in zip(examples, scores.tolist(), strict=True):
        verb = judgment.text, judgment.spans[0].start
        if is_last_round and score > best.get(verb, (0.0,))[0]:
            best[verb] = score, judgment.label
    return np.array([score for score, _ in best.values()]), np.array(
        [label for _, label in best.values()]
    )


def write_last_round(examples: Sequence[JudgedExample], scores: np.ndarray) -> None:
    """Write the cross-validated scores, on which a second model can be stacked."""
    rows = [
        {
            "file": judgment.file,
            "line": judgment.line,
            "spans": judgment.spans,
            "label": judgment.label,
            "score": score,
        }
        for (judgment, _, is_last_round, _), score in zip(examples, scores.tolist(), strict=True)
        if is_last_round
    ]
    LAST_ROUND_SCORES.parent.mkdir(parents=True, exist_ok=True)
    LAST_ROUND_SCORES.write_text(json.dumps(rows), encoding="utf-8")


def print_report(scores: np.ndarray, labels: np.ndarray) -> None:
    print("threshold  edits  strict  harm")
    for threshold in (0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, DEFAULT_THRESHOLD, 0.95):
        kept = labels[scores >= threshold]
        strict, harm = np.mean(kept == "good"), np.mean(kept == "harmful")
        print(f"{threshold:9} {len(kept):6} {strict:7.3f} {harm:5.3f}")
    print("scores      edits  mean  good")
    for low, high in (0, 0.7), (0.7, 0.8), (0.8, 0.87), (0.87, 0.93), (0.93, 1):
        in_bin = (low <= scores) & (scores < high)
        good = np.mean(labels[in_bin] == "good")
        print(f"{low:4}-{high:<5} {in_bin.sum():6} {scores[in_bin].mean():5.2f} {good:5.2f}")


def main() -> None:
    examples = read_examples(Literalizer(threshold=0).pipeline)
    print(f"{len(examples)} examples")
    fitted = fit_classifier(examples)
    is_fiction = np.array(["fiction" in example.judgment.file for example in examples])
    print("fiction")
    print_report(*select_last_round_edits(examples, fitted.held_out_scores * is_fiction))
    print("other text")
    print_report(*select_last_round_edits(examples, fitted.held_out_scores * ~is_fiction))
    write_last_round(examples, fitted.held_out_scores)
    update_scorer(
        weights=fitted.weights, calibration=fitted.calibration, threshold=DEFAULT_THRESHOLD
    )


if __name__ == "__main__":
    main()
