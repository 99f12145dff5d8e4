"""Measure how time scales along each input dimension, and test inputs beyond the limits."""

import json
import os
import resource
import subprocess
import time
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from literalize import Literalizer
from literalize.alignment.record_readers import RecordFile
from literalize.alignment.restore import restore_text
from literalize.filtering.stream import FilterJob
from literalize.formats.registry import FormatName, make_format
from literalize.formats.source import InputSource
from literalize.lexicon.loading import read_user_lexicon
from scripts.benchmarks.processes import LITERALIZE

SENTENCE = "The ruling sparked protests, and she devoured the book. "
CUE_HEADER = "1\n00:00:01,000 --> 00:00:02,000\n"
MAX_MEMORY_BYTES = 1 << 30
MAX_CPU_SECONDS = 60


class InputGenerator(NamedTuple):
    label: str
    base_size: int
    generate: Callable[[int], str]
    format: str = "text"
    options: tuple[tuple[str, str], ...] = ()


def build_xliff(*sources: str) -> str:
    units = (
        f'<trans-unit id="{n}"><source>{each}</source></trans-unit>'
        for n, each in enumerate(sources)
    )
    return f'<xliff version="1.2"><file original="f"><body>{"".join(units)}</body></file></xliff>'


def build_nested_xliff(depth: int) -> str:
    return build_xliff('<g id="1">' * depth + SENTENCE + "</g>" * depth)


def build_conllu(words: int, relation: str = "ccomp") -> str:
    rows = (
        f"{n}\tsparked\tspark\tVERB\tVBD\t_\t{n - 1}\t{relation}\t_\t_\n"
        for n in range(1, words + 1)
    )
    return "".join(rows) + "\n"


def build_po_entry(line_count: int) -> str:
    return 'msgid ""\n' + f'"{SENTENCE}"\n' * line_count + 'msgstr ""\n\n'


def build_sense(number: int, nouns: int = 5) -> str:
    verb = "".join(chr(ord("a") + int(digit)) for digit in str(number)) + "stir"
    cues = " ".join(f"noun{n}" for n in range(nouns))
    return f"{verb}.cause: {verb} X (worn)\n  when X: {cues} -> cause X\n"


