"""`train --base`, `harvest` and `inspect`, from a small base."""

import re
import shutil
from itertools import product

import numpy as np
import pytest

from literalize import Literalizer
from literalize.analyze.units import TextUnit
from literalize.errors import ModelError
from literalize.lexicon.parser import read_lexicon
from literalize.model.loader import Model
from literalize.model.manifest import write_manifest
from literalize.model.noun_senses import NounSenses
from literalize.model.relations import Hypernyms
from literalize.model.vectors import Vectors
from literalize.training import domain

SEEDS = "brew.cause: brew X (vivid)\n when X: anger fear excitement -> provoke X\n"


def make_sentences(verbs, nouns):
    return "".join(f"They {v} the {n}.\n" for v, n in product(verbs.split(), nouns.split() * 4))


@pytest.fixture(scope="module")
def directory(tmp_path_factory, cli):
    directory = tmp_path_factory.mktemp("domain")
    general = make_sentences("poured brewed spilled", "tea coffee milk")
    general += make_sentences("provoked resented noticed", "excitement anger fear")
    (directory / "general.txt").write_text(general)
    (directory / "domain.txt").write_text(make_sentences("provoked resented noticed", "volatility"))
    (directory / "seeds.txt").write_text(SEEDS)
    small_options = ["--noun-clusters", 2, "--verb-clusters", 2, "--sps-threshold", 0]
    cli("train", directory / "general.txt", "-o", directory / "base", *small_options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(domain, "MIN_VERB_COUNT", 10)
        result = cli(
            "train",
            directory / "domain.txt",
            "--base",
            directory / "base",
            "-o",
            directory / "extended",
        )
    assert result.status == 0, result.stderr
    return directory


@pytest.fixture(scope="module")
def pipeline(directory):
    return Literalizer(directory / "extended", seeds=directory / "seeds.txt", threshold=0).pipeline


def explain_detection(pipeline, text):
    (line,) = pipeline.analyzer.analyze_lines([text])
    clause = line.clauses[0]._replace(metaphoricity=0.9)
    detection = pipeline.propose_edits(clause).detection
    return detection and detection.explanation


def test_domain_extends_counts_and_keeps_base_clusters(directory):
    base, extended = Model(directory / "base"), Model(directory / "extended")
    assert (
        extended.counts.get_pair_count("provoke", "patient", "volatility") == 1 + 3 * 3
    )  # 72 verbs to 12
    assert extended.counts.get_pair_count("pour", "patient", "tea") == 4
    assert extended.noun_clusters.get_cluster_members("anger") == [
        *base.noun_clusters.get_cluster_members("anger"),
        "volatility",
    ]
    assert extended.preferences.get_association("provoke", "patient", "volatility") > 0
    assert [source["name"] for source in extended.manifest.sources] == ["general.txt", "domain.txt"]
    assert (base.enabled_tables, extended.enabled_tables) == (set(), set(domain.ENABLED_TABLES))


@pytest.mark.parametrize(
    ("base", "output", "options", "expected_message"),
    [
        ("base", "new", [], "too few to learn a domain from"),
        ("base", "base", [], "is the base"),
        ("missing", "new", [], "no model at"),
        ("base", "new", ["--nouns", 500], "--base keeps its clusters"),
    ],
)
def test_invalid_domain_run_writes_no_model(
    directory, cli, base, output, options, expected_message
):
    result = cli(
        "train",
        directory / "domain.txt",
        "--base",
        directory / base,
        "-o",
        directory / output,
        *options,
    )
    assert result.status == 1
    assert expected_message in result.stderr.splitlines()[-1]
    assert not (directory / "new").exists()


def test_listed_optional_table_is_validated(directory, tmp_path):
    copy = shutil.copytree(directory / "base", tmp_path / "copy")
    table = copy / "hypernyms.json"
    table.write_bytes(b'{"terms": {"tea": 1}}')
    for _ in "by its checksum", "by its contents":
        with pytest.raises(ModelError, match=r"damaged \(hypernyms.json\)"):
            Model(copy)
        write_manifest(copy, [], {"sps_threshold": 0})


def test_neighbor_backoff_scores_below_listed_noun(pipeline, monkeypatch):
    text = "They brewed the volatility."
    assert explain_detection(pipeline, text).startswith("the noun's neighbor")
    # Backoff must not depend on the network's metaphoricity for this synthetic sentence.
    monkeypatch.setattr("literalize.detect.sense_detector.MIN_BACKOFF_METAPHORICITY", 0)
    (backoff_edit,) = pipeline.rewrite([TextUnit(text)])[0][0].edits
    assert backoff_edit.replacement == "provoked"
    assert 0 < backoff_edit.score < 1
    (listed_edit,) = pipeline.rewrite([TextUnit("They brewed the anger.")])[0][0].edits
    assert listed_edit.score == 1


def test_hypernym_backoff_matches_unlisted_noun(pipeline, monkeypatch):
    text = "They brewed the agoraphobia."
    assert explain_detection(pipeline, text) is None
    monkeypatch.setattr(pipeline.model, "hypernyms", Hypernyms({}, {"agoraphobia": {"fear": 0.9}}))
    assert explain_detection(pipeline, text) == "the noun's hypernym 'fear'"
    monkeypatch.setattr(pipeline.model, "enabled_tables", frozenset())
    assert explain_detection(pipeline, text) is None


def test_backoff_requires_matching_noun_sense(pipeline, monkeypatch):
    words = Vectors.from_floats(["fear", "market", "liquid"], np.eye(2)[[0, 0, 1]])
    senses = Vectors.from_floats(["volatility#0", "volatility#1"], np.eye(2))
    monkeypatch.setattr(pipeline.model, "noun_senses", NounSenses(words, senses))
    assert explain_detection(pipeline, "They brewed the volatility in the market.")
    assert explain_detection(pipeline, "They brewed the volatility in the liquid.") is None


def test_inspect_reports_every_table(directory, cli):
    options = ["--model", directory / "extended", "--seeds", directory / "seeds.txt"]
    noun = dict(
        line.split(maxsplit=1) for line in cli("inspect", "Volatility", *options).text.splitlines()
    )
    assert "anger" in noun["cluster"]
    assert "fear" in noun["neighbours"]
    assert "provoke" in noun["preferences"]
    assert re.search(r"\((V-O|S-V|V-P)\)", noun["links"])
    assert noun["senses"] == noun["hypernyms"] == "none"
    verb = cli("inspect", "brewed", *options).text
    assert "brew.cause (brew X)" in verb
    assert re.search(r"patient, SPS \d\.\d\d: \{coffee, milk, tea\} 1.00", verb)
    assert "knows no noun, name or verb 'zzyzx'" in cli("inspect", "zzyzx", *options).error


def test_harvest_writes_seeds_that_filter_applies(directory, cli, monkeypatch):
    monkeypatch.setattr("literalize.training.harvest.MIN_BACKOFF_METAPHORICITY", 0)
    monkeypatch.setattr("literalize.detect.sense_detector.MIN_BACKOFF_METAPHORICITY", 2)
    text = "They brewed the volatility.\r\nThey brewed the volatility \x1b again.\r\n"
    (directory / "news.txt").write_text(text + "They brewed the anger.\n" * 3, encoding="utf-8-sig")
    options = ["--model", directory / "extended", "--seeds", directory / "seeds.txt"]
    harvest_path = directory / "found.txt"
    assert (
        "listed 1 of 1"
        in cli("harvest", directory / "news.txt", "-o", harvest_path, *options).stderr
    )
    assert "  when X: volatility -> provoke X # uses: 2\n" in harvest_path.read_text()
    (sense,) = read_lexicon([harvest_path]).senses
    assert "They brewed the volatility again." in sense.examples
    filtered = cli(*options, "--seeds", harvest_path, stdin="They brewed the volatility.\n")
    assert filtered.text == "They provoked the volatility.\n"
    assert (
        "may contain your review"
        in cli("harvest", directory / "news.txt", "-o", harvest_path).error
    )
