import json
import shutil

import pytest
from datasets import Dataset, Features, Translation, load_from_disk

from literalize import Literalizer
from literalize.adapters.datasets import LiteralizeColumn
from literalize.adapters.plain_data import deserialize_findings
from literalize.errors import InputError


@pytest.mark.parametrize("process_count", [None, 2])
def test_map_gives_the_plain_filters_edits(literalizer, texts, rewrites, literal, process_count):
    function = LiteralizeColumn(
        "text", literalizer, output_column="new", findings_column="findings"
    )
    # The first batch that is written has no edit.
    rows = Dataset.from_dict({"text": [*texts, None]}).map(
        function, batched=True, batch_size=1, writer_batch_size=1, num_proc=process_count
    )
    assert list(rows["new"]) == [*literal, None]
    assert [
        deserialize_findings(row["text"], json.loads(row["findings"])) for row in rows.take(6)
    ] == rewrites


@pytest.mark.parametrize("is_streamed", [False, True])
def test_a_translation_column_keeps_its_other_side(literalizer, texts, literal, is_streamed):
    features = Features({"translation": Translation(["de", "en"])})
    pairs = [{"de": text, "en": text} for text in texts]
    rows = Dataset.from_dict({"translation": [*pairs, None]}, features)
    rows = rows.to_iterable_dataset() if is_streamed else rows
    mapped = rows.map(LiteralizeColumn("translation.en", literalizer), batched=True)
    expected = [{"de": old, "en": new} for old, new in zip(texts, literal, strict=True)]
    assert [row["translation"] for row in mapped] == [*expected, None]
    assert is_streamed or mapped.features == features


def test_cache_key_depends_on_settings_and_file_contents(seeds, tmp_path):
    Dataset.from_dict({"text": ["She devoured the book."]}).save_to_disk(tmp_path / "rows")
    user_seeds = tmp_path / "seeds.txt"
    shutil.copy(seeds, user_seeds)

    def map_dataset(**options):
        function = LiteralizeColumn("text", Literalizer(seeds=user_seeds, **options))
        rows = load_from_disk(tmp_path / "rows").map(function, batched=True)
        return rows[0]["text"], rows.cache_files

    first = map_dataset()
    assert first == map_dataset()
    assert first[0] == "She read the book."
    assert map_dataset(detect_only=True)[0] == "She devoured the book."
    user_seeds.write_text(user_seeds.read_text().replace("-> read X", "-> finish X"))
    assert map_dataset()[0] == "She finished the book."


@pytest.mark.parametrize(
    ("column", "is_batched", "message"),
    [
        ("txet", True, "it has text, pair, n"),
        ("pair.fr", True, "it has en"),
        ("text.en", True, "it has no fields"),
        ("pair", True, "expected text"),
        ("n", True, "expected text"),
        ("text", False, "batched=True"),
        ("pair.en", False, "batched=True"),
    ],
)
def test_error_explains_an_invalid_column_or_unbatched_call(
    literalizer, column, is_batched, message
):
    rows = Dataset.from_list([{"text": "One.", "pair": {"en": "One."}, "n": 1}])
    with pytest.raises(InputError, match=message):
        rows.map(LiteralizeColumn(column, literalizer), batched=is_batched)
