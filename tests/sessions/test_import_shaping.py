"""What is ambiguous is a question, and the flag that the question names gives the right answer."""

from pathlib import Path

import pytest

from engine.errors import InputError


def curve(steps, names="A,1"):
    """Each step's value is the step itself."""
    return "".join(f"{names},{step},{step}\n" for step in steps)


CURVES = "method,seed,step,return\n"
SWEEP = "algo,lr,seed,return\nA,0.1,1,1\nA,0.1,2,2\nA,0.5,3,7\nA,0.5,4,9\n"
SPLIT = "method,seed,split,acc\nA,1,train,9\nA,1,test,5\nA,2,train,8\nA,2,test,4\n"
EPISODES = "method,seed,episode,return\nA,1,1,1\nA,1,2,3\nA,2,1,4\nA,2,2,8\n"
SHORT = CURVES + curve([100, 200]) + curve([100, 200, 1000], "A,2") + curve([100, 200, 1000], "B,1")
VERSIONS = {
    f"version_{n}/{name}": text
    for n, width in enumerate([8, 8, 64])
    for name, text in (("metrics.csv", f"epoch,step,val_acc\n0,9,{n}\n"), ("hparams.yaml", f"hidden: {width}"))
}
LOG = "step,return\n1,0\n2,{}\n"

QUESTIONS = {
    "a setting, with seeds of its own": (SWEEP, "--method algo --method lr", {"A/0.1": [1, 2], "A/0.5": [7, 9]}),
    "a setting as the condition": (SWEEP, "--condition lr", {"A 0.1": [1, 2], "A 0.5": [7, 9]}),
    "a setting to keep": (SWEEP, "--where lr=0.1", {"A": [1, 2]}),
    "a setting to pool": (SWEEP, "--ignore lr", {"A": [1, 2, 7, 9]}),
    "a grid under an unknown heading": (SWEEP.replace("lr", "k"), "--condition k", {"A 0.1": [1, 2], "A 0.5": [7, 9]}),
    "a setting beside the log": (VERSIONS, "--method hidden", {"8": [0, 1], "64": [2]}),
    "splits": (SPLIT, "--condition split", {"A train": [9, 8], "A test": [5, 4]}),
    "episodes of evaluation": (EPISODES, "--repeats mean", {"A": [2, 6]}),
    "episodes of training": (EPISODES, "--step episode", {"A": [3, 8]}),
    "folds": ("method,fold,auc\nA,1,5\nA,2,7\n", "--seed fold", {"A": [5, 7]}),
    "a count under an unknown heading": (
        "method,nr,acc\nA,1,5\nA,2,7\nA,3,6\nB,1,1\nB,2,1\nB,3,2\n",
        "--seed nr",
        {"A": [5, 7, 6], "B": [1, 1, 2]},
    ),
    "a crashed run": (
        "method,seed,status,acc\nA,1,finished,5\nA,2,finished,6\nA,3,crashed,1\n",
        "--where status=finished",
        {"A": [5, 6]},
    ),
    "a curve with no steps": ({"A.txt": "\n".join(map(str, range(20)))}, "--rows steps", {"A": [19]}),
    "sorted runs": ({"A.txt": "\n".join(map(str, range(20)))}, "--rows runs", {"A": list(range(20))}),
    "many rows in one seed's file": (
        {"A_seed1.txt": "1\n3\n", "A_seed2.txt": "2\n8\n"},
        "--rows steps",
        {"results": [3, 8]},
    ),
    "columns over steps": ("step,foo,bar\n1,2,3\n", "--columns methods", {"foo": [2], "bar": [3]}),
    "columns headed by numbers": ("method,seed,100,200\nA,1,2,3\n", "--columns steps", {"A": [3]}),
    "a short run left out": (SHORT, "--skip-missing", {"A": [1000], "B": [1000]}),
    "a short run's last value": (SHORT, "--summary last", {"A": [200, 1000], "B": [1000]}),
    "a short run's step": (SHORT, "--at 200", {"A": [200, 200], "B": [200]}),
    "two runs end to end": (CURVES + "A,1,1,5\nA,1,2,6\nA,1,1,7\nA,1,2,8\n", "--repeats last", {"A": [8]}),
    "two kinds of name in the paths": (
        {f"{a}/{b}.csv": LOG.format(n) for n, (a, b) in enumerate(["pu", "pv", "qu", "qv"])},
        "--pattern '{method}/{condition}.*'",
        {"p u": [0], "p v": [1], "q u": [2], "q v": [3]},
    ),
    "numbers that may be seeds": (
        {"net_18.csv": LOG.format(1), "net_50.csv": LOG.format(2)},
        "--pattern '{method}.*'",
        {"net_18": [1], "net_50": [2]},
    ),
    "files of tasks with no seeds": (
        {"maze.csv": "method,acc\nA,1\nA,2\n", "ring.csv": "method,acc\nA,3\nA,5\n"},
        "--pattern '{condition}.*'",
        {"A maze": [1, 2], "A ring": [3, 5]},
    ),
    "keys": (
        {"a.json": '{"maze": [1, 2], "ring": [3, 5]}'},
        "--condition 'key 1'",
        {"a maze": [1, 2], "a ring": [3, 5]},
    ),
    "axes": ({"A.json": "[[1, 2], [3, 5]]"}, "--seed 'axis 1' --condition 'axis 2'", {"A 1": [1, 3], "A 2": [2, 5]}),
    "Shift JIS": ("method,seed,acc\nαー,1,1\nβー,2,2\n".encode("cp932"), "--encoding cp932", {"αー": [1], "βー": [2]}),
    "decimal commas with no header": ({"A.txt": "1,5\n2,5\n"}, "--decimal ,", {"A": [1.5, 2.5]}),
}


