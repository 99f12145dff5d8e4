"""The gate may remove a few edits. It must add none, and never depend on adjacent text."""

import shutil
from copy import copy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from literalize import Literalizer
from literalize.alignment import moses
from literalize.analyze.masking import mask_markup
from literalize.analyze.tokens import LineTokens
from literalize.analyze.units import TextUnit
from literalize.detect import form_ids
from literalize.detect.form_ids import FormEncoder, SpecialId, classify_unknown_form
from literalize.edits import Skipped
from literalize.model.loader import Model
from literalize.model.manifest import write_manifest
from literalize.translation.tentative_edits import TENTATIVE_THRESHOLD, add_tentative_edits

SENTENCE_DIRECTORY = Path(__file__).parents[2] / "labeled_data" / "sentences"
NEWS = (SENTENCE_DIRECTORY / "news-dev.txt").read_text("utf-8").splitlines()
NEWS = [line.replace("[", "").replace("]", "") for line in NEWS if line[:1] not in "#"]
PIECES = (
    "the The kill Killed can't n't 's ’s U.S. Mr. 3,000 x-ray a@b.org @-@ @@ &apos; &quot; "
    '<b> </b> {name} İ é ß 漢 . , ... -- `` ( ) " \t \u00a0 \u00ad \u2028 \x01 \udc80'
).split(" ")
LITERAL_SENTENCE = "She cooked the rice and took a cup."

lines = st.lists(st.sampled_from([*PIECES, " ", " ", " ", " ", "w" * 70])).map("".join)


@pytest.fixture(scope="module")
def shipped():
    return Literalizer()


@pytest.fixture(scope="module")
def gate(shipped):
    return shipped.pipeline.analyzer.gate


def remove_gate(pipeline):
    analyzer = copy(pipeline.analyzer)
    analyzer.gate = None
    return replace(pipeline, analyzer=analyzer)


def collect_edits(pipeline, texts):
    results = pipeline.rewrite(list(map(TextUnit, texts)))
    return {
        (index, edit.start, edit.replacement, edit.score)
        for index, (rewrite,) in enumerate(results)
        for edit in rewrite.edits
    }


def list_selected_verbs(gate, text):
    selection = gate([text]).get(0)
    return [LineTokens(text).forms[index] for index in selection.verbs] if selection else []


@given(st.lists(lines, max_size=4))
def test_ids_are_those_of_the_analyzers_tokens(texts):
    encoder = FormEncoder(["the", "kill", "killed", "'s", "'t", ".", ",", '"', "x-ray", "é"])
    masked_lines = list(map(mask_markup, texts))
    forms = [form for line in masked_lines for form in (*LineTokens(line).forms, "\n")]
    expected = [encoder.ids.get(form) or classify_unknown_form(form) for form in forms]
    assert encoder.encode_lines(masked_lines).ids.tolist() == expected


def test_ids_survive_cache_eviction_and_the_surrogate_range(monkeypatch):
    monkeypatch.setattr(form_ids, "MAX_CACHED_CHUNKS", 2)
    encoder = FormEncoder(f"w{index}" for index in range(70_000))
    indices = [0, 0xD800, 0xDC00, 69_999, 0, 0xD800]
    ids, _ = encoder.encode_lines([" ".join(f"w{index}" for index in indices)])
    assert (ids[:-1] - len(SpecialId)).tolist() == indices


@pytest.mark.parametrize("threshold", [None, 0.8])
def test_gate_keeps_99_percent_of_edits_and_adds_none(threshold):
    pipeline = Literalizer(threshold=threshold).pipeline
    expected, actual = collect_edits(remove_gate(pipeline), NEWS), collect_edits(pipeline, NEWS)
    assert len(expected) > 500
    assert actual <= expected
    assert len(actual) >= 0.99 * len(expected)


def test_gate_rejects_most_literal_sentences_that_pass_the_prefilter(shipped):
    texts = (SENTENCE_DIRECTORY / "literal-dev.txt").read_text("utf-8").splitlines()
    texts = [text.replace("[", "").replace("]", "") for text in texts]
    gated_count, ungated_count = (
        sum(line.is_tagged for line in pipeline.analyzer.analyze_lines(texts, all_verbs=False))
        for pipeline in (shipped.pipeline, remove_gate(shipped.pipeline))
    )
    assert gated_count < ungated_count / 2


