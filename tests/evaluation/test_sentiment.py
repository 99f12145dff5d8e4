import json

import pytest

ROWS = [("She devoured the book.", 1)] * 7 + [("They killed the deal.", 0), ("It rained, hard.", 0)]
CLASSIFIER = "sed -E 's/.*(read|ended).*/POSITIVE/; t; s/.*/LABEL_0/'"
FILES = {
    "a.jsonl": "".join(json.dumps({"sentence": text, "label": y}) + "\n" for text, y in ROWS),
    "a.csv": "\ufeffReviews\r\nid;Label;Text\r\n;;\r\n"
    + "".join(f"1;{('neg', 'Pos')[y]};{text}\r\n" for text, y in ROWS),
    "a.tsv": "text\tlabel\n" + "".join(f"{t}\t{y}\n" for t, y in ROWS).replace("It", '"It" '),
}


@pytest.fixture
def classify(run_with_seeds, directory):
    def classify(name, text, *options):
        (directory / name).write_bytes(text.encode())
        return run_with_seeds(
            "eval", "sentiment", name, "--classifier-command", CLASSIFIER, *options
        )

    return classify


@pytest.mark.parametrize("name", FILES)
def test_accuracy_and_flips_in_each_file_format(classify, name):
    summary = json.loads(classify(name, FILES[name], "--json").text)
    metrics = [summary["metrics"]["accuracy"][each] for each in ("baseline", "literalized", "p")]
    assert metrics == pytest.approx([200 / 9, 800 / 9, 18 / 256])
    assert (summary["verdict"], len(summary["flips"])) == ("too little evidence", 8)


def test_each_flip_is_printed_and_labels_can_be_renamed(classify):
    text = "review,stars\n" + "She devoured the book\x1b.,5\n" * 6 + "It rained.,1\n"
    options = "--text-field", "review", "--label-field", "stars"
    assert "rename them with --label" in classify("a.csv", text, *options).stderr
    result = classify("a.csv", text, *options, "--label", "5=positive", "--label", "1=0")
    assert "line 2, positive: negative -> positive: She read the book\\x1b." in result.text
    assert result.text.splitlines()[-1].startswith("The filter helps")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '{"text": "a"}', "a.jsonl:1: missing key 'label'; give a JSON object with"),
        (
            "a.jsonl",
            '{"text": 1, "label": 1}',
            "a.jsonl:1: Expected `str`, got `int` - at `$.text`",
        ),
        ("a.jsonl", '{"text": "\\ud800", "label": 1}', "surrogates not allowed"),
        ("a.jsonl", '\n{"text": "a", "label": null}', "a.jsonl:2: the text or the label is empty"),
        ("a.csv", "Fine.,1\n", "has no 'text' and 'label' column"),
        ("a.csv", "text,label\nWell, fine.,1\n", "a.csv:2: the row has more cells"),
        ("a.csv", "text,label\n", "has no labeled text"),
    ],
)
def test_an_invalid_file_is_rejected(classify, name, text, message):
    assert message in classify(name, text).error


def test_overwriting_another_file_with_the_report_needs_force(classify, directory):
    (page := directory / "page").write_text("notes")
    arguments = "a.jsonl", FILES["a.jsonl"], "--report", page
    assert "give --force" in classify(*arguments).error
    assert page.read_text() == "notes"
    assert classify(*arguments, "--force").status == 0
    assert "Does the filter help?" in page.read_text("utf-8")
