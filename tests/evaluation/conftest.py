"""A text whose metaphors a shell engine translates badly, so that the filter changes its scores."""

import pytest

NAMES = "Ann Ben Cid Dee Eva Fay Gus Hal Ida Jon Kay Lee".split()


@pytest.fixture(autouse=True)
def directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path


@pytest.fixture
def texts(directory):
    """The engine `tr a-z A-Z` matches `literal` after the filter, and `figurative` before it."""
    lines = [f"{name} devoured the book." for name in NAMES] + ["It rained.", "", "It rained."]
    source = "\n".join(lines) + "\n"
    (directory / "source").write_text(source)
    (directory / "figurative").write_text(source.upper())
    (directory / "literal").write_text(source.replace("devoured", "read").upper())
    return lines


@pytest.fixture
def run_with_seeds(cli, literalizer):
    """Run a subcommand with the fixture's senses."""
    return lambda *arguments: cli(*arguments, "--seeds", literalizer.settings.seeds[0])
