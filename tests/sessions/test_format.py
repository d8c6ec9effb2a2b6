import tomllib
from pathlib import Path

import pytest
from pytest import approx

from engine.errors import InputError
from engine.evidence.results import Key
from sessions import store
from sessions.format import dumps, loads
from tests.support import TESTS, frozen, seeds

TEXT = dumps(frozen(bonus=8.0, rate=4.0))


@pytest.mark.parametrize(
    ("name", "key", "values"),
    [
        ("choice", Key("reward", None, "success"), [0.234539, 0.003064, 0.000611]),
        ("reach", Key("pillar", "near", "success"), [0.49, 0.62, 0.49]),
        ("imported", Key("B", "maze", "return"), [4, 6]),
    ],
)
def test_stored_files_of_format_1_open_whole(name, key, values):
    path = TESTS / "stored" / "format-1" / f"{name}.toml"
    saved = store.load(path)
    assert saved.evidence.doubt is None
    assert saved.evidence.samples[key].values == approx(values, abs=1e-6)
    assert tomllib.loads(dumps(saved.session)) == tomllib.loads(path.read_text())


@pytest.mark.parametrize("session", [frozen(at=3), frozen("reach"), frozen(seeds=seeds(1, 200)[::2])])
def test_a_file_has_short_lines_and_the_same_bytes_every_time(session):
    text = dumps(session)
    assert text.startswith("format = 1\n")
    assert max(map(len, text.splitlines())) < 80
    assert dumps(loads(text)) == text


def test_a_stored_file_of_format_3_opens_whole():
    path = TESTS / "stored" / "format-3" / "imported.toml"
    saved = store.load(path)
    assert saved.evidence.samples[Key("A", "maze", "return")].values.tolist() == [7, 9]
    assert saved.evidence.picked_after_looking
    assert saved.evidence.scales == {"maze": (0, 10), "hall": (-5, 5)}
    assert dumps(saved.session) == path.read_text()


def test_a_stored_file_of_format_2_opens_whole():
    path = TESTS / "stored" / "format-2" / "imported.toml"
    saved = store.load(path)
    assert saved.evidence.samples[Key("A", "maze", "coverage")].values.tolist() == [3, 5]
    assert saved.evidence.missing_runs == (("B", "maze", 2),)
    assert saved.evidence.design.headline.direction_known
    assert dumps(saved.session) == path.read_text()


@pytest.mark.parametrize(
    ("name", "missing"),
    [("skipped", (("B", "maze", 2), ("C on ice", "maze", "x"))), ("stopped", (("A", None, 2),)), ("imported", ())],
)
def test_format_1_gives_its_missing_runs_from_its_notes(name, missing):
    assert store.load(TESTS / "stored" / "format-1" / f"{name}.toml").evidence.missing_runs == missing


def test_format_1_gives_its_direction_from_the_metrics_name():
    assert store.load(TESTS / "stored" / "format-1" / "stopped.toml").evidence.design.headline.lower_is_better


def test_the_apps_freeze_keeps_to_the_size_limit(monkeypatch):
    monkeypatch.setattr(store, "SIZE_LIMIT", 100)
    with pytest.raises(InputError, match="would pass the limit"):
        store.save_in(Path(), frozen())
    assert not list(Path().iterdir())


def test_a_file_cut_short_anywhere_is_refused():
    for end in range(0, len(TEXT) - 1, 7):
        with pytest.raises(InputError):
            loads(TEXT[:end])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 4", "newer"),
        ("format = 1", "format = true", "whole number"),
        ("format = 1", "", "not a scout-tui session"),
        ('lab = "choice"', "lab = [1]", "lab must be"),
        ("round = 16", "round = 99", "round must be from 0 to 16"),
        ("budget = 128", 'budget = "128"', "budget must be a number"),
        ("rate = 4.0", "rate = nan", "rate must be"),
        ('"7,19,41"', '"1-4000000000"', "seeds must be"),
        ('"7,19,41"', '"7,19,41,5"', "clone seed 5 is missing"),
        ('"7,19,41"', '"7,19"', "holds 6 runs"),
        ("sampled_successes = 20", 'sampled_successes = "x"', "clone seed 7: sampled_successes"),
        ("sampled_successes = 20", "", "sampled_successes is missing"),
        ("success = 0.68", "success = nan # ", "clone seed 7: success"),
        ('status = "failed"', 'status = "ok"', "status must be"),
        ('"planned"', '"development"', "round_selection"),
        ("[end]", '[aliases]\nnobody = ["x"]\n[end]', "nobody"),
    ],
)
def test_damage_is_named(old, new, cause):
    Path("a.toml").write_text(TEXT.replace(old, new, 1))
    with pytest.raises(InputError, match=f"a.toml: .*{cause}"):
        store.load(Path("a.toml"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_another_editor_still_replays(encoding):
    Path("a.toml").write_text("# café\n" + TEXT, encoding, newline="\r\n")
    assert store.load(Path("a.toml")).evidence.doubt is None


def test_a_replay_allows_round_off_but_no_more():
    value = repr(float(frozen().runs["clone"]["success"][0]))
    for shift, doubted in ((1e-13, False), (1e-6, True)):
        Path("a.toml").write_text(TEXT.replace(value, repr(float(value) + shift), 1))
        assert bool(store.load(Path("a.toml")).evidence.doubt) == doubted


def test_a_file_past_the_limit_is_refused_unread():
    with Path("big.toml").open("wb") as file:
        file.truncate(store.SIZE_LIMIT + 1)
    with pytest.raises(InputError, match="limit of 128 MiB"):
        store.read(Path("big.toml"))
