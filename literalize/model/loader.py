"""A model directory. Each table is loaded on first use."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from literalize.errors import ModelError
from literalize.forking import defer_fork
from literalize.model import (
    clusters,
    context,
    counts,
    gate,
    morphology,
    noun_senses,
    preferences,
    relations,
    scorer,
    validation,
    vectors,
    wordnet,
)
from literalize.model.context import ContextNetwork
from literalize.model.decoding import make_model_error
from literalize.model.manifest import Manifest, parse_settings, read_manifest
from literalize.model.network import NETWORK_FILE, VOCABULARY_FILE, Network

INHERITED_FILES = (
    NETWORK_FILE, VOCABULARY_FILE, morphology.FILE_NAME, wordnet.VERBS_FILE, wordnet.NOUNS_FILE,
    scorer.FILE_NAME,
)  # fmt: skip
"""The files that do not come from the corpus, which a new model copies from an existing one."""
CORPUS_FILES = (
    counts.WORDS_FILE, counts.PAIRS_FILE, clusters.NOUNS_FILE, clusters.VERBS_FILE,
    preferences.FILE_NAME, vectors.NOUNS_FILE, vectors.VERBS_FILE,
)  # fmt: skip
OPTIONAL_FILES = (
    relations.NEIGHBORS_FILE, relations.HYPERNYMS_FILE, noun_senses.WORDS_FILE,
    noun_senses.SENSES_FILE,
)  # fmt: skip
"""These are loaded only if the manifest lists them."""


def get_resource_path(name: str) -> Path:
    """Return the path of a file or directory that is installed with the package."""
    return Path(str(files("literalize.models") / name))


def _read_shipped_manifest() -> Manifest:
    return read_manifest(get_resource_path("default"), ())


class Model:
    def __init__(self, directory: str | Path | None = None) -> None:
        """Validate the model in `directory` (default: the shipped one), or raise `ModelError`."""
        self.directory = get_resource_path("default") if directory is None else Path(directory)
        self.manifest = read_manifest(
            self.directory, INHERITED_FILES + CORPUS_FILES, OPTIONAL_FILES
        )
        settings = parse_settings(self.directory, self.manifest)
        self.sps_threshold = settings.sps_threshold
        self.paper_sps_threshold = (
            self.sps_threshold
            if settings.paper_sps_threshold is None
            else settings.paper_sps_threshold
        )
        self.enabled_tables = settings.enabled_tables
        """Which of `similarity`, `hypernyms` and `senses` affect the filter's edits."""
        if not self.is_shipped:
            self.validate_tables(_read_shipped_manifest().checksums)

    def __reduce__(self) -> tuple[type[Model], tuple[Path]]:
        return Model, (self.directory,)

    def validate_tables(self, trusted_checksums: Mapping[str, str]) -> None:
        """Raise `ModelError` for an invalid table. Files with `trusted_checksums` are skipped."""
        checksums = self.manifest.checksums
        for file_names, validate in self._get_validators().items():
            listed_names = checksums.keys() & file_names
            if all(checksums[name] == trusted_checksums.get(name) for name in listed_names):
                continue
            with self._convert_errors(file_names):
                validate()

    @contextmanager
    def _convert_errors(self, file_names: tuple[str, ...]) -> Iterator[None]:
        try:
            yield
        except ModelError:
            raise
        except Exception as error:
            # NumPy, zipfile and ONNX Runtime raise many unrelated classes for a bad file.
            reason = validation.format_reason(error)
            raise make_model_error(self.directory, " or ".join(file_names), reason) from None

    def _get_validators(self) -> dict[tuple[str, ...], Callable[[], object]]:
        """Loading a table checks its declared types, which for some tables is sufficient."""
        sense_files = noun_senses.WORDS_FILE, noun_senses.SENSES_FILE
        return {
            (morphology.FILE_NAME,): lambda: self.morphology,
            (NETWORK_FILE, VOCABULARY_FILE): lambda: validation.validate_network(self.network),
            (scorer.FILE_NAME,): lambda: self.scorer,
            (wordnet.VERBS_FILE,): lambda: validation.validate_wordnet(self.wordnet),
            (wordnet.NOUNS_FILE,): lambda: self.noun_classes,
            counts.FILES: lambda: validation.validate_counts(self.counts),
            (clusters.NOUNS_FILE,): lambda: self.noun_clusters,
            (clusters.VERBS_FILE,): lambda: self.verb_clusters,
            (preferences.FILE_NAME, *counts.FILES): lambda: validation.validate_preferences(
                self.preferences, self.counts
            ),
            (vectors.NOUNS_FILE,): lambda: validation.validate_vectors(self.noun_vectors),
            (vectors.VERBS_FILE,): lambda: validation.validate_vectors(self.verb_vectors),
            # Not cached, because the table is large and many models do not enable it.
            (relations.NEIGHBORS_FILE,): lambda: relations.Neighbors.load(self.directory),
            (relations.HYPERNYMS_FILE,): lambda: validation.validate_hypernyms(self.hypernyms),
            sense_files: lambda: validation.validate_noun_senses(self.noun_senses),
        }

    @property
    def is_shipped(self) -> bool:
        return self.directory == get_resource_path("default")

    @property
    def analyzer_checksum(self) -> str:
        names = NETWORK_FILE, VOCABULARY_FILE, morphology.FILE_NAME
        return "".join(self.manifest.checksums[name] for name in names)

    @cached_property
    @defer_fork
    def context_network(self) -> ContextNetwork:
        return ContextNetwork.load(get_resource_path(context.DIRECTORY_NAME))

    @cached_property
    @defer_fork
    def gate(self) -> gate.GateModel | None:
        """`None` unless the tables are the shipped ones, whose edits the gate predicts."""
        is_copy = self.is_shipped or self.manifest == _read_shipped_manifest()
        return gate.GateModel.load(get_resource_path(gate.DIRECTORY_NAME)) if is_copy else None

    @cached_property
    @defer_fork
    def network(self) -> Network:
        return Network.load(self.directory)

    @cached_property
    @defer_fork
    def morphology(self) -> morphology.Morphology:
        return morphology.Morphology.load(self.directory)

    @cached_property
    @defer_fork
    def rare_counts(self) -> counts.Counts:
        """The pairs that `counts` omits, most of them seen once; empty if the model has none.

        The table is large, so even its checksum is verified only here. Raise `ModelError`.
        """
        if self.manifest.checksums.keys().isdisjoint(counts.RARE_FILES):
            return counts.Counts.from_triples({}, {})
        read_manifest(self.directory, counts.RARE_FILES)
        with self._convert_errors(counts.RARE_FILES):
            table = counts.Counts.load(self.directory, counts.RARE_FILES)
            validation.validate_counts(table)
        return table

    @cached_property
    @defer_fork
    def counts(self) -> counts.Counts:
        return counts.Counts.load(self.directory)

    @cached_property
    @defer_fork
    def noun_clusters(self) -> clusters.Clusters:
        return clusters.Clusters.load(self.directory / clusters.NOUNS_FILE)

    @cached_property
    @defer_fork
    def verb_clusters(self) -> clusters.Clusters:
        return clusters.Clusters.load(self.directory / clusters.VERBS_FILE)

    @cached_property
    @defer_fork
    def noun_vectors(self) -> vectors.Vectors:
        return vectors.Vectors.load(self.directory / vectors.NOUNS_FILE)

    @cached_property
    @defer_fork
    def verb_vectors(self) -> vectors.Vectors:
        return vectors.Vectors.load(self.directory / vectors.VERBS_FILE)

    @cached_property
    @defer_fork
    def preferences(self) -> preferences.Preferences:
        return preferences.Preferences.load(self.directory, self.counts, self.noun_clusters)

    @cached_property
    @defer_fork
    def neighbors(self) -> relations.Neighbors:
        is_listed = relations.NEIGHBORS_FILE in self.manifest.checksums
        return relations.Neighbors.load(self.directory) if is_listed else relations.Neighbors()

    @cached_property
    @defer_fork
    def hypernyms(self) -> relations.Hypernyms:
        is_listed = relations.HYPERNYMS_FILE in self.manifest.checksums
        return relations.Hypernyms.load(self.directory) if is_listed else relations.Hypernyms()

    @cached_property
    @defer_fork
    def noun_senses(self) -> noun_senses.NounSenses:
        if {noun_senses.WORDS_FILE, noun_senses.SENSES_FILE} <= self.manifest.checksums.keys():
            return noun_senses.NounSenses.load(self.directory)
        return noun_senses.NounSenses.create_empty()

    @cached_property
    @defer_fork
    def noun_classes(self) -> dict[str, str]:
        return wordnet.load_noun_classes(self.directory)

    @cached_property
    @defer_fork
    def wordnet(self) -> wordnet.WordNet:
        return wordnet.WordNet.load(self.directory)

    @cached_property
    @defer_fork
    def scorer(self) -> scorer.ScorerParameters:
        return scorer.ScorerParameters.load(self.directory)
