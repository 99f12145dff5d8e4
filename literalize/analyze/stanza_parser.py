"""Parse with Stanza instead of the bundled analyzer.

Stanza is given the bundled tokenizer's sentences, so it sees no markup, no clause crosses a
tab, offsets are exact, and no sentence is long enough to stall it.
"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from literalize.analyze.clauses import Sentence
from literalize.analyze.masking import INVISIBLE, OPAQUE
from literalize.analyze.tokens import unescape_word
from literalize.analyze.trees import Columns
from literalize.analyze.units import AnalyzedLine, LocatedTree
from literalize.errors import MissingExtraError, ModelError
from literalize.model.manifest import compute_file_checksum

try:
    import stanza
    from stanza.resources.common import DEFAULT_MODEL_DIR
except ImportError as error:
    raise MissingExtraError("--parser stanza", "stanza") from error

_PROCESSORS = ("pos", "lemma", "depparse")
_EMBEDDINGS = ("pretrain", "forward_charlm", "backward_charlm")
_RESOURCE_INDEX = "resources.json"
_PLACEHOLDER_NAME = "Smith"
_ERROR_HINT = (
    "run  python -c \"import stanza; stanza.download('en')\"  or give --stanza-models a "
    "directory with pos.pt, lemma.pt and depparse.pt"
)


class StanzaParser:
    def __init__(self, model_directory: str | None) -> None:
        """`model_directory` holds Stanza's downloads, or a user's own model files."""
        directory = Path(model_directory or DEFAULT_MODEL_DIR)
        is_download = (directory / _RESOURCE_INDEX).is_file()
        if not is_download and not all(
            (directory / f"{name}.pt").is_file() for name in _PROCESSORS
        ):
            raise ModelError(f"no Stanza models at {directory}: {_ERROR_HINT}")
        try:
            self._stanza = (
                _load_pipeline(dir=str(directory))
                if is_download
                else _load_custom_pipeline(directory)
            )
        except Exception as error:
            # Stanza and PyTorch raise a dozen unrelated exception types for an invalid file.
            cause = str(error).partition("\n")[0][:200] or type(error).__name__
            raise ModelError(
                f"cannot load Stanza from {directory} ({cause}): {_ERROR_HINT}"
            ) from error

    @cached_property
    def checksum(self) -> str:
        """Identifies Stanza's release and the contents of every model file in use."""
        paths = {
            path
            for name, path in self._stanza.config.items()
            if name.startswith(_PROCESSORS) and name.endswith("_path")
        }
        return " ".join(
            [stanza.__version__, *sorted(compute_file_checksum(Path(path)) for path in paths)]
        )

    def parse_lines(self, lines: Sequence[AnalyzedLine]) -> list[list[LocatedTree]]:
        sentences = [
            _to_treebank_words(sentence.words) for line in lines for sentence in line.sentences
        ]
        trees = iter(self._stanza(sentences).sentences if sentences else ())
        return [[_locate_tree(each, next(trees)) for each in line.sentences] for line in lines]


def _load_pipeline(**options: Any) -> Any:
    return stanza.Pipeline(
        "en",
        processors=("tokenize", *_PROCESSORS),
        tokenize_pretokenized=True,
        download_method=None,
        logging_level="ERROR",
        **options,
    )


def _load_custom_pipeline(directory: Path) -> Any:
    paths = {f"{name}_model_path": str(directory / f"{name}.pt") for name in _PROCESSORS}
    for name in _EMBEDDINGS:
        if (path := directory / f"{name}.pt").is_file():
            paths |= {f"{processor}_{name}_path": str(path) for processor in _PROCESSORS}
    # Stanza requires a resource index, even when every model path is given.
    with TemporaryDirectory() as resource_directory:
        Path(resource_directory, _RESOURCE_INDEX).write_text("{}")
        return _load_pipeline(dir=resource_directory, allow_unknown_language=True, **paths)


def _to_treebank_words(words: Sequence[str]) -> list[str]:
    """Apply treebank conventions: no markup, no escapes, and `did n't`."""
    treebank_words: list[str] = []
    for word in words:
        text = unescape_word(word.replace(INVISIBLE, ""))
        if (
            text.lower() in ("'t", "’t")
            and treebank_words
            and treebank_words[-1][1:].endswith(("n", "N"))
        ):
            treebank_words[-1], text = treebank_words[-1][:-1], treebank_words[-1][-1] + text
        treebank_words.append(_PLACEHOLDER_NAME if word[0] == OPAQUE else text.strip() or "_")
    return treebank_words


def _locate_tree(sentence: Sentence, tree: Any) -> LocatedTree:
    rows = (
        (text, word.upos, word.xpos or "_", word.feats or "_", word.head - 1, word.deprel)
        for text, word in zip(sentence.words, tree.words, strict=True)
    )
    spans = list(map(sentence.get_span, range(len(sentence.words))))
    return LocatedTree(Columns(*zip(*rows, strict=True)), spans)
