"""The usual loggers and formats, with no flags. Each holds two seeds of two methods, which end at these values."""

import io
import json
import pickle
import struct
import zipfile

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet
from tensorboardX.proto.event_pb2 import Event

from engine.errors import InputError

ENDS = {"ppo": [11, 12], "sac": [21, 24]}
RUNS = [(method, seed, end) for method, ends in ENDS.items() for seed, end in enumerate(ends, 1)]
RECORDS = [{"algo": method, "seed": seed, "return": end} for method, seed, end in RUNS]


def per_run(path, content, **beside):
    """The same files for each run. In them, M is its method, S its seed and E its last value."""
    files = {}
    for method, seed, end in RUNS:
        for name, text in {path: content, **beside}.items():
            fill = {"M": method, "S": seed, "E": end}
            files[name.format(**fill)] = text(end) if callable(text) else text.format(**fill)
    return files


def rows(header, row):
    return header + "\n" + "".join(row.format(M=method, S=seed, E=end) + "\n" for method, seed, end in RUNS)


def npz(**arrays):
    np.savez(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


def events(end, as_tensors=False):
    data = b""
    for step, tag, number in [(1, "loss", 9), (1, "eval/return", 0), (2, "eval/return", end), (3, "eval/return", 99)]:
        event = Event(step=step)
        value = event.summary.value.add(tag=tag)
        if as_tensors:
            value.tensor.dtype, value.tensor.tensor_content = 1, struct.pack("<f", number)
        else:
            value.simple_value = number
        body = event.SerializeToString()
        data += struct.pack("<QI", len(body), 0) + body + bytes(4)
    return data[:-10]  # killed while it wrote the last


def workbook(merged=(), **pages):
    def cell(value):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value}</v></c>"

    numbered = list(enumerate(pages, 1))
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as book:
        main = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        sheets = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in numbered)
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets>{sheets}</sheets></workbook>')
        links = (f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>' for n, _ in numbered)
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{''.join(links)}</Relationships>")
        for n, name in numbered:
            body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in pages[name])
            merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
            page = f"<sheetData>{body}</sheetData><mergeCells>{merges}</mergeCells>"
            book.writestr(f"xl/worksheets/{n}.xml", f"<worksheet>{page}</worksheet>")
    return buffer.getvalue()


def parquet_file():
    parquet.write_table(pa.Table.from_pylist(RECORDS), buffer := io.BytesIO())
    return buffer.getvalue()


RAY = "run/{M}_CartPole-v1_ab12c_0000{S}_{S}_seed={S}_2024-01-01_10-00-0{S}/"
CHART = [f"{method}_seed{seed} - return{bound}" for method, seed, _ in RUNS for bound in ("", "__MIN", "__MAX")]
LOGS = {
    "SB3 progress": per_run(
        "{M}/Hopper-v4_{S}/progress.csv",
        "train/std,time/total_timesteps,rollout/ep_rew_mean,eval/mean_reward\n1,10,5,\n,20,,{E}\n1,22,6,\n",
        **{"{M}/Hopper-v4_{S}/0.monitor.csv": "r,l,t\n1,1,1\n", "README.txt": "My runs"},
    ),
    "SB3 monitors of two environments": per_run(
        "{M}/CartPole-v1_{S}/0.monitor.csv",
        '#{{"t_start": 1.5, "env_id": "CartPole-v1"}}\nr,l,t\n3,3,0.1\n{E},9,0.9\n',
        **{"{M}/CartPole-v1_{S}/1.monitor.csv": "r,l,t\n4,4,0.1\n5,5,0.8\n"},
    ),
    "SB3 evaluations": per_run(
        "{M}/seed{S}/evaluations.npz",
        lambda end: npz(timesteps=[1, 2], results=[[0, 0], [end - 1, end + 1]], ep_lengths=[[1, 1], [1, 1]]),
    ),
    "Ray": per_run(
        RAY + "progress.csv",
        "episode_reward_max,episode_reward_mean,timesteps_total,training_iteration,trial_id,hist_stats/episode_reward\n"
        '50,1,4000,1,ab12c,"[1, 2]"\n50,{E},8000,2,ab12c,"[' + "1.0, " * 40_000 + ']"\n',
        **{RAY + "params.json": '{{"seed": {S}, "lr": 0.1}}', RAY + "result.json": "{{}}"},
    ),
    "MLflow runs": {
        "runs.csv": rows(
            "Start Time,Run ID,Name,Status,algo,seed,accuracy", "2024-01-0{S},f{E},owl-{E},FINISHED,{M},{S},{E}"
        )
    },
    "MLflow history": {"m.csv": rows("Run ID,Run,key,step,timestamp,value", "f{E},{M}-{S},acc,7,17,{E}")},
    "MLflow folder": per_run(
        "mlruns/0/f{E}/metrics/acc",
        "1700 0 0\n1701 {E} 1\n",
        **{"mlruns/0/meta.yaml": "", "mlruns/0/f{E}/params/model": "{M}", "mlruns/0/f{E}/params/seed": "{S}"},
    ),
    "W&B chart": {"a.csv": f"Step,{','.join(CHART)}\n5,{','.join(str(end) for *_, end in RUNS for _ in range(3))}\n"},
    "W&B runs": {"a.csv": rows("Name,State,Created,algo,lr,seed,return", "red-sun-{E},finished,today,{M},0.1,{S},{E}")},
    "Lightning": per_run(
        "{M}/version_{S}/metrics.csv",
        "epoch,step,train_loss,val_acc\n0,9,3,\n0,9,,1\n1,19,2,\n1,19,,{E}\n",
        **{"{M}/version_{S}/hparams.yaml": "lr: 0.1\nnet: !!python/name:torch.nn.ReLU ''\n"},
    ),
    "TensorBoard CSV": per_run("run-{M}_{S}-tag-return.csv", "Wall time,Step,Value\n1.7e9,1,0\n1.7e9,2,{E}\n"),
    "TensorBoard JSON": per_run("{M}_seed{S}.json", "[[1700000000.5, 1, 0], [1700000001.5, 2, {E}]]"),
    "TensorBoard table": {"a.csv": rows("run,tag,step,value", "{M}/seed{S},loss,2,1\n{M}/seed{S},accuracy,2,{E}")},
    "events": per_run("Hopper-v4__{M}__{S}__170000000{S}/events.out.tfevents.17.host", events),
    "events of tensors": per_run(
        "{M}/run{S}/validation/events.out.tfevents.1",
        lambda end: events(end, True),
        **{"{M}/run{S}/train/events.out.tfevents.1": lambda end: events(-end)},
    ),
    "JSON records": {"a.json": json.dumps(RECORDS)},
    "JSON lists": {"a.json": json.dumps(ENDS)},
    "JSON columns": {"a.json": json.dumps({k: dict(enumerate(own[k] for own in RECORDS)) for k in RECORDS[0]})},
    "JSON curves": {"a.json": json.dumps([{"method": m, "seed": s, "xs": [1, 2], "ys": [0, e]} for m, s, e in RUNS])},
    "JSON Lines": per_run("{M}/s{S}/log.jsonl", '{{"step": 1, "loss": NaN}}\n{{"step": 2, "score": {E}}}\n'),
    "npz": {"a.npz": npz(**ENDS)},
    "Parquet": {"a.parquet": parquet_file()},
    "Excel": {"a.xlsx": workbook(Notes=[["Read me"]], Runs=[["My runs"], ["method", "seed", "return"], *RUNS])},
    "Excel with merged names": {
        "a.xlsx": workbook(
            ["A2:A3", "A4:A5"], Runs=[["method", "seed", "return"], *([m * (s == 1), s, e] for m, s, e in RUNS)]
        )
    },
    "made-up run names": {
        "a.csv": rows("Name,State,Created,optimizer,seed,return", "red-sun-{E},finished,today,{M},{S},{E}")
    },
    "W&B folders": per_run(
        "wandb/run-20240513_1025{E}-8cf2346c/files/wandb-summary.json",
        '{{"test_acc": {E}, "_step": 9}}',
        **{"wandb/run-20240513_1025{E}-8cf2346c/files/config.yaml": "model:\n  value: {M}\nseed:\n  value: {S}\n"},
    ),
    "Keras": per_run("{M}_seed{S}.log", "epoch,loss,val_loss,val_accuracy\n0,2,2,0\n1,1,1,{E}\n"),
    "Excel pages": {"a.xlsx": workbook(**{m: [["seed", "return"], *enumerate(ends)] for m, ends in ENDS.items()})},
    "a number a line": {f"{method}.txt": "".join(f"{end}\n" for end in ends) for method, ends in ENDS.items()},
}


