"""Cross-lingual semantic similarity, from a sentence encoder."""

from collections.abc import Iterable, Sequence
from itertools import batched
from typing import Any

import numpy as np
from numpy.typing import NDArray

from literalize.adapters.pretrained import guard_model_loading

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MAX_SUBWORDS = 512
_BATCH_SIZE = 32


class Encoder:
    """Embeds a text as its mean token vector under a transformers model, loaded on first use."""

    def __init__(self, name: str = DEFAULT_ENCODER) -> None:
        self.name = name
        self.vectors: dict[str, NDArray[np.float32]] = {}
        self._tokenizer: Any = None
        self._model: Any = None

    def load_model(self) -> None:
        if self._model is None:
            with guard_model_loading(self.name, "check --encoder and the network"):
                from transformers import AutoModel, AutoTokenizer

                self._tokenizer = AutoTokenizer.from_pretrained(self.name)
                self._model = AutoModel.from_pretrained(self.name)

    def compute_similarity(
        self, texts: Sequence[str], reference_sets: Sequence[Sequence[str]]
    ) -> NDArray[np.float64]:
        """Return 100 times each text's mean cosine with its line in each of `reference_sets`."""
        self._cache_vectors(text for lines in (texts, *reference_sets) for text in lines)
        cosines = [
            np.mean([self.vectors[text] @ self.vectors[reference] for reference in references])
            for text, *references in zip(texts, *reference_sets, strict=True)
        ]
        return 100 * np.array(cosines, dtype=np.float64)

    def _cache_vectors(self, texts: Iterable[str]) -> None:
        uncached_texts = (text for text in dict.fromkeys(texts) if text not in self.vectors)
        for batch in batched(sorted(uncached_texts, key=len), _BATCH_SIZE, strict=False):
            self.vectors.update(zip(batch, self._embed_batch(list(batch)), strict=True))

    def _embed_batch(self, texts: list[str]) -> Any:
        self.load_model()
        import torch

        max_length = min(MAX_SUBWORDS, self._tokenizer.model_max_length)
        inputs = self._tokenizer(
            texts, padding=True, truncation=True, max_length=max_length, return_tensors="pt"
        )
        with torch.inference_mode():
            mask = inputs["attention_mask"].unsqueeze(-1)
            token_vectors = self._model(**inputs).last_hidden_state * mask
            return torch.nn.functional.normalize(token_vectors.sum(dim=1).float()).numpy()
