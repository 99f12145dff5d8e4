"""Score the analyzer and spaCy's small model on (verb, role, head) triples, by the same code."""

import argparse
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import spacy

from literalize.analyze.analyzer import Analyzer
from literalize.analyze.clauses import NOMINAL_ROLES, Role
from literalize.analyze.masking import mask_markup
from literalize.analyze.tokens import LineTokens
from literalize.analyze.trees import extract_verbs
from literalize.batching import iter_batches
from literalize.model.loader import Model
from scripts.analyzer.examples import align_words_to_tokens
from scripts.analyzer.parses import Parse, convert_spacy_doc, read_treebank
from scripts.locations import SHIPPED_MODEL

type Triple = tuple[int, Role, int]
TREEBANKS = {"dev": ("ud_ewt", "ud_gum"), "test": ("ud_ewt", "ud_pud")}


def extract_triples(parse: Parse) -> set[Triple]:
    """Positions index our tokens, so that the three tokenizations are comparable."""
    token_indices = align_words_to_tokens(LineTokens(mask_markup(parse.text)), parse.starts)
    return {
        (token_indices[verb.position], role, token_indices[position])
        for verb in extract_verbs(parse.words)
        for position, role in verb.dependents
        if role in NOMINAL_ROLES and token_indices[verb.position] != token_indices[position]
    }


def predict_triples(analyzer: Analyzer, texts: Sequence[str]) -> Iterable[set[Triple]]:
    for line in chain.from_iterable(map(analyzer.analyze_lines, iter_batches(texts))):
        yield {
            (first + clause.position, noun.role, first + noun.position)
            for clause in line.clauses
            for first in [clause.sentence.start_index]
            for noun in clause.nouns
        }


def compute_f1(gold: Sequence[set[Triple]], predicted: Iterable[set[Triple]]) -> float:
    pairs = list(zip(gold, predicted, strict=True))
    true_positives = sum(len(expected & actual) for expected, actual in pairs)
    return 200 * true_positives / sum(len(expected) + len(actual) for expected, actual in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=TREEBANKS)
    parser.add_argument("--model", type=Path, default=SHIPPED_MODEL)
    options = parser.parse_args()
    analyzer = Analyzer(Model(options.model))
    baseline = spacy.load("en_core_web_sm", disable=["ner"])
    for name in TREEBANKS[options.split]:
        parses = list(read_treebank(name, options.split))
        texts = [parse.text for parse in parses]
        gold = [extract_triples(parse) for parse in parses]
        analyzer_f1 = compute_f1(gold, predict_triples(analyzer, texts))
        spacy_f1 = compute_f1(
            gold, (extract_triples(convert_spacy_doc(doc)) for doc in baseline.pipe(texts))
        )
        triple_count = sum(map(len, gold))
        print(f"{name}: {triple_count} triples, analyzer {analyzer_f1:.1f}, spaCy {spacy_f1:.1f}")


if __name__ == "__main__":
    main()
