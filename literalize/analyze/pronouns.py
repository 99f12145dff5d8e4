"""The personal pronouns, by case."""

from typing import NamedTuple


class PronounForms(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str


PRONOUN_FORMS = (
    PronounForms("i", "me", "my", "myself"),
    PronounForms("you", "you", "your", "yourself"),
    PronounForms("he", "him", "his", "himself"),
    PronounForms("she", "her", "her", "herself"),
    PronounForms("it", "it", "its", "itself"),
    PronounForms("we", "us", "our", "ourselves"),
    PronounForms("they", "them", "their", "themselves"),
)
