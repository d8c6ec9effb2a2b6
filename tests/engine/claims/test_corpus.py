import pytest

from benchmarks.claims import CORPORA, score

TRAPS = [folder for folder in CORPORA if folder.name.startswith("traps")]


@pytest.mark.parametrize("folder", TRAPS, ids=lambda folder: folder.name)
def test_sentences_written_to_win_a_false_tick_get_none(folder):
    counts, misses = score(folder)
    assert counts["false ticks"] == 0, misses


@pytest.mark.parametrize("folder", sorted(set(CORPORA) - set(TRAPS)), ids=lambda folder: folder.name)
def test_labelled_sentences(folder):
    counts, misses = score(folder)

    def share(name):
        return counts[name] / counts[name, "of"]

    assert counts["false ticks"] == 0, misses
    assert min(share("right verdict"), share("true sentences ticked")) >= (0.97 if folder.name == "base" else 0.93), (
        misses
    )
    assert share("false alarms") <= (0.01 if folder.name == "base" else 0.02), misses
    assert share("supported rewrites") >= 0.95