COLUMN, FIELD = (("column", "1"),), (("field", "en"),)
DOCUMENT_SCALING_INPUTS = [
    InputGenerator("lines in a paragraph", 500, lambda n: f"{SENTENCE}\n" * n, "prose"),
    InputGenerator("Markdown list items", 1000, lambda n: f"- {SENTENCE}\n" * n, "markdown"),
    InputGenerator("links in a paragraph", 500, lambda n: f"[{SENTENCE}](a) " * n, "markdown"),
    InputGenerator("unclosed Markdown spans", 1000, lambda n: "*a [b `` <c {{ " * n, "markdown"),
    InputGenerator("HTML paragraphs", 1000, lambda n: f"<p>{SENTENCE}\n" * n, "html"),
    InputGenerator("tags in an HTML paragraph", 500, lambda n: f"<b>{SENTENCE}</b>" * n, "html"),
    InputGenerator("unmatched HTML tags", 5000, lambda n: "<span>" * n + "</b>" * n, "html"),
    InputGenerator("strings in a JSON file", 1000, lambda n: json.dumps([SENTENCE] * n), "json"),
    InputGenerator(
        "branches in an ICU message",
        200,
        lambda n: json.dumps(["{a, select," + f" b {{{SENTENCE}}}" * n + " other {}}"]),
        "json",
    ),
    InputGenerator("PO entries", 1000, lambda n: build_po_entry(1) * n, "po"),
    InputGenerator("lines in a PO entry", 1000, build_po_entry, "po"),
]
SCALING_INPUTS = [
    InputGenerator("lines in a file", 1000, lambda n: f"{SENTENCE}\n" * n),
    InputGenerator("sentences in a line", 1000, lambda n: SENTENCE * n),
    InputGenerator("idioms in a line", 1000, lambda n: "They let us down and took a stand. " * n),
    InputGenerator("clauses with no full stop", 1000, lambda n: SENTENCE.replace(".", " and") * n),
    InputGenerator("quotations in a line", 1000, lambda n: f'"{SENTENCE}" ' * n),
    InputGenerator("tags in a line", 1000, lambda n: f"<b>{SENTENCE}</b>" * n),
    InputGenerator(
        "unclosed tags and braces", 1000, lambda n: '<a b="{{ <!-- [[ <code> ' * n + SENTENCE
    ),
    InputGenerator("letters in a word", 50_000, lambda n: f"{SENTENCE}{'a-' * n}"),
    InputGenerator(
        "sentences in a CSV cell",
        1000,
        lambda n: '"' + f'""{SENTENCE}""\n' * n + '",b\n',
        "csv",
        COLUMN,
    ),
    InputGenerator("misquoted CSV rows", 1000, lambda n: "a,b\n" + 'x","y\n' * n, "csv", COLUMN),
    InputGenerator(
        "columns in a TSV row", 50_000, lambda n: SENTENCE + "\tcell" * n + "\n", "tsv", COLUMN
    ),
    InputGenerator(
        "escapes in a JSON string",
        1000,
        lambda n: '{"en": "' + f"\\u00e9 {SENTENCE}" * n + '"}',
        "jsonl",
        FIELD,
    ),
    InputGenerator(
        "keys in a JSON object",
        10_000,
        lambda n: "{" + '"k": [1], ' * n + f'"en": "{SENTENCE}"}}',
        "jsonl",
        FIELD,
    ),
    InputGenerator("cues in a file", 1000, lambda n: f"{CUE_HEADER}{SENTENCE[:-2]}\n\n" * n, "srt"),
    InputGenerator(
        "lines in a cue", 1000, lambda n: CUE_HEADER + f"<i>{SENTENCE}</i>\n" * n, "srt"
    ),
    InputGenerator(
        "units on one line of XLIFF", 1000, lambda n: build_xliff(*[SENTENCE] * n), "xliff"
    ),
    InputGenerator(
        "tags in an XLIFF unit",
        1000,
        lambda n: build_xliff(f'<g id="1">{SENTENCE}</g>' * n),
        "xliff",
    ),
    InputGenerator("depth of XLIFF tags", 90, build_nested_xliff, "xliff"),
    InputGenerator("words in CoNLL-U sentences", 16, lambda n: build_conllu(n) * 100, "conllu"),
    InputGenerator(
        "coordinated verbs in CoNLL-U", 16, lambda n: build_conllu(n, "conj") * 20, "conllu"
    ),
    *DOCUMENT_SCALING_INPUTS,
]
SEED_INPUTS = [
    InputGenerator("senses in a seed file", 1000, lambda n: "".join(map(build_sense, range(n)))),
    InputGenerator("nouns in a sense", 10_000, lambda n: build_sense(0, nouns=n)),
]
AT_LIMITS = [
    InputGenerator("a line just under 1 MiB", (1 << 20) // len(SENTENCE), lambda n: SENTENCE * n),
    InputGenerator("1 MiB of one-letter sentences", (1 << 19) - 1, lambda n: "a!" * n),
]
PAST_LIMITS = [
    InputGenerator("a line of 200 MB", 200_000_000 // len(SENTENCE), lambda n: SENTENCE * n),
    InputGenerator(
        "an unclosed CSV quote", 3_000_000, lambda n: '"' + f"{SENTENCE}\n" * n, "csv", COLUMN
    ),
    InputGenerator(
        "a JSON line of 170 MB", 3_000_000, lambda n: f'{{"en": "{SENTENCE * n}"}}', "jsonl", FIELD
    ),
    InputGenerator(
        "JSON nested 1,000,000 deep", 10**6, lambda n: '{"a":' * n + "1" + "}" * n, "jsonl", FIELD
    ),
    InputGenerator("a cue of 170 MB", 3_000_000, lambda n: CUE_HEADER + f"{SENTENCE}\n" * n, "srt"),
    InputGenerator(
        "an XLIFF unit of 170 MB", 3_000_000, lambda n: build_xliff(SENTENCE * n), "xliff"
    ),
    InputGenerator("XLIFF nested 1,000,000 deep", 10**6, build_nested_xliff, "xliff"),
    InputGenerator("a CoNLL-U sentence of 90 MB", 2_000_000, build_conllu, "conllu"),
    InputGenerator("a paragraph of 170 MB", 3_000_000, lambda n: f"{SENTENCE}\n" * n, "prose"),
    InputGenerator("Markdown of 170 MB", 3_000_000, lambda n: f"{SENTENCE}\n\n" * n, "markdown"),
    InputGenerator(
        "Markdown nested 1,000,000 deep", 10**6, lambda n: ">" * n + SENTENCE, "markdown"
    ),
    InputGenerator("HTML of 170 MB", 3_000_000, lambda n: f"<p>{SENTENCE}" * n, "html"),
    InputGenerator("HTML nested 1,000,000 deep", 10**6, lambda n: "<div>" * n + SENTENCE, "html"),
    InputGenerator("JSON of 170 MB", 3_000_000, lambda n: json.dumps([SENTENCE] * n), "json"),
    InputGenerator("a JSON file 1,000,000 deep", 10**6, lambda n: "[" * n + "]" * n, "json"),
    InputGenerator("a PO entry of 170 MB", 3_000_000, build_po_entry, "po"),
]


def time_round_trip(literalizer: Literalizer, generator: InputGenerator, size: int) -> float:
    format = make_format(FormatName(generator.format), **dict(generator.options))
    job = FilterJob(
        literalizer, literalizer.fingerprint, format, writes_records=True, writes_links=True
    )
    Path("input").write_text(text := generator.generate(size))
    started = time.process_time()
    with InputSource(Path("input"), "utf-8", format).open() as source:
        results = [job(batch) for batch in format.iter_batches(source)]
    Path("output").write_text("".join(result.text for result in results))
    Path("records").write_text("".join(result.records for result in results))
    with InputSource(Path("output"), "utf-8", format).open() as output:
        if "".join(restore_text(output, RecordFile(Path("records")), format)) != text:
            raise SystemExit(f"{generator.label}: the restored text differs from the input")
    return time.process_time() - started


def time_seed_loading(literalizer: Literalizer, generator: InputGenerator, size: int) -> float:
    Path("input").write_text(generator.generate(size))
    started = time.process_time()
    read_user_lexicon([Path("input")], literalizer.pipeline.model.morphology)
    return time.process_time() - started


def set_resource_limits() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))


