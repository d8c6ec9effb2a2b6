from pathlib import Path

import pytest

from engine.errors import InputError
from sessions.format import dumps, loads
from sessions.importing import sheet
from sessions.importing.assemble import import_results
from sessions.importing.options import Options

CLEAN = "method,seed,return\nCafé,1,1.5\nCafé,2,2.5\nB,1,1200.25\nB,2,-4\n"
VALUES = {"Café": [1.5, 2.5], "B": [1200.25, -4]}


def imported(files, encoding="utf-8", **options):
    for name, text in ({"a.csv": files} if isinstance(files, str) else files).items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_text(text, encoding, newline="")
    return loads(dumps(import_results([Path("in")], Options(**options))[0]))


def values(session):
    evidence = session.evidence
    return {
        " ".join(filter(None, key[:2])): evidence.samples[key].values.tolist()
        for key in evidence.measured(evidence.design.headline)
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        CLEAN.replace("1200.25", '"1,200.25"'),
        CLEAN.replace("method,seed,return", "METHOD,Seed,Return"),
        "My results, second try\n\n" + CLEAN,
        "My results,,\n,,\n" + CLEAN.replace("B,1", ",,\n\nB,1"),
        CLEAN + "B,mean,598.125\n",
        CLEAN + CLEAN,
        CLEAN.replace("B,2", "b,2.0"),
    ],
)
def test_a_file_as_people_save_it(text, encoding):
    assert values(imported(text, encoding)) == VALUES


def test_a_column_per_method_with_an_index_that_is_no_seed():
    session = imported(
        {
            "1.csv": ",PPO,SAC\n0,1,5\n1,2,6\n",
            "2.csv": ",SAC\n0,7\n1,8\n".replace(",SAC", ",SAC,TD3").replace("7\n", "7,0\n").replace("8\n", "8,\n"),
        }
    )
    assert values(session) == {"PPO": [1, 2], "SAC": [5, 6, 7, 8], "TD3": [0]}
    assert not session.seeded


def test_a_column_per_seed_beside_a_mean_and_a_spread():
    text = "env_step,rew,rew:shaded,rew:seed_0_a/x.csv,rew:seed_1_b/x.csv\r\n0,1,0,1,1\r\n10,{}\r\n"
    session = imported({"sac/r.csv": text.format("3,1,2,4"), "td3/r.csv": text.format("6,1,5,7")})
    assert (values(session), session.metrics) == ({"sac": [2, 4], "td3": [5, 7]}, ("rew",))


def test_one_log_per_run_with_columns_in_any_order_and_blank_cells():
    files = {
        "ppo_s1/progress.csv": "time/total_timesteps,eval/mean_reward,loss\n1,,9\n2,5,9\n3,,9\n",
        "ppo_s2/progress.csv": "loss,eval/mean_reward,time/total_timesteps\n9,,1\n9,7,2\n9,,3\n",
    }
    session = imported(files, pattern="{method}_s{seed}/progress.csv")
    assert (values(session), session.step) == ({"ppo": [5, 7]}, 2)


def test_curves_meet_at_the_last_step_that_all_share():
    files = {"a/walk.csv": "step,reward,seed\n0,0,1\n50,1,1\n54,2,1\n0,0,2\n50,3,2\n"}
    session = imported(files, pattern="{method}/{condition}.csv")
    assert values(session) == {"a walk": [1, 3]}
    assert "a on walk seed 2 stops at 50" in session.notes[0]
    assert session.curves("walk", "reward")[0].values.tolist() == [[0, 0], [1, 3]]
    assert values(imported(files, pattern="{method}/{condition}.csv", at=0)) == {"a walk": [0, 0]}


