"""The component, which these tests reach only through spaCy's entry points."""

import subprocess
import sys
from dataclasses import asdict

import pytest
import spacy
from spacy.tokens import DocBin

from literalize import Literalizer


def build_pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("literalize", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp(seeds):
    return build_pipeline(seeds=seeds)


def test_a_doc_has_the_literal_text_and_its_metaphors(nlp, texts, rewrites):
    doc = nlp(texts[3])
    assert (doc.text, doc._.literalized) == (texts[3], rewrites[3].text)
    spans = doc.spans["metaphors"]
    assert tuple(span._.metaphor for span in spans) == rewrites[3].metaphors
    assert "killed" in spans[0].text
    assert (spans[1].text, spans[1].label_) == ("brushed", "METAPHOR")
    assert doc[:1]._.metaphor is None
    assert nlp.make_doc("Unseen.")._.literalized is None


@pytest.mark.parametrize("process_count", [1, 2])
def test_pipe_gives_the_plain_filters_edits(nlp, texts, rewrites, process_count):
    docs = list(nlp.pipe(texts * 3, n_process=process_count, batch_size=4))
    assert [doc._.literal_rewrite for doc in docs] == rewrites * 3
    assert [len(doc.spans["metaphors"]) for doc in docs] == [len(r.metaphors) for r in rewrites] * 3


def test_results_survive_a_doc_bin(nlp, texts, rewrites):
    saved = DocBin(docs=nlp.pipe(texts), store_user_data=True).to_bytes()
    docs = DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab)
    assert [doc._.literal_rewrite for doc in docs] == rewrites


def test_a_saved_pipeline_loads_in_a_new_process_with_no_import(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    script = (
        "import spacy, sys; nlp = spacy.load(sys.argv[1]); print('onnxruntime' in sys.modules); "
        "print(nlp('They buried the plan.')._.literalized)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert output == "False\nThey gave up the plan.\n"


def test_detection_alone_marks_spans(seeds):
    doc = build_pipeline(seeds=[seeds], detect_only=True)("It rained.\nShe devoured the book.")
    assert doc._.literalized == doc.text
    assert "devoured" in [span.text for span in doc.spans["metaphors"]]


def test_every_setting_is_offered_with_its_default():
    nlp, settings = build_pipeline(), Literalizer().settings
    assert nlp.get_pipe("literalize").literalizer.settings == settings
    assert nlp.get_pipe_config("literalize").keys() == {"factory", *asdict(settings)}
