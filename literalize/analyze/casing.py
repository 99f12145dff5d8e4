"""Convert an all-lowercase or all-uppercase line to sentence case for the network."""


def is_single_cased(line: str) -> bool:
    return line.islower() or line.isupper()


def to_sentence_case(words: list[str]) -> list[str]:
    """Names stay lowercase: finding them needs a second inference, for under 1% more edits."""
    lowered = ["I" if word in ("i", "I") else word.lower() for word in words]
    first_word_index = next((index for index, word in enumerate(lowered) if word[0].isalpha()), 0)
    lowered[first_word_index] = lowered[first_word_index].capitalize()
    return lowered
