"""Stanza as a host and as the parser, with a real pipeline trained on `tiny_stanza`'s treebank."""

import json
import shutil

import pytest
import stanza

import literalize.adapters.stanza  # noqa: F401
from literalize import Literalizer
from literalize.errors import ModelError, SettingsError

CASES = {
    "She devoured the book.": "She read the book.",
    "The deal was killed.": "The deal was ended.",
    "He brushed the claim aside.": "He dismissed the claim.",
    "They killed the lion.": "They killed the lion.",
    "": "",
    "\ufeffIt rained.  They buried the plan.\r": "\ufeffIt rained.  They gave up the plan.\r",
    'She <b class="x">devoured</b> the bo<i>ok</i>.': 'She <b class="x">read</b> the bo<i>ok</i>.',
    "{name} killed the deal.": "{name} ended the deal.",
    "They didn &apos;t kill the deal": "They didn &apos;t end the deal",
    "They killed\tthe deal.": "They killed\tthe deal.",
    "It rained\tThey killed the deal.": "It rained\tThey ended the deal.",
    "They killed the deal.\0": "They killed the deal.\0",
    "\udcff &nbsp; &#32; <b></b>": "\udcff &nbsp; &#32; <b></b>",
}


def build_stanza_pipeline(directory, processors, **options):
    return stanza.Pipeline(
        "en", str(directory), processors=processors, download_method=None, **options
    )


@pytest.fixture(scope="module")
def nlp(stanza_downloads, seeds):
    processors = "tokenize,pos,lemma,depparse,literalize"
    return build_stanza_pipeline(stanza_downloads, processors, literalize_seeds=seeds)


@pytest.fixture(scope="module")
def stanza_literalizer(stanza_models, seeds):
    return Literalizer(seeds=seeds, parser="stanza", stanza_models=stanza_models)


def test_the_processor_annotates_a_document(nlp):
    doc = nlp("She devoured the book. It rained.")
    assert doc.literalized == "She read the book. It rained."
    (edit,) = doc.literal_rewrite.edits
    verb = doc.sentences[0].words[1]
    assert (edit.start, edit.end, "root") == (verb.start_char, verb.end_char, verb.deprel)


def test_the_processor_gives_the_plain_filters_edits_in_bulk(nlp, texts, rewrites):
    assert [doc.literal_rewrite for doc in nlp.bulk_process(texts)] == rewrites


def test_the_processor_takes_tokens(stanza_downloads, seeds):
    nlp = build_stanza_pipeline(
        stanza_downloads, "tokenize,literalize", tokenize_pretokenized=True, literalize_seeds=seeds
    )
    words = ["She", "devoured", "the", "book"]
    built = stanza.Document([[{"id": n, "text": word} for n, word in enumerate(words, 1)]])
    assert built.literalized is None
    assert nlp([words]).literalized == nlp(built).literalized == "She read the book"


def test_the_processor_refuses_an_unknown_option(stanza_downloads):
    with pytest.raises(TypeError, match="treshold"):
        build_stanza_pipeline(stanza_downloads, "tokenize,literalize", literalize_treshold=0.5)


@pytest.mark.parametrize(("source", "expected"), CASES.items(), ids=map(ascii, CASES))
def test_the_parser_gives_clauses(stanza_literalizer, source, expected):
    assert stanza_literalizer.literalize(source) == expected


def test_clauses_come_from_stanzas_parse(stanza_literalizer, literalizer):
    # The tiny treebank parses "this book" as a temporal modifier, like "this morning".
    assert stanza_literalizer.literalize("We devoured this book.") == "We devoured this book."
    assert literalizer.literalize("We devoured this book.") == "We read this book."


def test_the_parser_does_not_depend_on_the_batch(stanza_literalizer):
    lines = [*CASES, "They killed the deal " * 300]
    assert list(stanza_literalizer.stream(lines)) == list(map(stanza_literalizer.rewrite, lines))


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_command_line_takes_stanzas_downloads(spawn, stanza_downloads, jobs):
    process = spawn("--parser", "stanza", "--stanza-models", stanza_downloads, "--jobs", jobs)
    assert process.communicate(b"She devoured the book.\n") == (b"She read the book.\n", b"")


def test_fingerprint_depends_on_the_model_contents(
    stanza_literalizer, literalizer, stanza_models, seeds, tmp_path
):
    def compute_fingerprint():
        return Literalizer(seeds=seeds, parser="stanza", stanza_models=tmp_path).fingerprint

    shutil.copytree(stanza_models, tmp_path, dirs_exist_ok=True)
    assert compute_fingerprint() == stanza_literalizer.fingerprint != literalizer.fingerprint
    tagger = stanza.models.pos.trainer.Trainer(model_file=str(tmp_path / "pos.pt"), device="cpu")
    next(tagger.model.parameters()).data += 1
    tagger.save(str(tmp_path / "pos.pt"))
    assert compute_fingerprint() != stanza_literalizer.fingerprint


def test_error_names_missing_models(run_filter, tmp_path):
    result = run_filter("--parser", "stanza", "--stanza-models", tmp_path)
    assert f"no Stanza models at {tmp_path}" in result.error


def test_error_names_damaged_models(stanza_models, tmp_path):
    shutil.copytree(stanza_models, tmp_path, dirs_exist_ok=True)
    (tmp_path / "depparse.pt").write_bytes(b"truncated")
    with pytest.raises(ModelError, match="cannot load Stanza"):
        Literalizer(parser="stanza", stanza_models=tmp_path).rewrite("")
    (tmp_path / "resources.json").write_text(json.dumps({"de": {}}))
    with pytest.raises(ModelError, match="cannot load Stanza"):
        Literalizer(parser="stanza", stanza_models=tmp_path).rewrite("")


def test_contradictory_options_are_refused():
    with pytest.raises(SettingsError, match="give both"):
        Literalizer(stanza_models="models")
    with pytest.raises(SettingsError, match="no parser 'spacy'; use bundled or stanza"):
        Literalizer(parser="spacy")
