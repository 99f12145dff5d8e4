"""`literalize inspect`."""

from collections.abc import Sequence
from pathlib import Path

from click import argument, command, echo

from literalize.cli.options import file_option, model_option
from literalize.literalizer import Literalizer


@command()
@argument("word", help="A noun, a name or a verb, such as 'edge up'.")
@model_option
@file_option("--seeds", multiple=True, help="Show these files' links too. Repeatable.")
@file_option("--glossary", multiple=True, help="Show these files' phrases too. Repeatable.")
def inspect_word(
    word: str, model: Path | None, seeds: Sequence[Path], glossary: Sequence[Path]
) -> None:
    """Show a model's data for a word."""
    from literalize.reporting.inspection import describe_word

    pipeline = Literalizer(model, seeds=seeds, glossary=glossary).pipeline
    echo("\n".join(describe_word(pipeline, word)).encode(errors="replace"))
