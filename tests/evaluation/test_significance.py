import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from literalize.evaluation.significance import (
    Verdict,
    compare_means,
    compute_sign_test_p,
    decide_verdict,
)


def test_identical_results_are_not_significant():
    assert compare_means([1, 2, 3], [1, 2, 3]) == (2, 2, 0, 0, 0, 1)


@pytest.mark.parametrize(("changed", "p"), [(1, 1), (2, 0.5), (6, 2 / 64)])
def test_a_few_gains_among_many_ties_get_their_exact_p(changed, p):
    difference = compare_means([0.1] * 300, [0.7] * changed + [0.1] * (300 - changed))
    assert difference.p == pytest.approx(p)
    assert difference.low <= difference.delta <= difference.high


def test_sampled_p_is_near_the_exact_one_and_ignores_direction():
    before, after = np.zeros(60), np.array([1] * 20 + [-1] * 10 + [0] * 30)
    gain, loss = compare_means(before, after), compare_means(after, before)
    assert gain.p == loss.p == pytest.approx(compute_sign_test_p(20, 10), abs=0.015)
    assert (gain.delta, gain.low) == pytest.approx((-loss.delta, -loss.high))


@settings(max_examples=25)
@given(st.integers(1, 2000), st.integers(0, 2000))
def test_sign_test_matches_scipys_binomial_test(gains, losses):
    expected = binomtest(gains, gains + losses).pvalue
    assert compute_sign_test_p(gains, losses) == pytest.approx(expected, rel=1e-6, abs=1e-12)


@pytest.mark.parametrize(
    ("tests", "verdict"),
    [
        ({"a": (1, 0.04)}, Verdict.HELPS),
        ({"a": (-1, 0.01), "b": (1, 0.5)}, Verdict.HARMS),
        ({"a": (1, 0.04), "b": (1, 0.5)}, Verdict.UNCLEAR),
        ({"a": (1, 0.001), "b": (-1, 0.001)}, Verdict.UNCLEAR),
    ],
)
def test_the_verdict_needs_significant_scores_that_agree(tests, verdict):
    assert decide_verdict(tests)[0] is verdict
