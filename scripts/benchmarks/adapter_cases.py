"""For each adapter, a call to time, and the part of that call which is the host's own work."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import spacy
import stanza
from ctranslate2.converters import TransformersConverter
from datasets import Dataset, disable_progress_bars

import literalize.adapters.stanza  # noqa: F401
from literalize import Literalizer
from literalize.adapters.command import CommandEngine
from literalize.adapters.ctranslate2 import CTranslate2Engine
from literalize.adapters.datasets import LiteralizeColumn
from literalize.adapters.opusfilter import Literalize
from literalize.adapters.sklearn import LiteralizeTransformer
from literalize.adapters.transformers import TransformersEngine
from literalize.adapters.translation import Engine, LiteralTranslator
from literalize.batching import BATCH_LINES, iter_batches
from scripts.benchmarks.format_samples import TARGET_TEXT

T5 = "google-t5/t5-small"


class BenchmarkCase(NamedTuple):
    label: str
    prepare: Callable[[list[str]], Any]
    """Turns lines into the argument of the two calls. It is not timed."""
    run: Callable[[Any], object]
    run_host: Callable[[Any], object] | None = None


def iter_adapter_cases(literalizer: Literalizer, directory: Path) -> Iterator[BenchmarkCase]:
    """All share `literalizer`, and so start with its caches equally warm."""
    yield BenchmarkCase("Literalizer.stream", list, lambda lines: list(literalizer.stream(lines)))
    yield BenchmarkCase("any translator", list, LiteralTranslator(list, literalizer).translate)
    yield _build_engine_case("shell command", CommandEngine("cat"), literalizer)
    yield _build_engine_case("transformers", _build_echo_transformers(), literalizer)
    yield _build_engine_case("CTranslate2", _build_echo_ctranslate2(directory), literalizer)
    preprocessor = Literalize()
    preprocessor.literalizer = literalizer
    yield BenchmarkCase(
        "OpusFilter",
        lambda lines: [(line, TARGET_TEXT) for line in lines],
        lambda pairs: list(preprocessor.process(pairs)),
    )
    yield _build_spacy_case(literalizer)
    yield _build_stanza_case(literalizer, directory)
    yield _build_datasets_case(literalizer)
    transformer = LiteralizeTransformer()
    transformer.literalizer_ = literalizer
    yield BenchmarkCase("scikit-learn", list, transformer.transform)


def _build_engine_case(label: str, engine: Engine, literalizer: Literalizer) -> BenchmarkCase:
    """The engine echoes its input, so its only cost is its tokenizer or its pipes."""
    return BenchmarkCase(
        label,
        list,
        LiteralTranslator(engine, literalizer).translate,
        lambda lines: [engine(batch) for batch in iter_batches(lines, BATCH_LINES)],
    )


def _score_uniformly(sources: list[list[int]], targets: list[list[int]]) -> list[list[float]]:
    return [[-1.0] * len(target) for target in targets]


def _build_echo_transformers() -> Engine:
    engine = TransformersEngine(T5)
    engine.model = SimpleNamespace(device="cpu", generate=lambda input_ids, **_: input_ids)
    vars(engine)["_score_ids"] = _score_uniformly
    return engine


def _build_echo_ctranslate2(directory: Path) -> Engine:
    engine = CTranslate2Engine(TransformersConverter(T5).convert(str(directory / "t5")), T5)
    engine.translator = SimpleNamespace(
        translate_batch=lambda batch, **_: [SimpleNamespace(hypotheses=[each]) for each in batch]
    )
    vars(engine)["_score_ids"] = _score_uniformly
    return engine


def _build_spacy_case(literalizer: Literalizer) -> BenchmarkCase:
    nlp = spacy.blank("en")
    component: Any = nlp.add_pipe("literalize")
    component.literalizer = literalizer
    return BenchmarkCase(
        "spaCy",
        lambda lines: list(map(nlp.make_doc, lines)),
        lambda docs: list(component.pipe(docs, nlp.batch_size)),
        # spaCy rebuilds this string from its tokens.
        lambda docs: [doc.text for doc in docs],
    )


def _build_stanza_case(literalizer: Literalizer, directory: Path) -> BenchmarkCase:
    (directory / "resources.json").write_text("{}")
    nlp = stanza.Pipeline(
        "en",
        str(directory),
        processors="tokenize,literalize",
        tokenize_pretokenized=True,
        download_method=None,
        allow_unknown_language=True,
        logging_level="ERROR",
    )
    processor = nlp.processors["literalize"]
    processor.literalizer = literalizer
    return BenchmarkCase(
        "Stanza",
        lambda lines: [stanza.Document([], text=line) for line in lines],
        processor.bulk_process,
    )


def _build_datasets_case(literalizer: Literalizer) -> BenchmarkCase:
    disable_progress_bars()
    # Without a fingerprint, datasets hashes the function, which dominates one line's time.
    map_dataset = partial(Dataset.map, batched=True, new_fingerprint="benchmark")
    return BenchmarkCase(
        "datasets",
        lambda lines: Dataset.from_dict(
            {"translation": [{"de": TARGET_TEXT, "en": line} for line in lines]}
        ),
        partial(map_dataset, function=LiteralizeColumn("translation.en", literalizer)),
        partial(map_dataset, function=lambda batch: {"translation": batch["translation"]}),
    )