@pytest.mark.parametrize(("files", "flags", "expected"), QUESTIONS.values(), ids=QUESTIONS)
def test_a_refusal_names_a_flag_that_works(read, files, flags, expected):
    with pytest.raises(InputError) as refusal:
        read(files)
    assert flags in str(refusal.value)
    assert read(files, flags) == expected


@pytest.mark.parametrize(
    "text",
    [
        "algo,env,dataset,final return,final std\nA,hopper,medium,1,1\nA,hopper,expert,2,1\n",
        "method,step,mean,stderr\nA,1,2,1\nA,2,3,1\n",
        "method,Hopper,Ant\nA,1.5 ± 0.2,3 ± 1\n",
    ],
)
def test_summaries_over_runs_are_refused(read, text):
    with pytest.raises(InputError, match="summaries over runs"):
        read(text)


@pytest.mark.parametrize(
    ("files", "flags", "expected"),
    [
        (SPLIT, "--where split=TEST", {"A": [5, 4]}),
        (SWEEP, "--where lr=5e-1 --where seed=3 --where seed=4", {"A": [7, 9]}),
        (",ppo,sac\nHopper,1,2\nAnt,3,4\n", "", {"ppo Hopper": [1], "sac Hopper": [2], "ppo Ant": [3], "sac Ant": [4]}),
        ("method,seed,Hopper,Ant\nA,1,2,3\n", "", {"A Hopper": [2], "A Ant": [3]}),
        ("method,training_seed,eval_frequency,x\nA,1,100,5\nA,2,100,6\n", "", {"A": [5, 6]}),
        ("method,seed,metric,value\nA,1,loss,9\nA,1,acc,5\n", "", {"A": [5]}),
        ("method,seed,metric,value\nA,1,loss,9\nA,1,acc,5\n", "--metric loss", {"A": [9]}),
        ("method,seed,acc,note\nA,1,5\nA,2,6,fine,,\nA,3,7,\n", "", {"A": [5, 6, 7]}),
        ('method, seed, acc\n"A, B", 1, "5"\n', "", {"A, B": [5]}),
        ("method  seed   acc\n  A      1     5\n", "", {"A": [5]}),
        ({"lr_1/s1.csv": LOG.format(1), "lr_2/s1.csv": LOG.format(2)}, "", {"lr_1": [1], "lr_2": [2]}),
        (CURVES + "A,1,1,1\nA,1,2,2\nA,1,3,3\nA,1,2,7\nA,1,3,8\nA,1,4,9\n", "--at 3", {"A": [8]}),
        (CURVES + curve([2, 40, 70, 98]) + curve([2, 30, 60, 85], "A,2"), "", {"A": [98, 85]}),
        (CURVES + curve([2, 40, 70, 98]) + curve([2, 30, 60, 85], "A,2"), "--at 75", {"A": [70, 60]}),
        (CURVES + "A,1,1,1\nA,1,2,9\nA,1,3,4\n", "--summary best", {"A": [9]}),
        (CURVES + "A,1,1,1\nA,1,2,9\nA,1,3,4\n", "--summary best --lower-is-better return", {"A": [1]}),
        (CURVES + "A,1,1,1\nA,1,2,9\nA,1,3,4\n", "--summary mean-last:2", {"A": [6.5]}),
    ],
)
def test_shaping(read, files, flags, expected):
    assert read(files, flags) == expected
    assert not read.evidence.missing_runs


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (SPLIT, "--where split=dev", "keeps no row; there is split=train and split=test"),
        (SPLIT, "--where part=dev", "no such column"),
        (CURVES + curve([1, 2]), "--summary mean-last:3", "A seed 1 has only 2 values"),
        (CURVES + curve([1, 2]), "--summary worst", "last, best or like mean-last:10"),
        ("method,seed,acc\nA,1,2\n", "--summary worst", "last, best or like mean-last:10"),
        (CURVES + curve([1, 2]), "--summary last --at 1", "give one"),
        ("method,seed,step,drift\nA,1,1,1\n", "--summary best", "--higher-is-better drift"),
        (SPLIT, "--encoding klingon", "unknown encoding"),
    ],
)
def test_a_flag_that_cannot_work_says_why(read, text, flags, cause):
    with pytest.raises(InputError, match=cause):
        read(text, flags)


