"""Closed classes of English words that several stages test for, as normalized forms."""

ARTICLES = frozenset({"a", "an", "the"})
POSSESSIVE_DETERMINERS = frozenset({"my", "your", "his", "her", "its", "our", "their"})
POSSESSIVE_CLITICS = frozenset({"'s", "'"})
PARTICLES = frozenset({"up", "down", "out", "off", "away", "back", "aside", "apart"})
QUOTATION_MARKS = frozenset({'"', "'"})
