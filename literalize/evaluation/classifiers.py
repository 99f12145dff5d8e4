"""Sentiment classifiers, as functions from texts to labels."""

from literalize.adapters.pretrained import guard_model_loading
from literalize.errors import MissingExtraError, ModelError
from literalize.evaluation.cache import BatchPredictor

VADER_NEUTRAL_THRESHOLD = 0.05
"""The threshold that VADER's authors give for three classes."""


def load_transformers_classifier(name: str) -> BatchPredictor:
    with guard_model_loading(name):
        from transformers import pipeline

        classify = pipeline("text-classification", model=name, device="cpu")
    architectures = classify.model.config.architectures or [""]
    if not architectures[0].endswith("ForSequenceClassification"):
        raise ModelError(f"{name} is not a sequence classifier; give a sentiment model")
    return lambda texts: [
        prediction["label"] for prediction in classify(texts, batch_size=16, truncation=True)
    ]


def load_vader(has_neutral: bool) -> BatchPredictor:
    """Without `has_neutral`, a text that VADER scores as zero is labeled positive."""
    try:
        from nltk.sentiment.vader import SentimentIntensityAnalyzer

        analyzer = SentimentIntensityAnalyzer()
    except ImportError as error:
        raise MissingExtraError("VADER", "eval") from error
    except LookupError:
        raise ModelError(
            "VADER's lexicon is missing; run  python -m nltk.downloader vader_lexicon"
        ) from None

    def classify_text(text: str) -> str:
        score = analyzer.polarity_scores(text)["compound"]
        if has_neutral and abs(score) < VADER_NEUTRAL_THRESHOLD:
            return "neutral"
        return "negative" if score < 0 else "positive"

    return lambda texts: [*map(classify_text, texts)]
