"""Compile lemma, inflection and spelling tables from LemmInflect, WordNet and the corpus."""

import json
import re
from collections import Counter
from collections.abc import Iterator

import lemminflect
from nltk.corpus import wordnet

from literalize.io.inputs import open_input
from literalize.model.morphology import FILE_NAME, get_regular_forms, get_regular_lemma
from scripts.locations import ANALYZER, CORPUS

PENN_TAGS = ("VB", "VBZ", "VBD", "VBN", "VBG")
# Overrides for verbs whose most frequent candidate is the form of another word or sense.
FIXED_FORMS = {
    "bear": "bear bears bore borne bearing", "bid": "bid bids bid bid bidding",
    "get": "get gets got got getting", "have": "have has had had having",
    "hang": "hang hangs hung hung hanging", "lie": "lie lies lied lied lying",
    "prove": "prove proves proved proved proving", "show": "show shows showed shown showing",
    "strike": "strike strikes struck struck striking", "work": "work works worked worked working",
    "bite": "bite bites bit bitten biting", "beat": "beat beats beat beaten beating",
    "forget": "forget forgets forgot forgotten forgetting", "hide": "hide hides hid hidden hiding",
    "wind": "wind winds wound wound winding", "light": "light lights lit lit lighting",
    "fit": "fit fits fitted fitted fitting", "singe": "singe singes singed singed singeing",
    "swell": "swell swells swelled swelled swelling", "melt": "melt melts melted melted melting",
    "speed": "speed speeds sped sped speeding", "shine": "shine shines shone shone shining",
    "forbid": "forbid forbids forbade forbidden forbidding", "pay": "pay pays paid paid paying",
    "spoil": "spoil spoils spoiled spoiled spoiling",
    "disprove": "disprove disproves disproved disproved disproving",
    "fulfill": "fulfill fulfills fulfilled fulfilled fulfilling",
    "redraw": "redraw redraws redrew redrawn redrawing",
}  # fmt: skip
LEMMA_OVERRIDES = {
    "found": "find", "fell": "fall", "saw": "see", "felt": "feel", "wound": "wind",
    "ground": "grind", "bound": "bind", "bore": "bear", "rent": "rent", "lay": "lie",
    "born": "bear", "'ve": "have", "gotten": "get", "proven": "prove", "lain": "lie",
    "paled": "pale", "paling": "pale", "bathed": "bathe", "bathing": "bathe", "tinged": "tinge",
}  # fmt: skip
PLURAL_LEMMAS = (
    "data media news series species politics economics earnings means people headquarters "
    "proceeds ethics physics statistics odds thanks clothes"
).split()
BRITISH_SPELLINGS = (
    (r"(?<=...[iy])z(?=e|ation|er)", "s"), (r"(?<=..)or(?=$|able|ite|hood|al$)", "our"),
    (r"(?<=[bt])(?<!mb)er$", "re"), (r"fense$", "fence"), (r"(?<=[io])ll(?=$|ment)", "l"),
    (r"og$", "ogue"), (r"^program$", "programme"), (r"^practice$", "practise"),
    (r"^(sm|m)old", r"\1ould"), (r"^maneuver$", "manoeuvre"),
    (r"^skept", "scept"),
)  # fmt: skip


def count_corpus_words() -> Counter[str]:
    counts: Counter[str] = Counter()
    for path in sorted(CORPUS.glob("*.txt.xz")):
        with open_input(path) as file:
            counts.update(re.findall(r"[a-z]+(?:-[a-z]+)?", file.read().decode()))
    return counts


def list_single_word_lemmas(part_of_speech: str) -> set[str]:
    names = wordnet.all_lemma_names(part_of_speech)
    return {name for name in names if re.fullmatch(r"[a-z]{2,}(?:-[a-z]+)?", name)}


