"""Every interface offers the settings that `Settings` declares."""

import inspect
from dataclasses import asdict, fields
from pathlib import Path

import pytest

from literalize import Literalizer
from literalize.cli.main import app
from literalize.settings import Method, Parser, Settings

DEFAULTS = asdict(Settings())


def test_literalizer_has_a_parameter_for_each_setting():
    parameters = inspect.signature(Literalizer).parameters
    assert {name: parameter.default for name, parameter in parameters.items()} == DEFAULTS


def test_the_sklearn_transformer_has_the_parameters_of_literalizer():
    pytest.importorskip("sklearn")
    from literalize.adapters.sklearn import LiteralizeTransformer

    expected = dict(inspect.signature(Literalizer).parameters)
    del expected["detect_only"]  # The transformer returns only text.
    assert inspect.signature(LiteralizeTransformer).parameters == expected
    assert vars(LiteralizeTransformer()) == {name: DEFAULTS[name] for name in expected}


def test_the_command_line_has_an_option_for_each_setting():
    options = {option.name: option for option in app.params}
    for setting in fields(Settings):
        assert options[setting.name].opts == ["--" + setting.name.replace("_", "-")]
        assert options[setting.name].help


def test_a_misspelled_argument_is_an_error():
    with pytest.raises(TypeError, match="treshold"):
        Literalizer(treshold=0.5)


@pytest.mark.parametrize("config", [{"treshold": 0.5}, {"threshold": "high"}])
def test_spacy_rejects_an_invalid_config(config):
    spacy = pytest.importorskip("spacy")
    with pytest.raises(ValueError, match=next(iter(config))):
        spacy.blank("en").add_pipe("literalize", config=config)


def test_arguments_are_converted_to_plain_values():
    settings = Literalizer(
        Path("model"), method="paper", parser="stanza", seeds=Path("a"), keep=iter(["b", Path("c")])
    ).settings
    assert (settings.model, settings.seeds, settings.keep) == ("model", ("a",), ("b", "c"))
    assert settings.method is Method.PAPER
    assert settings.parser is Parser.STANZA


def test_only_the_users_paths_are_mapped_and_listed():
    settings = Settings(model="model", seeds=("a", "b"), protect=("c",), profile="mt")
    assert settings.map_paths(str.upper) == Settings(
        model="MODEL", seeds=("A", "B"), protect=("c",), profile="mt"
    )
    assert settings.list_files() == [("--seeds", Path("a")), ("--seeds", Path("b"))]
    assert Settings(profile="own").list_files() == [("--profile", Path("own"))]
