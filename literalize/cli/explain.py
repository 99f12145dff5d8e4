"""`literalize explain`."""

from click import argument, command, echo

from literalize.cli.options import with_literalizer
from literalize.literalizer import Literalizer


@command()
@argument("sentence", help="The text, in quotes.")
@with_literalizer
def explain_sentence(sentence: str, literalizer: Literalizer) -> None:
    """Show, for each verb of a sentence, why it was or was not edited."""
    from literalize.reporting.explanation import explain_line

    reports = ("\n".join(explain_line(literalizer.pipeline, line)) for line in sentence.split("\n"))
    echo("\n\n".join(reports).encode(errors="surrogateescape"))