def map_british_lemmas(lemmas: set[str], counts: Counter[str]) -> dict[str, str]:
    """Apply the spelling rules where WordNet agrees that the result is the same word."""
    british_spellings = {"plow": "plough", "hemorrhage": "haemorrhage"}
    for lemma in sorted(lemmas):
        for ending, british_ending in BRITISH_SPELLINGS:
            british = re.sub(ending, british_ending, lemma)
            senses = set(wordnet.synsets(british)) if british != lemma else set()
            is_suffix = british != lemma and re.fullmatch(r".{3,}[^s]ize", lemma)
            # WordNet lists "advertize", which is almost unattested.
            is_attested = 30 * counts[lemma] >= counts[british]
            if is_attested and (is_suffix or (senses and senses <= set(wordnet.synsets(lemma)))):
                british_spellings[lemma] = british
    return british_spellings


def list_candidate_forms(lemma: str) -> list[list[str]]:
    listed = lemminflect.getAllInflections(lemma, "VERB")
    listed.setdefault("VBN", listed.get("VBD", ()))
    candidates = []
    for tag, regular in zip(PENN_TAGS, get_regular_forms(lemma), strict=True):
        forms = [form for form in listed.get(tag, ()) if " " not in form]
        doubled = [lemma + lemma[-1] + end for end in ("ed", "ing") if regular == lemma + end]
        # An irregular verb's regular form is often another word: "seed" is not from "see".
        is_irregular = forms and tag in ("VBD", "VBN") and not forms[0].endswith("ed")
        is_irregular = is_irregular or (forms and len(forms[0]) <= len(lemma) and tag != "VB")
        candidates.append(forms if is_irregular else [*forms, regular, *doubled])
    return candidates


def has_british_doubling(lemma: str) -> bool:
    invariant = r".*(?:pel|excel|trol|tol|rebel|stal|stil|fil|rol|ppal|[rh]ral|parallel)"
    unstressed_end = r".*[aeiou].*[^aeo][aeio]l|[dfr]\w*[ui][ea]l"
    return bool(re.fullmatch(unstressed_end, lemma) and not re.fullmatch(invariant, lemma))


def choose_forms(lemma: str, counts: Counter[str]) -> list[str]:
    if lemma in FIXED_FORMS:
        return FIXED_FORMS[lemma].split()
    if has_british_doubling(lemma):
        return [lemma, lemma + "s", lemma + "ed", lemma + "ed", lemma + "ing"]
    _, third, past, participle, gerund = list_candidate_forms(lemma)
    chosen = [max(forms, key=counts.__getitem__) for forms in (third, past, participle, gerund)]
    # Counts cannot tell a past tense from a participle, so keep LemmInflect's own where attested.
    for index, forms in ((1, past), (2, participle)):
        if not forms[0].endswith("ed") and not chosen[index].endswith("ed") and counts[forms[0]]:
            chosen[index] = forms[0]
    return [lemma, *chosen]


def iter_british_forms(
    verbs: dict[str, list[str]], british_spellings: dict[str, str]
) -> Iterator[tuple[str, str]]:
    for american, british in british_spellings.items():
        yield american, british
        yield get_regular_forms(american)[1], get_regular_forms(british)[1]
        if american in verbs and not american.endswith(("ll", "program")):
            yield from zip(verbs[american][2:], get_regular_forms(british)[2:], strict=True)
    for lemma in filter(has_british_doubling, verbs):
        yield lemma + "ed", lemma + "led"
        yield lemma + "ing", lemma + "ling"


def map_verb_lemmas(verbs: dict[str, list[str]], counts: Counter[str]) -> dict[str, str]:
    """Map each form to the verb whose other forms are most frequent: "routed" to "route"."""

    def compute_frequency(lemma: str) -> int:
        return sorted(counts[form] for form in verbs[lemma])[1] + counts[verbs[lemma][1]]

    ranked = sorted(verbs, key=compute_frequency)
    variants = {
        form: verb
        for verb in ranked
        for forms in list_candidate_forms(verb)
        for form in forms
        if counts[form]
    }
    lemmas = variants | {form: lemma for lemma in ranked for form in verbs[lemma]}
    return lemmas | LEMMA_OVERRIDES


