import json

import pytest

from literalize.alignment import serialization
from literalize.edits import Edit, Metaphor

METAPHOR = Metaphor(
    4, 12, "devour", 0.75, "devour.read", argument="caf\udce9", runners_up=(("study", 0.25),)
)
EDIT = Edit(4, 12, 4, 8, "devoured", "read", 0.5, 0, METAPHOR)


def test_the_nested_layout_round_trips_through_json():
    fields = json.loads(json.dumps(serialization.serialize_edit(EDIT)))
    assert fields["metaphor"].keys() == set(Metaphor._fields)
    assert serialization.deserialize_edit(fields) == EDIT


def test_the_record_layout_is_stable_and_round_trips():
    encoded = json.dumps(serialization.serialize_record_edit(EDIT))
    assert encoded == (
        '{"start": 4, "end": 12, "out_start": 4, "out_end": 8, "original": "devoured", '
        '"replacement": "read", "score": 0.5, "group": 0, "verb_start": 4, "verb_end": 12, '
        '"verb": "devour", "metaphoricity": 0.75, "sense": "devour.read", '
        '"argument": "caf\\udce9", "runners_up": [["study", 0.25]]}'
    )
    assert serialization.deserialize_record_edit(json.loads(encoded)) == EDIT


def test_errors_name_the_invalid_key():
    fields = serialization.serialize_record_edit(EDIT)
    with pytest.raises(ValueError, match="key 'score': Expected `float`, got `str`"):
        serialization.deserialize_record_edit(fields | {"score": "high"})
    del fields["verb"]
    with pytest.raises(ValueError, match="missing key 'verb'"):
        serialization.deserialize_record_edit(fields)
