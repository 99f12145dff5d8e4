"""Recognize the entries of a bibliography, whose titles are in sentence case and unquoted."""

import re

_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_NAME = r"(?:,?[ ](?:[A-Z][\w.'’-]{0,30}+|and|&|et[ ]al\.?))"
_DIGIT = re.compile(r"\d")
# These would be mistaken for a surname in "However, J. Smith…" or "In Smith (2019), We…".
_SENTENCE_OPENERS = (
    r"Today|Yesterday|However|Meanwhile|Later|Then|Now|Also|Thus|Still|Yet|Instead|Moreover|"
    r"Furthermore|First|Second|Next|Yes|No|Well|In|As|See|[A-Z][a-z]{3,}ly"
)
# Every quantifier is bounded or possessive, so that matching stays linear.
_REFERENCE = re.compile(
    rf"""\s*+(?:(?:\[\d{{1,4}}\]|\d{{1,4}}\.|[-*•])\s++)?(?:
        (?!(?:{_SENTENCE_OPENERS})\b)(?:(?:van|von|de)[ ])?[A-Z][\w'’-]{{1,30}}+
        (?: ,[ ](?!U\.[SKN])[A-Z](?:[a-z]++(?:[ ][A-Z])?)?(?<!Mr|Ms|Dr|St)(?<!Mrs)
                (?:\.|,[ ]and[ ][A-Z]).{{0,400}}(?<!\d)[,.(][ ]?{_YEAR}[.,;:)]  # MLA, Chicago
          | {_NAME}{{0,12}}+[ ]\({_YEAR}\)(?:\.[ ]|[:,]?[ ]["“‘'*_])      # APA, Harvard
          | {_NAME}{{1,12}}+(?<=\.)[ ]{_YEAR}\.[ ]                        # ACL
        )
      | (?!U\.[SKN])(?:[A-Z]\.[ ]?){{1,3}}[A-Z]\w++{_NAME}{{0,12}}+[,.][ ]["“]
            .{{0,400}}[ (]{_YEAR}\)?\.?\s*+$                              # IEEE
      | .{{0,400}}?(?:\bISBN[ :]++\d | \bdoi:[ ]?10\. | \b{_YEAR};[ ]?\d++[(:]
          | \.[ ][A-Z][A-Za-z ]{{2,20}}+:[ ][A-Z][\w &]{{2,40}}+,[ ]{_YEAR}\.?\s*+$)  # a publisher
    )""",
    re.VERBOSE,
)


def is_reference(text: str) -> bool:
    return _DIGIT.search(text) is not None and _REFERENCE.match(text) is not None
