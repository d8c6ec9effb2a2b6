import json
import os
from pathlib import Path

from engine.claims.findings import StoredReading
from sessions import sidecar, store
from tests.support import frozen, refused, scout

TRUE, FALSE = StoredReading("It won.", "[reward] > [clone]"), StoredReading("It lost.", "[reward] < [clone]")


def hand_in(name, text, *readings, **changed):
    report, session = Path("class", name, "report.md"), Path("class", name, "a.toml")
    report.parent.mkdir(parents=True)
    store.save(frozen(**changed), session)
    report.write_text(scout("draft", session).out if text is None else text)
    sidecar.update(report, lambda old: old.with_evidence(report, [session], None).with_readings(*readings))
    return report


def rows(*flags):
    done = scout("check", "class", "--json", *flags)
    return done.code, {Path(row["path"]).parent.name: row for row in json.loads(done.out)["reports"]}


def test_each_row_is_what_checking_that_report_alone_gives():
    reports = [
        hand_in("ann", None),
        hand_in("bo", "It won. It lost.\n\nThe next step is to repeat the study\non fresh seeds. It won.", TRUE, FALSE),
        hand_in("cy", "It won.", TRUE, bonus=8.0),
        hand_in("di", "It won."),
    ]
    code, found = rows()
    assert code == 1
    for report in reports:
        alone = json.loads(scout("check", report, "--json").out)
        assert {key: found[report.parent.name][key] for key in alone} == alone
    assert [found["ann"][key] for key in ("draft_share", "open", "confirmed")] == [1, 0, 0]
    assert [found["bo"][key] for key in ("draft_share", "confirmed")] == [0.25, 3]
    assert found["cy"]["counts"]["contradicted"] == 1
    assert f"bo/report.md 2 1 0 0 1 3 {found['bo']['open']} 0 25%" in " ".join(scout("check", "class").out.split())


def test_one_bad_folder_hides_no_other():
    hand_in("a-damaged", "x").with_name("report.scout.toml").write_text("[")
    hand_in("b-no-session", "x").with_name("a.toml").unlink()
    hand_in("c-no-report", "x").unlink()
    (pipe := hand_in("d-pipe", "x").with_name("a.toml")).unlink()
    os.mkfifo(pipe)
    edited = hand_in("e-edited", "It won.", TRUE).with_name("a.toml")
    edited.write_text(edited.read_text().replace("teacher = 0.95", "teacher = 0.8"))
    hand_in("f-fine", "It won.", TRUE)
    hand_in("g-no-list", "x").with_name("report.scout.toml").unlink()
    code, found = rows()
    assert code == 2
    assert [bool(row["error"]) for row in found.values()] == [True] * 4 + [False] * 2
    assert [(row["not_replaying"], row["counts"]["supported"]) for row in list(found.values())[4:]] == [(1, 0), (0, 1)]
    assert "g-no-list/report.md" in scout("check", "class").out
    assert "4 of 6 reports could not be checked" in refused("check", "class")


def test_a_large_class_keeps_its_order_and_its_errors():
    reports = [hand_in(f"{n:02}", "It won. " * n, TRUE) for n in range(12)]
    reports[3].unlink()
    supported = [row["counts"] and row["counts"]["supported"] for row in rows()[1].values()]
    assert supported == [0, 1, 2, None, *range(4, 12)]


def test_exit_codes_and_refusals():
    assert "holds no report" in refused("check", ".")
    hand_in("ann", "It won.", TRUE)
    assert (rows()[0], rows("--strict")[0]) == (0, 1)
    assert "takes no FILE" in refused("check", "class", "--reader", "cat")
