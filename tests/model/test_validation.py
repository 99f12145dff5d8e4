"""Model directories with valid checksums and invalid contents."""

import json
import math

import numpy as np
import pytest

from literalize import Literalizer
from literalize.errors import ModelError
from literalize.model import manifest
from literalize.model.loader import Model, get_resource_path
from literalize.score.classifier import EditClassifier


@pytest.fixture
def load_modified_model(tmp_path):
    """Load the shipped model with one file rewritten by `modify(source, destination)`."""
    source_directory = get_resource_path("default")

    def load_model(name, modify):
        for path in source_directory.iterdir():
            if path.name not in (name, manifest.FILE_NAME):
                (tmp_path / path.name).symlink_to(path)
        modify(source_directory / name, tmp_path / name)
        if name != manifest.FILE_NAME:
            fields = json.loads((source_directory / manifest.FILE_NAME).read_bytes())
            fields["checksums"][name] = manifest.compute_file_checksum(tmp_path / name)
            (tmp_path / manifest.FILE_NAME).write_text(json.dumps(fields))
        return Model(tmp_path)

    return load_model


def append_bytes(data):
    return lambda source, destination: destination.write_bytes(source.read_bytes() + data)


def truncate(source, destination):
    destination.write_bytes(source.read_bytes()[:100])


def replace_fields(**fields):
    return lambda source, destination: destination.write_text(
        json.dumps(json.loads(source.read_bytes()) | fields)
    )


def replace_arrays(**arrays):
    return lambda source, destination: np.savez(destination, **dict(np.load(source)) | arrays)


def test_shipped_model_is_valid(literalizer):
    assert literalizer.pipeline.model.validate_tables(trusted_checksums={}) is None


@pytest.mark.parametrize(
    ("name", "modify", "expected_reason"),
    [
        ("analyser.onnx", truncate, "INVALID_PROTOBUF"),
        ("vocabulary.txt", append_bytes(b"\nxq" * 99_999), "out of data bounds"),
        ("verb-vectors.npz", truncate, "not a zip file"),
        ("verb-vectors.npz", replace_arrays(rows=np.ones((1, 3), np.int8)), "'rows' is int8[1, 3]"),
        ("verb-vectors.npz", replace_arrays(words=np.array([{"a pickle": 1}])), "allow_pickle"),
        ("counts.npz", replace_arrays(verbs=np.zeros(1, np.uint8)), "'verbs' has length 1,"),
        ("counts.json", replace_fields(slots=[""]), "$.slots[0]"),
        ("preferences.npz", replace_arrays(strengths=np.zeros((1, 1))), "'strengths' has shape"),
        ("morphology.json", replace_fields(verbs={"read": ["read"]}), "$.verbs"),
        ("morphology.json", truncate, "line 1 column"),
        ("wordnet-verbs.json", replace_fields(senses={"read": [10**9]}), "synset 1000000000"),
        ("wordnet-verbs.json", replace_fields(senses={"read": [-1]}), "$.senses"),
        ("wordnet-nouns.json", replace_fields(food=["tea"]), "Expected `str`, got `array`"),
        ("neighbours.json", replace_fields(adverbs={}), "unknown field `adverbs`"),
        ("hypernyms.json", replace_fields(pattern_weights={"X like Y": 1}), "no key 'bias'"),
        ("scorer.json", replace_fields(threshold=float("nan")), "$.threshold"),
        ("scorer.json", replace_fields(weights={"bias": [1e308, 0]}), "$.weights"),
        ("scorer.json", replace_fields(calibration="steep"), "$.calibration"),
    ],
)
def test_invalid_table_error_names_file_and_reason(
    load_modified_model, capfd, name, modify, expected_reason
):
    with pytest.raises(ModelError, match=f"damaged .*{name}") as error:
        load_modified_model(name, modify)
    assert expected_reason in str(error.value)
    assert "\n" not in str(error.value)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("fields", "expected_reason"),
    [
        ({"format": "1"}, "$.format"),
        ({"checksums": {}}, "'checksums' has no key 'analyser.onnx'"),
        ({"settings": {}}, "missing required field `sps_threshold`"),
        ({"settings": {"sps_threshold": 1, "uses": "senses"}}, "$.uses"),
    ],
)
def test_invalid_manifest_error_names_key(load_modified_model, fields, expected_reason):
    with pytest.raises(ModelError, match=r"damaged \(manifest.json\)") as error:
        load_modified_model(manifest.FILE_NAME, replace_fields(**fields))
    assert expected_reason in str(error.value)


def test_manifest_accepts_everything_that_training_writes(load_modified_model):
    fields = {"sources": [{"name": "caf\udce9.txt"}], "settings": {"sps_threshold": math.inf}}
    model = load_modified_model(manifest.FILE_NAME, replace_fields(**fields))
    assert (model.manifest.sources, model.sps_threshold) == (fields["sources"], math.inf)


@pytest.mark.parametrize(("table", "weight"), [("weights", [1, 1]), ("substitute_weights", 1)])
def test_unknown_feature_in_scorer_is_model_error(load_modified_model, table, weight):
    model = load_modified_model("scorer.json", replace_fields(**{table: {"misspelled": weight}}))
    expected = f"scorer.json: '{table}' has the unknown feature 'misspelled'"
    with pytest.raises(ModelError, match=expected):
        Literalizer(model.directory).rewrite("The ruling sparked protests.")


@pytest.mark.parametrize("name", ["misspelled", "misspelled=value"])
def test_unregistered_extractor_feature_is_error(literalizer, name):
    with pytest.raises(KeyError, match=f"feature '{name}' is not in"):
        EditClassifier(literalizer.pipeline.model).compute_logits({name: 1.0})


def test_newline_in_verb_form_does_not_reach_output(load_modified_model, run_filter):
    model = load_modified_model("morphology.json", replace_fields(verbs={"read": ["re\nad"] * 5}))
    line = "She devoured the book.\n"
    assert run_filter("--model", model.directory, stdin=line).text == line


def test_inspect_replaces_lone_surrogate(load_modified_model, cli):
    def insert_surrogate(source, destination):
        destination.write_text(source.read_text().replace('"relish"', '"x\\ud800"'))

    model = load_modified_model("wordnet-verbs.json", insert_surrogate)
    assert "x?" in cli("inspect", "devour", "--model", model.directory).text
