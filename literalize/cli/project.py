"""`literalize project`."""

from pathlib import Path

from click import argument, command

from literalize.alignment import word_links
from literalize.cli.options import output_option
from literalize.io.outputs import OUTPUT_OPTION, open_outputs


@command()
@argument(
    "filter_links",
    type=Path,
    metavar="OURS",
    help="Links from the original to the filter's output.",
)
@argument(
    "translation_links",
    type=Path,
    metavar="THEIRS",
    help="Links from the filter's output to its translation.",
)
@output_option
def project_links(filter_links: Path, translation_links: Path, output: Path | None) -> None:
    """Link a translation's words to the original source.

    Composes the links that --pharaoh wrote with an engine's or aligner's, also in Pharaoh format.
    After 'translate', align the translation with the text that its --literal wrote.
    """
    with open_outputs(
        output, {}, [("the input", filter_links), ("the input", translation_links)]
    ) as outputs:
        for line in word_links.project_links(filter_links, translation_links):
            outputs[OUTPUT_OPTION].write(f"{line}\n".encode())