def test_gate_was_trained_on_nearly_all_verbs_as_they_are(shipped):
    """Verbs that were edited since bypass it. If there are many, train it again."""
    checksums = shipped.pipeline.lexicon.verb_checksums
    unchanged = checksums.items() & shipped.pipeline.model.gate.metadata.verb_checksums.items()
    assert len(unchanged) > 0.95 * len(checksums)


def test_every_idiom_match_is_selected(shipped, gate):
    index = shipped.pipeline.idiom_detector.index
    texts = [text for idiom in shipped.pipeline.lexicon.idioms for text in idiom.examples]
    selections = gate(texts)
    matches = [
        (line_index, match)
        for line_index, text in enumerate(texts)
        for match in index.find_matches(LineTokens(text).forms)
    ]
    assert len(matches) > 2000
    for line_index, match in matches:
        assert set(selections[line_index].idiom_words) & set(match.positions), texts[line_index]


@given(st.lists(st.sampled_from(["they let", "down we go", "kick", "bucket", "let it down"])))
def test_selection_does_not_depend_on_adjacent_lines(gate, texts):
    alone = {index: gate([text]).get(0) for index, text in enumerate(texts)}
    assert gate(texts) == {index: each for index, each in alone.items() if each}


def test_logits_do_not_depend_on_the_batch(gate):
    _, inputs = gate._featurize(gate._network_ids[gate._encoder.encode_lines(NEWS[:100]).ids])
    alone = [
        gate._model.compute_logits(type(inputs)(*(each[row : row + 1] for each in inputs)))
        for row in range(len(inputs.verbs))
    ]
    assert np.array_equal(np.concatenate(alone), gate._model.compute_logits(inputs))


@given(st.lists(st.sampled_from([line for line in NEWS if line.endswith("s.")]), max_size=4))
def test_selection_does_not_depend_on_adjacent_sentences(gate, sentences):
    expected = [verb for text in sentences for verb in list_selected_verbs(gate, text)]
    assert list_selected_verbs(gate, " ".join(f'"{text}"' for text in sentences)) == expected


@given(st.sampled_from(NEWS), st.sampled_from([str.upper, str.lower, moses.tokenize_line]))
def test_selection_does_not_depend_on_case_or_tokenization(gate, text, transform):
    assert list_selected_verbs(gate, mask_markup(transform(text))) == list_selected_verbs(
        gate, text
    )


def test_empty_batch_and_empty_lines_select_nothing(gate):
    assert gate([]) == gate(["", " "]) == {}


@pytest.mark.parametrize("text", ["Der Hund ist nicht in der Stadt.", "Собака не в городе."])
def test_foreign_line_is_still_reported(shipped, text):
    assert shipped.rewrite(text).skipped is Skipped.NOT_ENGLISH


def test_users_sense_bypasses_the_network(gate, tmp_path):
    assert list_selected_verbs(gate, LITERAL_SENTENCE) == []
    (tmp_path / "seeds.txt").write_text("cook.mine: cook X (worn)\nwhen X: rice -> boil X\n")
    literalizer = Literalizer(seeds=tmp_path / "seeds.txt")
    assert list_selected_verbs(literalizer.pipeline.analyzer.gate, LITERAL_SENTENCE) == ["cooked"]
    assert literalizer.literalize(LITERAL_SENTENCE) == "She boiled the rice and took a cup."


def test_extending_a_shipped_group_bypasses_the_network(tmp_path):
    (tmp_path / "seeds.txt").write_text("@plan = rice\n")
    gate = Literalizer(seeds=tmp_path / "seeds.txt").pipeline.analyzer.gate
    assert {"cooked", "took"} <= set(list_selected_verbs(gate, LITERAL_SENTENCE))


def test_only_a_copy_of_the_shipped_model_has_a_gate(shipped, tmp_path):
    model = shipped.pipeline.model
    directory = shutil.copytree(model.directory, tmp_path / "model")
    assert Model(directory).gate is not None
    write_manifest(directory, [], model.manifest.settings | {"sps_threshold": 0.5})
    assert Model(directory).gate is None


def test_tentative_edits_use_the_gate_of_their_threshold(shipped):
    rewrites = add_tentative_edits(list(shipped.stream(NEWS)), shipped)
    lowered = Literalizer(threshold=TENTATIVE_THRESHOLD).stream(NEWS)
    for actual, expected in zip(rewrites, lowered, strict=True):
        tentative = {e.start for e in expected.edits if e.score < shipped.pipeline.scorer.threshold}
        assert tentative <= {edit.start for edit in actual.edits}