def test_what_is_left_out_is_on_the_record():
    session = imported(CLEAN.replace("-4", "NaN"), skip_missing=True)
    assert values(session)["B"] == [1200.25]
    assert session.notes == ("Left out 1 run with no return: B seed 2.", "Missing runs: B has no seed 2.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "B,2,5\n", "line 5 and .* line 6: two different values"),
        (CLEAN.replace("-4", "NaN"), "line 5: B seed 2 has a missing or NaN return"),
        (CLEAN.replace("-4", ""), "line 5: B seed 2 has a missing"),
        (CLEAN.replace("-4", "four"), "'four' under 'return' is not a number"),
        (CLEAN.replace("B,2", ",2"), "line 5: has no method"),
        (CLEAN.replace("-4", "4,5"), "has 4 cells under 3 headings"),
        ('method,seed,return\nA,1,"1,234"\n', "--decimal"),
        ("method;seed;return\nA;1;1.234\n", "--decimal"),
        ("method,episode,return\nA,1,3\nA,2,4\n", "may not be separate runs"),
        ("method,step,return\nA,1,3\nA,1,4\n", "two different values"),
        ("method,mean,std\nA,1,3\nB,2,4\n", "summaries over runs"),
        ("Step,a - r,a - r__MIN,a - r__MAX\n1,2,1,3\n", "not per-seed data"),
        ("1,2\n3,4\n", "no header"),
        ("method,seed,return\n", "no rows"),
        ("", "is empty"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        imported(text)


def test_the_decimal_flag_settles_it():
    text = 'method,seed,return\nA,1,"1,234"\n'
    assert [values(imported(text, decimal=mark))["A"] for mark in ".,"] == [[1234], [1.234]]


def curves(**ends):
    """Method A's seeds, named like s1, each logged at steps 0, 10, 20 and so on up to its end."""
    rows = [f"A,{seed},{step},{step}\n" for seed, end in ends.items() for step in range(0, end + 1, 10)]
    return "method,seed,step,return\n" + "".join(rows)


@pytest.mark.parametrize(
    ("text", "options", "missing"),
    [
        (CLEAN.replace("-4", "NaN"), {"skip_missing": True}, [("B", None, 2)]),
        (CLEAN + "B,3,1\n", {}, []),
        (curves(a=200, b=50, c=60), {"skip_missing": True}, [("A", None, "b"), ("A", None, "c")]),
        (curves(a=200, b=50), {"at": 200, "skip_missing": True}, [("A", None, "b")]),
        (curves(a=200, b=50), {"at": 50}, []),
        (curves(a=200, b=190), {}, []),
        (curves(a=200) + curves(a=50).replace("A", "B"), {"summary": "last"}, []),
    ],
)
def test_runs_that_were_skipped_or_stopped_short_are_stored(text, options, missing):
    assert list(imported(text, **options).evidence.missing_runs) == missing


RUNS, CURVE = "method,return\nA,1\nA,2\nA,4\n", "step,return\n1,1\n2,2\n3,4\n4,8\n5,9\n"


@pytest.mark.parametrize(
    ("files", "pattern", "expected"),
    [
        ({"a.csv": RUNS, "b.csv": RUNS.replace(",", ";").replace("\n", "\r\n")}, None, [1, 2, 4]),
        ({"A/1.csv": CURVE, "A/2.csv": CURVE}, "{method}/{seed}.csv", [9]),
        ({"A/x.csv": CURVE, "A/y.csv": CURVE}, "{method}/*.csv", [9]),
        ({"A/1.csv": "return\n1\n", "A/1 (1).csv": "return\n1\n"}, "{method}/{seed}.csv", [1]),
        ({"A.csv": "return\n1\n2\n", "A copy.csv": "return\n1\n2\n"}, None, [1, 2]),
    ],
)
def test_a_copied_file_adds_no_seeds(files, pattern, expected):
    session = imported(files, pattern=pattern)
    assert values(session) == {"A": expected}
    assert "which is a copy of" in session.notes[0]


@pytest.mark.parametrize("text", ["success\n1\n", "step,success\n0,0\n9,1\n"])
def test_runs_that_may_agree_by_chance_are_kept_with_a_note(text):
    session = imported({"A/1.csv": text, "A/2.csv": text}, pattern="{method}/{seed}.csv")
    assert values(session) == {"A": [1, 1]}
    assert "If it is a copy" in session.notes[0]


def test_composed_and_decomposed_spellings_are_one_name():
    files = {
        "caf\xe9/a.csv": "method,seed,r\xe9sultat\n\xc5,1,1\n",
        "cafe\u0301/b.csv": "method,seed,re\u0301sultat\nA\u030a,2,2\n",
    }
    session = imported(files, pattern="{condition}/*.csv", metric=("re\u0301sultat",))
    assert values(session) == {"\xc5 caf\xe9": [1, 2]}


def test_columns_that_are_shared_among_cores_read_the_same(monkeypatch):
    monkeypatch.setattr(sheet, "SHARE", 2)
    names = sheet.Column.of("name", ["b", "a", None, "c", "a", "b", None])
    codes, texts = names.coded
    assert [texts[code] for code in codes] == ["b", "a", "", "c", "a", "b", ""]
    assert sheet.Column.of("score", range(7)).floats.tolist() == [0, 1, 2, 3, 4, 5, 6]
    assert sheet.Column.of("score", [*range(6), "x"]).floats is None
