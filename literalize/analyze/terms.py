"""Extract the lookup keys of a sentence for the model's hypernym and noun sense tables."""

import re

from literalize.analyze.clauses import NAME_CLASSES, Sentence

NAME_TAGS = frozenset({"PROPN", *NAME_CLASSES})
NOUN_TAGS = NAME_TAGS | {"NOUN"}
NON_NOUN_PREFIX = "~"
"""Marks a verb or adjective, to distinguish *to bank* from *a bank*."""

_WORD = re.compile(r"[a-z][a-z0-9-]{1,30}")


def get_term(sentence: Sentence, position: int) -> str:
    """Return a common noun's lemma, a full name in title case, or the empty string."""
    tags = sentence.tags
    if tags[position] not in NAME_TAGS:
        return lemma if _WORD.fullmatch(lemma := sentence.get_lemma(position)) else ""
    start, end = position, position + 1
    while start > 0 and tags[start - 1] in NAME_TAGS:
        start -= 1
    while end < len(tags) and tags[end] in NAME_TAGS:
        end += 1
    forms = sentence.forms[start:end]
    return " ".join(forms).title() if len(forms) < 5 and all(map(_WORD.fullmatch, forms)) else ""


def get_content_words(sentence: Sentence) -> list[str]:
    """Return the lemmas of the nouns, verbs and adjectives, without duplicates."""
    lemmatize = sentence.morphology.get_lemma
    words = (
        NON_NOUN_PREFIX * (tag != "NOUN") + lemmatize(form, tag)
        for form, tag in zip(sentence.forms, sentence.tags, strict=True)
        if tag in ("NOUN", "VERB", "ADJ") and form.isascii() and form.isalpha()
    )
    return list(dict.fromkeys(words))
