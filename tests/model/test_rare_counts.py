"""The table of the pairs that are pruned from the main counts."""

from collections import Counter

import numpy as np
import pytest

from literalize.errors import ModelError
from literalize.model import counts, manifest
from literalize.model.loader import Model, get_resource_path
from literalize.training import corpus_counts

WORDS_FILE, PAIRS_FILE = counts.RARE_FILES


@pytest.fixture
def model_directory(tmp_path):
    """The shipped model, without its rare counts or a manifest."""
    for path in get_resource_path("default").iterdir():
        if path.name not in (manifest.FILE_NAME, *counts.RARE_FILES):
            (tmp_path / path.name).symlink_to(path)
    return tmp_path


def load_model(directory):
    manifest.write_manifest(directory, [], {"sps_threshold": 1.0})
    return Model(directory)


def write_rare_counts(directory):
    table = counts.Counts.from_triples({"eat": {"patient": 1}}, {("eat", "patient", "kale"): 1})
    table.save(directory, counts.RARE_FILES)
    return table


def test_the_two_tables_partition_the_pairs(monkeypatch):
    monkeypatch.setattr(corpus_counts, "MAX_PAIRS_IN_MODEL", 1)
    monkeypatch.setattr(corpus_counts, "MAX_VERBS_IN_MODEL", 1)
    frequent_triples = {("eat", "patient", "bread"): 3}
    rare_triples = {("eat", "patient", "kale"): 1, ("gnaw", "patient", "bone"): 2}
    frames = Counter({("eat", "patient"): 4, ("gnaw", "patient"): 2})
    total = corpus_counts.CorpusCounts(frames, Counter(frequent_triples | rare_triples))
    frequent_counts = total.to_counts()
    assert dict(frequent_counts.iter_triples()) == frequent_triples
    assert dict(total.to_rare_counts(frequent_counts).iter_triples()) == rare_triples


def test_a_listed_table_is_loaded(model_directory):
    write_rare_counts(model_directory)
    assert load_model(model_directory).rare_counts.get_pair_count("eat", "patient", "kale") == 1


def test_a_model_without_the_table_has_no_rare_pairs(model_directory):
    assert load_model(model_directory).rare_counts.get_pair_count("eat", "patient", "kale") == 0


def test_the_checksum_is_verified_only_on_request(model_directory):
    write_rare_counts(model_directory)
    load_model(model_directory)
    (model_directory / PAIRS_FILE).write_bytes(b"truncated")
    model = Model(model_directory)
    with pytest.raises(ModelError, match=rf"{PAIRS_FILE}.*checksum"):
        _ = model.rare_counts


def test_an_invalid_table_is_rejected(model_directory):
    arrays = dict(write_rare_counts(model_directory).arrays, verbs=np.array([7], np.uint8))
    np.savez(model_directory / PAIRS_FILE, **arrays)
    model = load_model(model_directory)
    with pytest.raises(ModelError, match=rf"{PAIRS_FILE}.*'verbs' has the index 7"):
        _ = model.rare_counts
