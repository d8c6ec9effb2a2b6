"""Trains the built-in reader: `python -m training`. The same corpus and seed give the same model."""

import argparse
import multiprocessing
import zlib
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from engine.claims.reading import model
from engine.claims.reading.features import Features
from training import examples, fitting, scoring, thresholds
from training.corpus import CORPUS, Text, texts
from training.meanings import meanings_of
from training.samples import sample_of

HELD_OUT = "held-out-"
"""Files so named are kept from the networks. The thresholds are set on the reports and traps among them."""


def is_held_out(text: Text) -> bool:
    return text.file.name.startswith(HELD_OUT)


def trained(corpus: list[Text], networks: int, epochs: int, seed: int) -> tuple[model.Lexicon, dict[str, np.ndarray]]:
    found = [example for text in corpus for example in examples.examples(text)]
    shapes, words = examples.common_shapes(found), examples.vocabulary(found)
    examples.anchor(found)
    features = cache(lambda names: Features(names, {word: place for place, word in enumerate(words)}))
    places = {shape: place for place, shape in enumerate(shapes)}
    samples = [sample_of(example, features(example.names), places) for example in found]
    print(f"{len(samples):,} sentences, {len(words):,} words, {len(shapes)} shapes", flush=True)
    meanings = meanings_of(words, (token for example in found for token in example.named.tokens))
    with multiprocessing.Pool() as pool:
        fitted = pool.starmap(fitting.fit, [(samples, meanings, shapes, epochs, seed + n) for n in range(networks)])
    lexicon = model.Lexicon(words, examples.harmless(found) - examples.suspect(corpus), shapes, model.Thresholds())
    return lexicon, {name: np.stack([own[name] for own in fitted]) for name in fitted[0]}


def save(file: Path, lexicon: model.Lexicon, weights: dict[str, np.ndarray]) -> None:
    encoded = np.frombuffer(msgspec.json.encode(lexicon, order="deterministic"), np.uint8)
    np.savez_compressed(file, lexicon=encoded, **weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--networks", type=int, default=2)
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--share", type=float, default=1.0, help="of the text to learn from, for a learning curve")
    parser.add_argument("--output", type=Path, default=Path(model.__file__).with_name(model.FILE))
    options = parser.parse_args()
    corpus = texts(*sorted(CORPUS.glob("*.txt")))
    shown = [t for t in corpus if not is_held_out(t) and zlib.crc32(t.markdown.encode()) % 100 < 100 * options.share]
    lexicon, weights = trained(shown, options.networks, options.epochs, options.seed)
    save(options.output, lexicon, weights)
    reports, traps = ([t for t in corpus if is_held_out(t) and kind in t.file.name] for kind in ("reports", "traps"))
    limits = thresholds.tuned(
        *(list(thresholds.weighed_lines(own, model.load(options.output))) for own in (reports, traps))
    )
    save(options.output, msgspec.structs.replace(lexicon, thresholds=limits), weights)
    print(limits, scoring.summary(list(scoring.scored(reports, model.load(options.output)))), sep="\n")


if __name__ == "__main__":
    main()