def test_only_a_best_value_is_picked_after_looking(read):
    picked = []
    for summary in ("best", "last"):
        read(CURVES + curve([1, 2]), f"--summary {summary}")
        picked.append(read.evidence.picked_after_looking)
    assert picked == [True, False]


def test_a_run_that_stopped_short_is_on_the_record(read):
    read(SHORT, "--skip-missing")
    assert read.evidence.missing_runs == (("A", None, 1),)


def test_unpaired_runs_get_welchs_interval(read):
    read("method,seed,acc\nA,1,1\nA,2,2\nB,1,3\nB,2,5\n", "--unpaired")
    first, second = read.evidence.samples.values()
    assert not first.minus(second).paired


def test_a_name_with_an_equals_sign_takes_an_alias(read):
    read("method,seed,acc\nlr=0.1,1,1\nlr,1,2\n", "--alias 'lr=0.1=the quick one' --alias lr=plain")
    assert read.evidence.aliases == {"lr=0.1": ("the quick one",), "lr": ("plain",)}


def test_scales_are_stored_for_the_conditions_that_are_there(read):
    results = "method,game,seed,score\nA,Pong,1,3\nA,Ms Pacman,1,400\n"
    Path("scales.csv").write_text("condition,low,high\npong,-20.7,14.6\nMsPacman,307,6951\nAlien,1,2\n")
    read(results, "--normalise scales.csv")
    assert read.evidence.scales == {"Pong": (-20.7, 14.6), "Ms Pacman": (307, 6951)}
    Path("scales.csv").write_text("condition,low,high\nPong,0,1\n")
    with pytest.raises(InputError, match="has no row for Ms Pacman"):
        read(results, "--normalise scales.csv")
