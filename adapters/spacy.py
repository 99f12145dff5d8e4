"""A spaCy component. spaCy imports this module for every pipeline, so it loads no model."""

from collections.abc import Iterable, Iterator
from dataclasses import Field, fields
from enum import StrEnum
from inspect import Parameter, signature
from itertools import tee
from typing import Any

from literalize import Literalizer, Metaphor, Rewrite
from literalize.batching import BATCH_LINES
from literalize.errors import MissingExtraError
from literalize.settings import Settings, is_repeatable

from .plain_data import deserialize_findings, serialize_findings

try:
    from spacy.language import Language
    from spacy.tokens import Doc, Span
except ImportError as error:
    raise MissingExtraError("the spaCy component", "spacy") from error

SPANS_KEY = "metaphors"
LABEL = "METAPHOR"

# Only plain data in `user_data` survives `n_process` and `DocBin`, so the extensions are getters.
_FINDINGS_KEY = "literalize"


class LiteralizeComponent:
    def __init__(self, literalizer: Literalizer) -> None:
        self.literalizer = literalizer

    def __call__(self, doc: Doc) -> Doc:
        return _annotate_doc(doc, self.literalizer.rewrite(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = BATCH_LINES) -> Iterator[Doc]:
        docs, lookahead = tee(docs)
        rewrites = self.literalizer.stream((doc.text for doc in lookahead), batch_size)
        return map(_annotate_doc, docs, rewrites, strict=True)


def make_component(nlp: Language, name: str, **config: Any) -> LiteralizeComponent:
    """Build the component. The keys of `config` are the arguments of `Literalizer`."""
    return LiteralizeComponent(Literalizer(**config))


def _to_parameter(setting: Field[Any]) -> Parameter:
    """Describe a setting in the JSON types of a spaCy config."""
    annotation: Any = setting.type
    default = setting.default
    if is_repeatable(setting):
        annotation, default = str | list[str], []
    elif isinstance(default, StrEnum):
        annotation, default = str, default.value
    return Parameter(setting.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _register_factory() -> None:
    """spaCy validates a config against the factory's signature, so list the settings there."""
    nlp, name, _ = signature(make_component).parameters.values()
    parameters = list(map(_to_parameter, fields(Settings)))
    vars(make_component)["__signature__"] = signature(make_component).replace(
        parameters=[nlp, name, *parameters]
    )
    Language.factory(
        "literalize",
        assigns=["doc.spans", "doc._.literalized", "doc._.literal_rewrite", "span._.metaphor"],
        default_config={parameter.name: parameter.default for parameter in parameters},
        func=make_component,
    )


def _annotate_doc(doc: Doc, rewrite: Rewrite) -> Doc:
    doc.user_data[_FINDINGS_KEY] = serialize_findings(rewrite)
    spans = (
        doc.char_span(m.start, m.end, LABEL, alignment_mode="expand") for m in rewrite.metaphors
    )
    doc.spans[SPANS_KEY] = [span for span in spans if span is not None]
    return doc


def _get_rewrite(doc: Doc) -> Rewrite | None:
    findings = doc.user_data.get(_FINDINGS_KEY)
    return None if findings is None else deserialize_findings(doc.text, findings)


def _get_literalized(doc: Doc) -> str | None:
    rewrite = _get_rewrite(doc)
    return rewrite.text if rewrite else None


def _get_metaphor(span: Span) -> Metaphor | None:
    rewrite = _get_rewrite(span.doc)
    metaphors = rewrite.metaphors if rewrite else ()
    return next((m for m in metaphors if span.start_char <= m.start < span.end_char), None)


_register_factory()
Doc.set_extension("literalized", getter=_get_literalized, force=True)
Doc.set_extension("literal_rewrite", getter=_get_rewrite, force=True)
Span.set_extension("metaphor", getter=_get_metaphor, force=True)