@pytest.mark.parametrize("files", LOGS.values(), ids=LOGS)
def test_a_log_needs_no_flags(read, files):
    assert read(files) == ENDS


def test_a_list_of_scores_for_each_task(read):
    files = {"one.json": '{"maze": [1, 2], "chain": [3, 4]}', "two.json": '{"maze": [5, 6], "chain": [7, 9]}'}
    assert read(files) == {"one maze": [1, 2], "one chain": [3, 4], "two maze": [5, 6], "two chain": [7, 9]}


def test_a_full_stop_or_wide_letters_make_no_new_method(read):
    assert read("method,seed,score\nPPO,1,1\nPPO.,2,2\nＰＰＯ,3,4\n") == {"PPO": [1, 2, 4]}


def test_folders_may_say_what_they_name(read):
    files = {
        f"model={m}/dataset={d}/part.csv": f"seed,score\n1,{len(m + d)}\n" for m in ("x", "yy") for d in ("p", "qqq")
    }
    assert read(files) == {"x p": [2], "x qqq": [4], "yy p": [3], "yy qqq": [5]}


@pytest.mark.parametrize("head", [",,r,r,r\n,,mean,std,count\nenv,algo,,,\n", ",,mean,std,count\n"])
def test_a_row_of_a_grouped_table_is_not_taken_for_its_header(read, head):
    with pytest.raises(InputError, match="holds summaries over runs"):
        read(head + "Ant,PPO,29.5,4.5,5\nAnt,SAC,30.5,2.5,5\nHop,PPO,9.5,1.5,5\n")


def test_arrays_are_labelled_by_the_lists_beside_them(read):
    files = {"a.npz": npz(ppo=[[1, 2], [3, 4], [5, 6]], sac=[[7, 8], [9, 10], [11, 13]], tasks=["a", "b"])}
    assert read(files) == {"ppo a": [1, 3, 5], "ppo b": [2, 4, 6], "sac a": [7, 9, 11], "sac b": [8, 10, 13]}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.npz": npz(scores=np.array([{}], dtype=object))}, "pickled objects are never loaded"),
        ({"a.npy": pickle.dumps([1, 2])}, "pickled objects are never loaded"),
        ({"a.json": '{"ppo": [1, '}, "a.json: is not JSON, or is cut short"),
        ({"a.json": "[" * 100_000}, "a.json: is not JSON"),
        ({"a.json": "{}"}, "holds no values"),
        ({"a.parquet": parquet_file()[:50]}, "is not Parquet"),
        ({"a.xlsx": "method,seed"}, "is not an Excel workbook"),
        ({"a.csv": 'method,seed,return\nA,1,"2\nA,2,3\n'}, "quotation mark on line 2 is never closed"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(read, files, cause):
    with pytest.raises(InputError, match=cause):
        read(files)
