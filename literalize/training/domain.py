"""Extend a base model with a domain corpus."""

from collections import Counter
from pathlib import Path

from literalize.errors import InputError
from literalize.model import clusters
from literalize.model.loader import Model
from literalize.model.preferences import Preferences
from literalize.training import knowledge
from literalize.training.corpus_counts import CorpusCounts
from literalize.training.progress import ProgressCallback
from literalize.training.similarity import assign_to_clusters

MIN_VERB_COUNT = 10_000
"""About 100,000 words. With fewer, almost no noun is frequent enough to assign to a cluster."""
MAX_DOMAIN_WEIGHT = 10
"""Domain counts are scaled toward half of the base's total, which would otherwise dominate."""
MIN_WORD_COUNT = 5
MAX_NEW_WORDS = 12_000
ENABLED_TABLES = ("similarity", "hypernyms", "senses")


def extend_model(
    base: Model,
    domain_counts: CorpusCounts,
    directory: Path,
    seed: int,
    report_progress: ProgressCallback,
) -> None:
    """Write the corpus-derived tables. No word changes cluster, so cluster links stay valid."""
    if (verb_count := domain_counts.frames.total()) < MIN_VERB_COUNT:
        raise InputError(
            f"the corpus has {verb_count:,} English verbs, too few to learn a domain from; "
            f"give at least {MIN_VERB_COUNT:,} (about {10 * MIN_VERB_COUNT:,} words)"
        )
    noun_counts: Counter[str] = Counter()
    verb_counts: Counter[str] = Counter()
    for (verb, _, noun), count in domain_counts.triples.items():
        noun_counts[noun] += count
        verb_counts[verb] += count
    nouns, verbs = _select_frequent_words(noun_counts), _select_frequent_words(verb_counts)

    report_progress("adding the counts to the base's")
    merged = CorpusCounts.from_counts(base.counts)
    weight = min(max(base.counts.total // (2 * verb_count), 1), MAX_DOMAIN_WEIGHT)
    merged.add(
        CorpusCounts(
            _scale_counts(domain_counts.frames, weight),
            _scale_counts(domain_counts.triples, weight),
        )
    )
    counts = merged.to_counts()
    del merged
    counts.save(directory)

    # Words added by an earlier domain keep their vectors.
    nouns_with_vectors = {*nouns, *base.noun_vectors.words}
    neighbors = knowledge.write_vectors_and_neighbors(
        counts, nouns_with_vectors, directory, seed, report_progress
    )
    noun_clusters = assign_to_clusters(nouns, base.noun_clusters, neighbors.nouns)
    noun_clusters.save(directory / clusters.NOUNS_FILE)
    assign_to_clusters(verbs, base.verb_clusters, neighbors.verbs).save(
        directory / clusters.VERBS_FILE
    )
    added_count = len(noun_clusters.cluster_indices) - len(base.noun_clusters.cluster_indices)
    report_progress(f"{added_count:,} nouns joined clusters")
    Preferences.estimate(counts, noun_clusters).save(directory)
    knowledge.write_hypernyms_and_senses(
        domain_counts, base.hypernyms, base.noun_senses, directory, seed, report_progress
    )


def _scale_counts[Key](counts: Counter[Key], weight: int) -> Counter[Key]:
    """The first occurrence may be a parse error, so only later ones are multiplied."""
    return Counter({key: 1 + weight * (count - 1) for key, count in counts.items()})


def _select_frequent_words(word_counts: Counter[str]) -> list[str]:
    """Return the words with at least `MIN_WORD_COUNT` occurrences, most frequent first."""
    frequent_words = (
        word for word, count in word_counts.items() if count >= MIN_WORD_COUNT and word[0] != "@"
    )
    return sorted(frequent_words, key=lambda word: (-word_counts[word], word))[:MAX_NEW_WORDS]