def find_unlisted_verbs(verbs: dict[str, list[str]], counts: Counter[str]) -> dict[str, list[str]]:
    """Find verbs that WordNet lacks, such as "showcase", by their regular forms in the corpus."""
    known_forms = {
        form for lemma in verbs for forms in list_candidate_forms(lemma) for form in forms
    }
    frequent = sorted(word for word, count in counts.items() if count >= 3 and len(word) > 3)
    return {
        word: list(forms)
        for word in frequent
        if known_forms.isdisjoint(forms := get_regular_forms(word))
        and not re.search("ise$|our$", word)
        if counts[forms[2]] >= 2 and counts[forms[4]] >= 2 and not word.endswith("ll")
    }


def map_noun_lemmas(nouns: set[str], counts: Counter[str]) -> dict[str, str]:
    lemmas = {noun: noun for noun in nouns}
    for noun in sorted(nouns, key=lambda noun: (counts[noun], noun)):
        listed = lemminflect.getAllInflections(noun, "NOUN").get("NNS", ())
        for plural in (*listed, get_regular_forms(noun)[1], noun + "s"):
            is_another_noun = plural in nouns and 30 * counts[noun] < counts[plural]
            if counts[plural] and plural != noun and len(noun) > 2 and not is_another_noun:
                lemmas[plural] = noun
    return lemmas | {noun: noun for noun in PLURAL_LEMMAS}


def map_gradable_lemmas(part_of_speech: str, tag: str, counts: Counter[str]) -> dict[str, str]:
    return {
        form: lemma
        for lemma in sorted(
            list_single_word_lemmas(part_of_speech), key=lambda word: (counts[word], word)
        )
        for forms in lemminflect.getAllInflections(lemma, tag).values()
        for form in forms
        if counts[form]
    }


def main() -> None:
    counts = count_corpus_words()
    verb_names, nouns = list_single_word_lemmas(wordnet.VERB), list_single_word_lemmas(wordnet.NOUN)
    british_spellings = map_british_lemmas(
        verb_names | nouns | list_single_word_lemmas(wordnet.ADJ), counts
    )
    verbs = {
        verb: choose_forms(verb, counts)
        for verb in sorted(verb_names - set(british_spellings.values()) - {"be"})
    }
    verbs = {lemma: forms for lemma, forms in verbs.items() if any(counts[form] for form in forms)}
    verbs = (
        find_unlisted_verbs(verbs, counts)
        | verbs
        | {verb: forms.split() for verb, forms in FIXED_FORMS.items()}
    )
    verbs = {
        lemma: forms for lemma, forms in verbs.items() if lemma not in british_spellings.values()
    }
    auxiliaries = dict.fromkeys("am is are was were been being 'm 're".split(), "be")
    auxiliaries |= dict.fromkeys(("has", "had", "having", "'ve"), "have")
    lemmas = {
        "VERB": map_verb_lemmas(verbs, counts),
        "NOUN": map_noun_lemmas(nouns - set(british_spellings.values()), counts),
        "ADJ": map_gradable_lemmas(wordnet.ADJ, "ADJ", counts),
        "ADV": map_gradable_lemmas(wordnet.ADV, "ADV", counts),
        "AUX": auxiliaries | dict.fromkeys(("does", "did"), "do"),
    }
    exceptions = {
        tag: {form: lemma for form, lemma in table.items() if get_regular_lemma(form, tag) != lemma}
        for tag, table in lemmas.items()
    }
    tables = {
        "verbs": verbs,
        "lemmas": exceptions,
        "british": dict(iter_british_forms(verbs, british_spellings)),
    }
    ANALYZER.mkdir(parents=True, exist_ok=True)
    (ANALYZER / FILE_NAME).write_text(json.dumps(tables, sort_keys=True, separators=(",", ":")))


if __name__ == "__main__":
    main()
