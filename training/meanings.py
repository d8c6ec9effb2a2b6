"""What words mean in English at large, so that a word that is rare in the corpus starts out near its relatives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from engine.claims.reading.tokens import Token

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
"""Apache 2.0. Only its table of word pieces is used."""
SIZE, SPREAD, SPELLINGS = 128, 0.4, 3


def meanings_of(stems: Sequence[str], tokens: Iterable[Token]) -> np.ndarray:
    """For each stem, the mean vector of its commonest spellings, along the main axes of them all."""
    splitter = Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json"))
    splitter.no_padding()
    pieces = load_file(hf_hub_download(SOURCE, "model.safetensors"))["embeddings.word_embeddings.weight"]
    spellings = defaultdict(Counter)
    for token in tokens:
        spellings[token.stem][token.text.lower()] += 1

    def meaning(stem: str) -> np.ndarray:
        words = [word for word, _ in spellings[stem].most_common(SPELLINGS)] or [stem]
        split = (splitter.encode(word, add_special_tokens=False).ids or [0] for word in words)
        return np.mean([pieces[own].mean(axis=0) for own in split], axis=0)

    vectors = np.array([meaning(stem) for stem in stems])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False).Vh[:SIZE].T
    return (vectors * SPREAD / vectors.std()).astype(np.float32)
