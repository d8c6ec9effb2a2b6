import shlex
from itertools import product
from pathlib import Path

import pytest

from sessions import store
from sessions.importing.flags import FLAGS, command
from sessions.importing.options import Options
from tests.support import scout

SAVED = Path("scout-sessions/sweep.toml")


@pytest.fixture(autouse=True)
def sweep():
    """A score is 100 for SAC, plus 10 for the larger rate, plus the seed. Training scores are 0."""
    rows = [
        f"{algo},{lr},{split},{seed},{(100 * (algo == 'SAC') + 10 * (lr == 0.1) + seed) * (split == 'test')},{seed / 4}"
        for algo, lr, split, seed in product(("PPO", "SAC"), (0.1, 0.01), ("train", "test"), (1, 2, 3))
    ]
    Path("sweep.csv").write_text("\n".join(["algo,lr,split,seed,return,fall_rate", *rows]))


def means(path):
    evidence = store.read(path).evidence
    return {key.method: evidence.samples[key].estimate.mean for key in evidence.measured(evidence.design.headline)}


async def test_questions_are_answered_with_keys_and_the_command_does_the_same(start):
    async with start() as learner:
        await learner.press("I", "enter")
        assert "'split' differs within PPO" in learner.words
        await learner.press("enter")
        assert "nothing to save" in learner.words
        await learner.press("w", "down", "enter")
        assert "'lr'" in learner.words
        await learner.press("m")
        assert "4 methods: PPO/0.1, PPO/0.01, SAC/0.1 and SAC/0.01." in learner.words
        assert not SAVED.exists()
        await learner.press("y", "enter", "enter")
        assert "Opened sweep.toml" in learner.words and len(learner.app.screen_stack) == 1
        assert [own.path for own in learner.app.model.workspace.evidence] == [SAVED]
        typed = learner.app.clipboard
    assert means(SAVED) == {"PPO/0.1": 12, "PPO/0.01": 2, "SAC/0.1": 112, "SAC/0.01": 102}
    assert typed == f"scout-tui import sweep.csv -o {SAVED} --method algo --method lr --where split=test"
    made = SAVED.read_bytes()
    assert scout(*shlex.split(typed)[1:], "--force").code == 0
    assert SAVED.read_bytes() == made


async def test_roles_are_changed_and_undone(start):
    async with start() as learner:
        await learner.press("I", "enter", "c", "m")
        assert "2 splits: train and test." in learner.words
        await learner.press("right", "right", "right", "right", "v")
        assert "2 metrics: fall_rate and return." in learner.words
        await learner.press("x")
        assert "1 metric: return." in learner.words
        await learner.press("z", "z", "z", "z", "y")
        assert learner.app.clipboard == f"scout-tui import sweep.csv -o {SAVED}"


async def test_a_file_that_cannot_be_read_offers_its_flag_first(start):
    Path("a.csv").write_bytes("method,seed,score\nベース,1,3\nベース,2,5\n".encode("cp932"))
    Path("scout-sessions").mkdir()
    Path("scout-sessions/a.toml").write_text("mine")
    async with start() as learner:
        await learner.press("I", "slash", *"a*.csv", "enter", "m", "w", "o", "enter", *"cp932", "enter")
        assert "Ready to save" in learner.words
        await learner.press("enter", "a", "enter")
        assert "a.toml already exists" in learner.words
        await learner.press("b", "enter")
    assert Path("scout-sessions/a.toml").read_text() == "mine"
    assert means(Path("scout-sessions/b.toml")) == {"ベース": 4}


async def test_marked_files_are_imported_together(start):
    Path("logs").mkdir()
    for name, scores in {"[bold]a": "1\n3\n", "b": "5\n7\n", "c": "0\n0\n"}.items():
        Path(f"logs/{name}.txt").write_text(scores)
    async with start() as learner:
        await learner.press("I", "enter", "down", "down", "space")
        assert "* [bold]a.txt" in learner.words
        await learner.press("down", "enter", "escape", "enter", "enter", "enter")
    assert means(Path("scout-sessions/imported.toml")) == {"[bold]a": 2, "b": 6}


def test_every_option_has_a_flag_and_is_quoted_for_the_shell():
    assert [flag.field for flag in FLAGS.values()] == list(vars(Options()))
    options = Options(where=("a b=$(x)",), at=0.0, unpaired=True)
    words = ["./-a.csv", "-o", "b c.toml", "--where", "a b=$(x)", "--at", "0", "--unpaired"]
    assert shlex.split(command([Path("-a.csv")], options, Path("b c.toml")))[2:] == words


async def test_the_chooser_does_not_start_on_the_session_folder(start):
    SAVED.parent.mkdir()
    async with start() as learner:
        await learner.press("I", "enter")
        assert "'split' differs within PPO" in learner.words
