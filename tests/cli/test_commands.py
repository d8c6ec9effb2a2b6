import csv
import io
import json
from pathlib import Path

import pytest
from pytest import approx

from tests.support import refused, scout


@pytest.fixture(autouse=True)
def _two_sessions(_in_a_scratch_folder):
    scout("run", "choice", "-o", "a.toml")
    scout("run", "choice", "--bonus", "8", "-o", "b.toml")


def as_json(*words):
    return json.loads(scout(*words, "--json").out)


def checked(text, *words):
    Path("report.md").write_text(text)
    return scout("check", "report.md", *words)


def test_help_and_version():
    assert "Examples:" in scout("--help").out
    assert "a multiple of 8" in " ".join(scout("run", "choice", "--help").out.split())
    assert scout("--version").out.startswith("scout-tui 0.")


def test_show_keeps_its_contract():
    shown = as_json("show", "a.toml")
    assert (shown["lab"], shown["round"], shown["settings"]["seeds"]) == ("choice", 16, [7, 19, 41])
    assert {"logits", "paths", "sampled_successes", "fitting_decisions", "status"} <= shown["runs"][0].keys()
    result, comparison = shown["results"][1], shown["comparisons"][0]
    assert (result["method"], result["condition"], result["metric"], result["n"]) == ("reward", None, "success", 3)
    assert [result[key] for key in ("mean", "low", "high", "min", "max")] == approx(
        [0.9109, 0.9024, 0.9193, 0.9078, 0.9145], abs=5e-5
    )
    assert (comparison["a"], comparison["b"], comparison["paired"]) == ("reward", "clone", True)
    assert [comparison[key] for key in ("difference", "low", "high", "p")] == approx(
        [0.2335, 0.2302, 0.2368, 0.1], abs=5e-5
    )


def test_one_seed_has_null_for_an_interval():
    scout("run", "reach", "--seeds", "1", "-o", "one.toml")
    assert as_json("show", "one.toml")["results"][0]["low"] is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run choice --seeds 1-4000000000", "--seeds must be 1 to 10,000"),
        ("run choice --teacher nan", "--teacher must be a number from 0 to 1"),
        ("run choice --round 17", "--round must be from 0 to 16"),
        ("run reach --demo-region far", "easy, near or all"),
        ("run choice --criterion 2", "--criterion must be"),
        ("run choice -o a.toml", "a.toml: already exists"),
        ("run choice -o nowhere/c.toml", "nowhere does not exist"),
        ("run choice --nonsense", "--nonsense"),
        ("show missing.toml", "missing.toml: cannot be read: no such file"),
        ("show .", "is a folder"),
        ("check a.toml b.toml", "the report comes first"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_gets_one_message(words, cause):
    before = Path("a.toml").read_bytes()
    assert cause in refused(*words.split())
    assert Path("a.toml").read_bytes() == before


def test_force_replaces():
    assert scout("run", "choice", "--bonus", "8", "-o", "a.toml", "--force").code == 0
    assert scout("diff", "a.toml", "b.toml").code == 0


def test_diff():
    found = as_json("diff", "a.toml", "b.toml")
    assert (found["settings"], found["confounded"]) == ([{"name": "bonus", "a": 0, "b": 8}], False)
    assert [found["results"][1][key] for key in ("difference", "low", "high")] == approx(
        [-0.8756, -0.9224, -0.8288], abs=5e-5
    )
    assert scout("diff", "a.toml", "b.toml").code == 1


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ("choice --budget 32 --teacher 0.8", "cannot be credited to any one"),
        ("choice --seeds 1-5", "Welch"),
        ("choice --bonus 8 --rate 4", "failed seeds none -> 7"),
        ("choice --round 8", "episodes 128 -> 64"),
        ("reach", "different tasks"),
    ],
)
def test_diff_says_what_can_fairly_be_said(other, said):
    scout("run", *other.split(), "-o", "c.toml")
    assert said in scout("diff", "a.toml", "c.toml").out