def run_with_limits(generator: InputGenerator, path: Path) -> str:
    path.write_text(generator.generate(generator.base_size))
    command = [*LITERALIZE, "-i", path.name, "--format", generator.format]
    command += [f"--{name}={value}" for name, value in generator.options]
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=set_resource_limits,
        cwd=path.parent,
    )
    assert process.stderr
    message = process.stderr.read().decode().strip()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return f"exit {os.waitstatus_to_exitcode(status)} {seconds:5.1f} s  {message[-160:]}"


def main() -> None:
    literalizer = Literalizer()
    print(f"{'CPU seconds':30}    size     1x    10x  ratio")
    with TemporaryDirectory() as directory, chdir(directory):
        for measure_time, generators in (
            (time_round_trip, SCALING_INPUTS),
            (time_seed_loading, SEED_INPUTS),
        ):
            for generator in generators:
                small = min(
                    measure_time(literalizer, generator, generator.base_size) for _ in range(2)
                )
                large = measure_time(literalizer, generator, 10 * generator.base_size)
                cells = f"{small:6.3f} {large:6.3f} {large / small:6.1f}"
                print(f"{generator.label:30} {generator.base_size:7,} {cells}")
        print(f"\nWith limits of {MAX_MEMORY_BYTES >> 20:,} MB and {MAX_CPU_SECONDS} s")
        for generator in (*AT_LIMITS, *PAST_LIMITS):
            print(f"{generator.label:30} {run_with_limits(generator, Path(directory, 'input'))}")


if __name__ == "__main__":
    main()
