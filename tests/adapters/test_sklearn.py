import pickle
from dataclasses import asdict
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from literalize import Literalizer
from literalize.adapters.sklearn import LiteralizeTransformer
from literalize.errors import InputError, SettingsError


@pytest.fixture(scope="module")
def fitted(seeds):
    return make_pipeline(LiteralizeTransformer(seeds=seeds)).fit([])


@pytest.mark.parametrize("container", [list, iter, np.array, pd.Series])
def test_transform_gives_the_plain_filters_text(fitted, texts, literal, container):
    assert fitted.transform(container(texts)) == literal


@pytest.mark.parametrize(
    "missing",
    [
        None, np.nan, pd.NA, pd.NaT, np.float32("nan"), np.float16("nan"), Decimal("NaN"),
        np.datetime64("NaT", "s"), np.timedelta64("NaT", "s"), np.ma.masked, pa.NA,
        pa.scalar(None, pa.string()),
    ],
    ids=repr,
)  # fmt: skip
def test_missing_values_pass_through(fitted, missing):
    first, second = fitted.transform([missing, "They killed the deal."])
    assert first is missing
    assert second == "They ended the deal."


@pytest.mark.parametrize(
    "make_column",
    [
        *(partial(pd.Series, dtype=dtype) for dtype in ("string", "str", "category")),
        partial(pd.Series, dtype=pd.ArrowDtype(pa.string())),
        partial(np.ma.array, mask=[True, False]),
        pa.array,
        lambda cells: pa.chunked_array([cells]),
    ],
)
def test_a_column_keeps_its_own_missing_value(fitted, make_column):
    column = make_column([None, "They killed the deal."])
    first, second = fitted.transform(column)
    assert repr(first) == repr(column[0])
    assert second == "They ended the deal."


@pytest.mark.parametrize(
    "value",
    [np.float32(1), np.inf, Decimal(1), np.datetime64("2020"), pa.scalar(1), np.array([np.nan])],
    ids=repr,
)
def test_a_value_that_is_not_missing_is_refused(fitted, value):
    with pytest.raises(InputError, match="expected text"):
        fitted.transform([value])


def test_pickle_stays_small_after_use(fitted, texts, literal):
    fitted.transform(texts)
    assert len(saved := pickle.dumps(fitted)) < 5000
    assert pickle.loads(saved).transform(texts) == literal


def test_transformer_feeds_a_vectorizer_in_a_column_transformer(fitted):
    columns = make_column_transformer((make_pipeline(clone(fitted), CountVectorizer()), "text"))
    columns.fit(pd.DataFrame({"text": ["She devoured the book."], "stars": [5]}))
    assert "pipeline__read" in columns.get_feature_names_out()


def test_parameters_support_grid_search(seeds):
    model = make_pipeline(LiteralizeTransformer(seeds=seeds), CountVectorizer(), MultinomialNB())
    texts = ["read", "ended", "She devoured the book.", "They killed the deal."]
    grid = {"literalizetransformer__protect": ["devoured|killed", ()]}
    search = GridSearchCV(model, grid, cv=[([0, 1], [2, 3])], refit=False, n_jobs=2)
    assert list(search.fit(texts, [0, 1, 0, 1]).cv_results_["mean_test_score"]) == [0.5, 1]


@pytest.mark.parametrize("data", ["One text.", pd.DataFrame({"text": ["One."]}), [["One."]], [1]])
def test_anything_but_a_column_of_texts_is_refused(fitted, data):
    with pytest.raises(InputError, match="column"):
        fitted.transform(data)


def test_every_setting_that_changes_text_is_offered_with_its_default():
    transformer, settings = LiteralizeTransformer().fit([]), Literalizer().settings
    assert transformer.literalizer_.settings == settings
    assert {"detect_only", *transformer.get_params()} == asdict(settings).keys()
    with pytest.raises(SettingsError, match="threshold"):
        transformer.set_params(threshold=2).fit([])
