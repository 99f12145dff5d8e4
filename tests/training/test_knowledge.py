"""Similarity, hypernyms and sense induction, on data small enough to verify manually."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array

from literalize.model.clusters import Clusters
from literalize.model.noun_senses import NounSenses
from literalize.training import corpus_counts, hypernyms, sense_induction, similarity
from literalize.training.corpus_counts import CorpusCounts
from literalize.training.noun_pairs import iter_noun_pairs


def test_t_test_and_dice_match_formulas():
    weights = similarity.compute_t_test_weights(csr_array(np.array([[3.0, 1, 0], [1, 0, 3]])))
    expected = 4 / 8 * 4 / 8
    assert weights[0, 0] == pytest.approx((3 / 8 - expected) / expected**0.5)
    assert weights[1, 0] == 0
    first, _ = similarity.iter_dice_coefficients(csr_array(np.array([[2.0, 1, 0], [1, 3, 1]])))
    assert first.tolist() == pytest.approx([1, 2 * (1 + 1) / (3 + 5)])


def test_cluster_assignment_requires_two_neighbors():
    neighbors = {
        "dread": ["tea", "fear", "anger"],
        "thing": ["tea", "fear"],
        "tea": ["fear", "anger"],
    }
    clusters = similarity.assign_to_clusters(
        list(neighbors), Clusters([["tea"], ["fear", "anger"]]), neighbors
    )
    assert clusters.members == [["tea"], ["fear", "anger", "dread"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They sell drugs, such as aspirin and insulin.", {"aspirin": "drug", "insulin": "drug"}),
        (
            "We saw temples, towers, and other buildings.",
            {"temple": "building", "tower": "building"},
        ),
        ("She read such authors as Jane Austen.", {"Jane Austen": "author"}),
        ("They visited many countries, especially France.", {"France": "country"}),
        ("The price of drugs rose.", {}),
    ],
)
def test_hearst_patterns_give_hypernyms(literalizer, text, expected):
    (line,) = literalizer.pipeline.analyzer.analyze_lines([text])
    pairs = Counter(iter_noun_pairs(line.sentences[0]))
    table = hypernyms.find_hypernyms(pairs, {"bias": -4, "Hearst patterns": 5})
    assert {term: table.get_hypernyms(term)[0] for term in table.terms} == expected


def test_bootstrap_and_classifier_accept_only_precise_pattern():
    drugs = [f"drug{n}" for n in range(30)]
    pairs = {(f"{d}s", pattern, d): 1 for d in drugs for pattern in ("{} such as {}", "{} like {}")}
    pairs |= {(f"drug{n}s", "{} beat {}", f"drug{n}"): 1 for n in range(24, 400)}
    pattern_counts = hypernyms.count_patterns(pairs)
    assert hypernyms.bootstrap_patterns(pattern_counts) == ["X like Y"]
    features = hypernyms.extract_features(pattern_counts)
    weights = hypernyms.fit_classifier(features, {pair: pair[0] in drugs for pair in features})
    assert weights["X like Y"] > 0 > weights["X beat Y"]


def make_topical_contexts(*extra):
    generator = random.Random(0)
    topics = [[f"{topic}{n}" for n in range(40)] for topic in ("money", "river")]
    return [" ".join([*extra, *generator.sample(topics[n % 2], 8)]) for n in range(600)]


def test_induced_senses_match_topics_and_extend_base(monkeypatch, tmp_path):
    monkeypatch.setattr(sense_induction, "CONTEXTS_PER_SENSE", 200)
    sense_induction.induce_senses(make_topical_contexts("bank"), NounSenses.create_empty(), 0).save(
        tmp_path
    )
    base = NounSenses.load(tmp_path)
    extended = sense_induction.induce_senses(make_topical_contexts("deposit"), base, 0)
    assert base.choose_sense("deposit", ["money1"]) is None
    for noun in "bank", "deposit":
        money, river = (extended.choose_sense(noun, [f"{t}1", f"{t}2"]) for t in ("money", "river"))
        assert extended.choose_sense(noun, ["money7", "unknown"]) == money != river
        assert all(word.startswith("river") for word in extended.find_typical_words(noun, 5)[river])
    assert extended.choose_sense("bank", ["unknown"]) is None


def test_context_sample_is_bounded_and_order_independent(monkeypatch):
    monkeypatch.setattr(corpus_counts, "MAX_CONTEXTS", 5)
    samples = []
    for order in range(100), reversed(range(100)):
        total = CorpusCounts()
        for index in order:
            total.add(CorpusCounts(contexts=Counter([(f"word{index}",)])))
            assert len(total.contexts) <= 10
        samples.append(total.sample_contexts())
    assert samples[0] == samples[1]
