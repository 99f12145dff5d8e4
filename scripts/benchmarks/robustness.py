"""Count the edits that survive changes of case and punctuation, and those in non-English text."""

import argparse
import re
import string
import sysconfig
import tokenize
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from literalize import Literalizer
from literalize.alignment import moses
from literalize.edits import Rewrite
from literalize.realize.line_context import MINOR_WORDS
from scripts.benchmarks.texts import read_bytes
from scripts.locations import DATA

ENGLISH = {
    "dev": ["ntrex/dev.en", "wmt_dev/*.en", "../corpus_dev/news-*.xz"],
    "test": ["ntrex/test.en", "wmt24/test.en", "meta4xnli/parallel_test.en"],
}


def curl_quotes(line: str) -> str:
    opened = re.sub(r"(?<![^\s(\[\"])'", "‘", line)
    return re.sub(r'(?<![^\s(\[])"', "“", opened).replace('"', "”").replace("'", "’")


def to_title_case(line: str) -> str:
    return re.sub(
        r"(?<![\w'’])[a-z]+",
        lambda word: word[0] if word.start() and word[0] in MINOR_WORDS else word[0].capitalize(),
        line,
    )


PERTURBATIONS: dict[str, Callable[[str], str]] = {
    "lower case": str.lower,
    "curly quotes": curl_quotes,
    "Moses tokens": moses.tokenize_line,
    "upper case": str.upper,
    "title case": to_title_case,
    "every word capitalized": string.capwords,
}


def read_lines(*paths: Path) -> list[str]:
    texts = map(read_bytes, paths)
    lines = (line for text in texts for line in text.decode(errors="replace").split("\n"))
    return list(dict.fromkeys(filter(str.strip, lines)))


def read_matching(patterns: list[str]) -> list[str]:
    return read_lines(*(path for pattern in patterns for path in sorted(DATA.glob(pattern))))


def iter_python_lines() -> Iterator[str]:
    """Yield the standard library's lines, except those with only comments or strings."""
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")):
        with path.open(encoding="utf-8") as source:
            tokens = tokenize.generate_tokens(source.readline)
            yield from (each.line.splitlines()[-1] for each in tokens if each.type == tokenize.NAME)


def read_non_english_texts(split: str, files: list[Path]) -> dict[str, list[str]]:
    languages = {"German": "de", "French": "fr", "Spanish": "es"}
    patterns = ["ntrex/dev*", "wmt_dev/*"] if split == "dev" else ["ntrex/test*", "wmt24/*"]
    patterns.append(f"meta4xnli/parallel_{split}")
    texts = {
        name: read_matching([f"{each}.{code}" for each in patterns])
        for name, code in languages.items()
    }
    texts["Python code"] = list(dict.fromkeys(filter(str.strip, iter_python_lines())))
    trees = read_matching([f"ud_ewt/{split}.conllu.xz"])
    texts["CoNLL-U rows"] = [line for line in trees if not line.startswith("#")]
    return texts | {path.name: read_lines(path) for path in files}


def count_paraphrases(rewrite: Rewrite) -> Counter[tuple[str, str | None]]:
    return Counter((metaphor.verb, metaphor.paraphrase) for metaphor in rewrite.metaphors)


def compare_perturbations(literalizer: Literalizer, lines: list[str], show_lines: bool) -> None:
    originals = [count_paraphrases(rewrite) for rewrite in literalizer.stream(lines)]
    total = sum(edits.total() for edits in originals)
    print(f"{total:,} edits in {len(lines):,} English lines\n{'':24}   kept    new")
    for name, perturb in PERTURBATIONS.items():
        kept = new = 0
        for before, rewrite in zip(originals, literalizer.stream(map(perturb, lines)), strict=True):
            after = count_paraphrases(rewrite)
            kept += (before & after).total()
            new += (after - before).total()
            if show_lines and before != after:
                print(f"  {name}\t-{[*before - after]}\t+{[*after - before]}\t{rewrite.source}")
        print(f"{name:24} {kept / total:6.1%} {new:6,}")


def count_spurious_edits(
    literalizer: Literalizer, texts: dict[str, list[str]], show_lines: bool
) -> None:
    print(f"\n{'':24}   lines edited")
    for name, lines in texts.items():
        edited = [rewrite for rewrite in literalizer.stream(lines) if rewrite.edits]
        for rewrite in edited if show_lines else ():
            print(f"  {name}\t{[*count_paraphrases(rewrite)]}\t{rewrite.source}")
        print(f"{name:24} {len(lines):7,} {len(edited):6,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="more logs, code or tables")
    parser.add_argument("--split", count_paraphrases=ENGLISH, default="dev")
    parser.add_argument("--show", action="store_true", help="list the lines that differ")
    parser.add_argument("--threshold", type=float, help="a low value shows near misses")
    options = parser.parse_args()
    literalizer = Literalizer(threshold=options.threshold)
    english = read_matching(ENGLISH[options.split])
    compare_perturbations(literalizer, english, options.show)
    count_spurious_edits(
        literalizer, read_non_english_texts(options.split, options.files), options.show
    )


if __name__ == "__main__":
    main()
