"""Convert parses to training examples over our tokens, augmented in casing and layout."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.clauses import NAME_CLASSES, TAGS
from literalize.analyze.masking import mask_markup
from literalize.analyze.tagger import FORMS, ROLES
from literalize.analyze.tokens import LineTokens
from literalize.analyze.trees import extract_verbs
from scripts.analyzer.parses import Parse

IGNORED = -100
RELATIONS = (
    "dep", "punct", "case", "det", "nsubj", "root", "advmod", "amod", "obj", "obl", "conj", "nmod",
    "cc", "compound", "mark", "aux", "cop", "advcl", "xcomp", "acl", "ccomp", "nummod", "appos",
    "iobj", "expl",
)  # fmt: skip
MINOR_WORDS = frozenset("a an the and or but of in on at to for by with as from".split())
HEADLINE_OMISSIONS = frozenset("a an the is are was were has have been".split())
CASINGS = {"as written": 80, "lower": 9, "upper": 4, "title": 4, "every word": 3}
LAYOUTS = {"as written": 76, "tokenized": 7, "headline": 9, "fragment": 5, "curly": 3}


class Example(NamedTuple):
    words: list[str]
    labels: NDArray[np.int16]
    """A row for each token: tag, name class, verb form, relation and head."""
    arcs: list[tuple[int, int, int]]
    """Verb, dependent and role."""


def align_words_to_tokens(tokens: LineTokens, starts: Sequence[int]) -> list[int]:
    token_starts = [start for start, _ in tokens.spans]
    return [max(bisect_right(token_starts, start) - 1, 0) for start in starts]


def find_head_words(parse: Parse, token_indices: Sequence[int]) -> dict[int, int]:
    """Map each token index to its word; of several, to the one whose head is outside the token."""
    head_words: dict[int, int] = {}
    for position, (word, token) in enumerate(zip(parse.words, token_indices, strict=True)):
        has_external_head = word.head < 0 or token_indices[word.head] != token
        is_minor = word.upos in ("PUNCT", "PART") or word.text == "-"
        if token >= 0 and (token not in head_words or (has_external_head and not is_minor)):
            head_words[token] = position
    return head_words


def _apply_layout(parse: Parse, layout: str) -> tuple[str, list[int]]:
    """Return the text in another layout, and each word's start there, or -1 if it is dropped."""
    if layout == "as written":
        return parse.text, parse.starts
    if layout == "curly":
        return parse.text.replace(' "', " “").replace('"', "”").replace("'", "’"), parse.starts
    text, starts = "", []
    ends = [*parse.starts[1:], len(parse.text)]
    for word, start, end in zip(parse.words, parse.starts, ends, strict=True):
        is_final_period = end == len(parse.text) and word.text == "."
        is_omitted = word.text.lower() in HEADLINE_OMISSIONS and word.upos in ("DET", "AUX")
        if layout != "tokenized" and (is_final_period or (layout == "headline" and is_omitted)):
            starts.append(-1)
            continue
        starts.append(len(text))
        text += word.text + " " if layout == "tokenized" else parse.text[start:end]
    return text, starts


def apply_casing(words: list[str], casing: str) -> list[str]:
    if casing in ("lower", "upper"):
        return [getattr(word, casing)() for word in words]
    if casing == "as written":
        return words
    lowercase_words = MINOR_WORDS if casing == "title" else ()
    return [word if word in lowercase_words else word[0].upper() + word[1:] for word in words]


def sample_style(style_weights: dict[str, int], rng: random.Random) -> str:
    return rng.choices(list(style_weights), list(style_weights.values()))[0]


def make_example(parse: Parse, rng: random.Random) -> Example:
    layout = sample_style(LAYOUTS, rng)
    casing = sample_style(CASINGS, rng)
    if layout == "headline" and rng.random() < 0.4:
        casing = "title"
    text, starts = _apply_layout(parse, layout)
    tokens = LineTokens(mask_markup(text))
    labels = np.full((len(tokens.words), 5), IGNORED, dtype=np.int16)
    if not tokens.words:
        return Example([], labels, [])
    aligned = zip(align_words_to_tokens(tokens, starts), starts, strict=True)
    token_indices = [token if start >= 0 else -1 for token, start in aligned]
    head_words = find_head_words(parse, token_indices)
    for token, position in head_words.items():
        word = parse.words[position]
        relation = word.relation.partition(":")[0]
        # Main verbs are tagged below. The rest are "be" and prepositions such as "including".
        tag = ("ADP" if relation == "case" else "AUX") if word.upos == "VERB" else word.upos
        labels[token, 0] = TAGS.index(tag if tag in TAGS else "X")
        if tag == "PROPN" and parse.name_classes[position]:
            labels[token, 1] = NAME_CLASSES.index(parse.name_classes[position])
        if relation != "flat":
            labels[token, 3] = RELATIONS.index(relation) if relation in RELATIONS else 0
        head = token if word.head < 0 else token_indices[word.head]
        labels[token, 4] = head if head >= 0 and relation not in ("punct", "flat") else IGNORED
    arcs = []
    for verb in extract_verbs(parse.words):
        token = token_indices[verb.position]
        if head_words.get(token) == verb.position:
            labels[token, [0, 2]] = TAGS.index("VERB"), FORMS.index(verb.form)
            dependents = ((token_indices[position], role) for position, role in verb.dependents)
            arcs += [
                (token, dependent, ROLES.index(role))
                for dependent, role in dependents
                if token != dependent >= 0
            ]
    return Example(apply_casing(tokens.words, casing), labels, arcs)
