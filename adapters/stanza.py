"""A Stanza processor. Importing this module registers it as `literalize`."""

from collections.abc import Mapping
from typing import Any, ClassVar

from literalize import Literalizer
from literalize.errors import MissingExtraError

try:
    from stanza import Document
    from stanza.pipeline.processor import Processor, register_processor
except ImportError as error:
    raise MissingExtraError("the Stanza processor", "stanza") from error

# Stanza adds these to the configuration of every processor.
_HOST_KEYS = ("lang", "mode", "model_path", "pretagged")


class LiteralizeProcessor(Processor):  # type: ignore[misc]
    """A pipeline's keyword `literalize_threshold` is `Literalizer`'s `threshold`, and so on."""

    PROVIDES_DEFAULT: ClassVar = {"literalize"}
    REQUIRES_DEFAULT: ClassVar = {"tokenize"}

    def __init__(self, config: Mapping[str, Any], pipeline: Any, device: Any) -> None:
        super().__init__(config, pipeline, device)
        self.literalizer = Literalizer(**{k: v for k, v in config.items() if k not in _HOST_KEYS})

    def process(self, doc: Any) -> Any:
        return self.bulk_process([doc])[0]

    def bulk_process(self, docs: list[Any]) -> list[Any]:
        for doc, rewrite in zip(docs, self.literalizer.stream(map(_get_text, docs)), strict=True):
            doc._literal_rewrite = rewrite
        return docs


def _get_text(doc: Any) -> str:
    """A document that was built from words, as from CoNLL-U, has no text of its own."""
    if doc.text is not None:
        return str(doc.text)
    return " ".join(token.text for token in doc.iter_tokens())


def _get_literalized(doc: Any) -> str | None:
    return None if doc.literal_rewrite is None else str(doc.literal_rewrite.text)


# A notebook may reload this module, and Stanza would then run the processor twice.
if not hasattr(Document, "literalized"):
    register_processor("literalize")(LiteralizeProcessor)
    Document.add_property("literal_rewrite")
    Document.add_property("literalized", getter=_get_literalized)
