from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from engine.claims.findings import Source, StoredReading
from sessions import sidecar, store
from tests.support import frozen, imported, refused, scout


@pytest.fixture(autouse=True)
def _a_session(_in_a_scratch_folder):
    store.save(frozen(), Path("a.toml"))


def published(text, *words):
    Path("r.md").write_text(text)
    done = scout("publish", "r.md", *(words or ["a.toml"]), "--force")
    assert done.code == 0, done
    return BeautifulSoup(Path("r.html").read_text("utf-8"), "html.parser")


def said(node):
    return " ".join(node.get_text().split())


def test_each_sentence_has_its_own_verdict_and_reader():
    readings = (
        StoredReading("**One is true.**", "[reward] > [clone]"),
        StoredReading("Two is *not*.", "[clone] > [reward]"),
        StoredReading("| Three | 0.68 |", "[clone] = 0.68"),
        StoredReading("The clone's success was 0.68.", "[clone] = 0.68", Source.MODEL),
    )
    sidecar.store_readings(Path("r.md"), readings)
    text = "# A *title*\n\n**One is true.** Two is\n*not*.\n\n| a | b |\n|-|-|\n| Three | 0.68 |\n\n"
    page = published(text + "- The clone's success was 0.68.")
    assert page.title.string == "A title"
    assert said(page.article.p) == "One is true. ✓w1 Two is not. ✗w contradicted2"
    assert page.article.strong.string == "One is true."
    assert [said(cell) for cell in page.article.tbody("td")] == ["Three", "0.68", "✓w3"]
    assert said(page.article.li).endswith("✓m4")
    assert "Read by the writer as:" in said(page.find(id="s2"))
    assert "Read by a language model as:" in said(page.find(id="s4"))
    assert "bonus 0" in said(page.find(id="evidence"))
    assert "1 session replays" in said(page.header)
    ids = [node["id"] for node in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"][1:] for link in page("a")} <= set(ids)


def test_users_text_stays_text_and_nothing_is_fetched():
    name = "<b onclick=x>$x^2$</b>\x1b"
    store.save(imported(**{"<i>score": {name: [1, 2, 3], "_b": [2, 3, 5]}}), Path("<u>.toml"))
    Path("inside").mkdir()
    text = (
        "<script>x()</script>\n\n\x1b <img src=y> <!-- secret --> [z](javascript:x()) ![far](https://example.org/a.png)"
    )
    page = published(text, "<u>.toml")
    assert page.select("script, img, u, link, [onclick], [src]") == []
    assert "<script>x()</script>" in said(page.article)
    assert "<b onclick=x>$x^2$</b>\\x1b" in said(page.figure.svg)
    assert "Not replayed" in said(page.find(id="evidence"))
    for absent in ("secret", "http", "\x1b"):
        assert absent not in str(page.header) + str(page.article) + str(page.find(id="figures"))
    assert "secret" not in str(page)


def test_only_images_in_the_reports_folder_are_copied_in():
    Path("mine").mkdir()
    for path in ("mine/my plot.png", "other.png"):
        Path(path).write_bytes(b"abc")
    Path("mine/link.png").symlink_to("../other.png")
    Path("mine/r.md").write_text("![a](<my plot.png>) ![b](../other.png) ![c](link.png) ![d](r.md)")
    done = scout("publish", "mine/r.md", "a.toml")
    page = BeautifulSoup(Path("mine/r.html").read_text("utf-8"), "html.parser")
    assert [image["src"] for image in page("img")] == ["data:image/png;base64,YWJj"]
    assert done.err.count("is left out") == 3


def test_an_edited_session_is_named_and_earns_no_tick():
    draft = scout("draft", "a.toml").out
    Path("a.toml").write_text(Path("a.toml").read_text().replace("teacher = 0.95", "teacher = 0.8"))
    page = published(draft)
    assert page.select(".mark.supported") == []
    for part in (page.header, page.figure.svg, page.find(id="evidence")):
        assert "a.toml does not replay" in said(part)


def test_figures_are_exported_and_nothing_is_replaced_unasked():
    published("", "a.toml", "--figures", "f")
    stems = ["1-success-choice-lab", "2-learning-curves-choice-lab"]
    assert sorted(path.name for path in Path("f").iterdir()) == [f"{s}.{k}" for s in stems for k in ("png", "svg")]
    assert Path(f"f/{stems[0]}.png").read_bytes().startswith(b"\x89PNG")
    assert "r.html: already exists" in refused("publish", "r.md", "a.toml")
    assert "already exists" in refused("publish", "r.md", "a.toml", "-o", "new.html", "--figures", "f")
    assert "is read by this command" in refused("publish", "r.md", "a.toml", "-o", "r.md", "--force")
    assert not Path("new.html").exists()
