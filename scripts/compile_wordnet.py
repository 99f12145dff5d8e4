"""Compile the verb hierarchy, antonyms and noun classes of WordNet, and VerbNet's members."""

import json
import re
from collections import Counter, defaultdict
from typing import Any

from nltk.corpus import verbnet, wordnet

from literalize.model.wordnet import NOUNS_FILE, VERBS_FILE
from scripts.locations import ANALYZER

CLASSES_BY_LEXICOGRAPHER_FILE = {
    "noun.person": "@person", "noun.location": "@place", "noun.animal": "@animal",
    "noun.body": "@body", "noun.food": "@food", "noun.artifact": "@object",
    "noun.object": "@object", "noun.plant": "@plant", "noun.substance": "@substance",
}  # fmt: skip


def classify_synset(synset: Any) -> str:
    ancestors = {parent.name() for path in synset.hypernym_paths() for parent in path}
    if "political_unit.n.01" in ancestors:
        return "@place"
    if "organization.n.01" in ancestors:
        return "@organisation"
    return CLASSES_BY_LEXICOGRAPHER_FILE.get(synset.lexname(), "")


def classify_noun(noun: str) -> str:
    """Return the majority class of the senses, weighted by tagged frequency and rank."""
    votes: Counter[str] = Counter()
    senses = [lemma for lemma in wordnet.lemmas(noun, wordnet.NOUN) if lemma.name() == noun]
    for rank, lemma in enumerate(senses, start=1):
        votes[classify_synset(lemma.synset())] += lemma.count() + 100 // rank**2 / 50
    return max(votes, key=votes.__getitem__, default="")


def build_noun_tables() -> dict[str, str]:
    nouns = defaultdict(list)
    for noun in sorted(wordnet.all_lemma_names(wordnet.NOUN)):
        if re.fullmatch(r"[a-z-]+", noun) and (name := classify_noun(noun)):
            nouns[name].append(noun)
    return {name: " ".join(members) for name, members in nouns.items()}


def list_antonyms(verb: str) -> list[str]:
    """Return the antonyms of the verb and of its synonyms, with their own synonyms."""
    synsets = wordnet.synsets(verb, wordnet.VERB)
    antonym_synsets = {
        antonym.synset()
        for synset in synsets
        for lemma in synset.lemmas()
        for antonym in lemma.antonyms()
    }
    names = {name for synset in antonym_synsets for name in synset.lemma_names()}
    return sorted(name.replace("_", " ") for name in names - {verb})


def build_verb_tables() -> dict[str, Any]:
    synsets = list(wordnet.all_synsets(wordnet.VERB))
    indices = {synset: index for index, synset in enumerate(synsets)}
    verbs = {name.replace("_", " "): name for name in wordnet.all_lemma_names(wordnet.VERB)}
    return {
        "names": [synset.name() for synset in synsets],
        "hypernyms": [
            sorted(indices[parent] for parent in synset.hypernyms()) for synset in synsets
        ],
        "senses": {
            verb: [indices[lemma.synset()] for lemma in wordnet.lemmas(name, wordnet.VERB)]
            for verb, name in verbs.items()
        },
        "antonyms": {
            verb: antonyms for verb, name in verbs.items() if (antonyms := list_antonyms(name))
        },
        "verbnet": sorted({lemma.replace("_", " ") for lemma in verbnet.lemmas()}),
    }


def main() -> None:
    ANALYZER.mkdir(parents=True, exist_ok=True)
    for name, tables in (VERBS_FILE, build_verb_tables()), (NOUNS_FILE, build_noun_tables()):
        (ANALYZER / name).write_text(json.dumps(tables, sort_keys=True, separators=(",", ":")))


if __name__ == "__main__":
    main()