def test_check_text_json_and_exit_codes():
    done = checked("RL beats the clone.\nThe clone reaches 0.91.", "a.toml")
    assert done.code == 1
    assert "report.md:2:1: contradicted: " in done.out
    assert "rewrite: The clone reaches 0.68." in done.out
    found = as_json("check", "report.md", "a.toml")
    assert {"text", "line", "verdict", "reason", "rewrite", "advice"} <= found["sentences"][0].keys()
    assert found["report"][0]["rule"] == "missing-part"
    assert [checked("DAgger got 0.5.", "a.toml", *flag).code for flag in ([], ["--strict"])] == [0, 1]
    assert checked(scout("draft", "a.toml", "b.toml").out, "a.toml", "b.toml", "--strict").code == 0


def test_an_edited_file_is_labelled_wherever_it_is_used():
    assert "not who ran it" in scout("verify", "a.toml").out
    Path("a.toml").write_text(Path("a.toml").read_text().replace("sampled_successes = 20", "sampled_successes = 31"))
    done = scout("verify", "b.toml", "a.toml")
    assert (done.code, "clone seed 7 sampled_successes: stored 31, replayed 20" in done.out) == (1, True)
    for words in ("show a.toml", "show a.toml --json", "diff a.toml b.toml", "export a.toml", "export a.toml --as md"):
        assert "does not replay" in scout(*words.split()).out
    assert "0 supported" in checked("RL beats the clone.", "a.toml").out
    assert "does not replay" in refused("draft", "a.toml") + refused("confirm", "a.toml", "-o", "c.toml")


def test_confirm_uses_fresh_seeds_and_counts_every_attempt():
    Path("report.md").write_text("RL beats the clone. Seed 7 of RL reached 0.915.")
    first = scout("confirm", "a.toml", "-o", "c.toml")
    assert "1 of 2 supported sentences survive" in first.out
    used = as_json("show", "c.toml")["settings"]["seeds"]
    Path("c.toml").unlink()
    scout("confirm", "a.toml", "-o", "c.toml")
    again = as_json("show", "c.toml")
    assert (again["origin"]["file"], again["origin"]["attempt"], again["round"]) == ("a.toml", 2, 16)
    assert len({7, 19, 41, *used, *again["settings"]["seeds"]}) == 9
    assert "2 attempts" in scout("show", "a.toml").out
    assert scout("verify", "c.toml").code == 0


def test_an_import_works_everywhere_and_its_names_stay_text():
    odd = "=A|[b]\x1b[31m"
    Path("mine.csv").write_text(
        "algo,seed,fall_rate\n"
        + "".join(
            f"{name},{seed},{base + seed * base / 10}\n"
            for name, base in ((odd, 0.5), ("TD-MPC2", 0.1))
            for seed in (1, 2, 4)
        )
    )
    done = scout(
        "import",
        "mine.csv",
        "-o",
        "m.toml",
        "--lower-is-better",
        "fall_rate",
        "--criterion",
        "0.2",
        "--alias",
        "TD-MPC2=the planner",
    )
    assert "method from column 'algo'" in done.out
    assert (
        "3 supported"
        in checked(
            "TDMPC2 has the lowest fall rate, 0.12. The planner met the criterion. Its fall rate is 12%.", "m.toml"
        ).out
    )
    outputs = [
        scout(*words.split()).out
        for words in (
            "show m.toml",
            "show m.toml --json",
            "draft m.toml",
            "diff m.toml a.toml",
            "export m.toml",
            "export m.toml --as md",
        )
    ]
    assert not any("\x1b" in text for text in (done.out, *outputs))
    assert list(csv.reader(io.StringIO(outputs[-2])))[1][0].startswith("'=A")
    assert r"=A\|\[b\]" in outputs[-1]
    assert checked(outputs[2], "m.toml", "--strict").code == 0
