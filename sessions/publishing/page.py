"""A checked report and its evidence as one HTML page, which needs no script and no other file."""

import re
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from engine.claims.findings import Checked, Finding, Source, Verdict
from engine.claims.notation.printing import notation
from engine.evidence.results import Evidence
from engine.presenting import display, notices, summaries
from engine.presenting.comparison import by_task
from engine.presenting.standings import standings
from engine.progress import Progress, part, unwatched
from engine.studies.replay import CAVEAT
from engine.text.phrases import printable
from engine.text.table import Table
from sessions.confirm import attempts_at
from sessions.publishing.gallery import Exhibit, exhibits
from sessions.publishing.prose import Prose, without_comments
from sessions.store import Saved, named_apart

SIGNS = {Verdict.SUPPORTED: "✓", Verdict.UNCHECKED: "?", Verdict.OVERCLAIMED: "!", Verdict.CONTRADICTED: "✗"}
READERS = {Source.BUILT_IN: "the built-in reader", Source.WRITER: "the writer", Source.MODEL: "a language model"}


class Page(NamedTuple):
    html: str
    exhibits: Sequence[Exhibit]
    warnings: Sequence[str]


def page(
    report: Path,
    text: str,
    checked: Checked,
    sessions: Sequence[Saved],
    main: int | None,
    progress: Progress = unwatched,
) -> Page:
    findings, evidence = checked.findings, named_apart(sessions)
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: files(__package__).joinpath(name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {"notation": notation, "without_comments": without_comments}
    shown, undrawn = exhibits(sessions, {name for own in findings for name in own.about}, part(progress, 0, 3))
    drawn = []
    for index, exhibit in enumerate(shown):
        part(progress, 1, 3)(index / len(shown))
        drawn.append((exhibit, _inline(exhibit.drawing.rendered("svg", salt=str(index)))))
    prose = Prose(text, report.parent, findings, lambda index: _mark(index + 1, findings[index]))
    doubts = [file.doubt for file in evidence if file.doubt]
    counts = Counter(finding.verdict for finding in findings)
    html = environment.get_template("page.html").render(
        name=report.name,
        prose=prose,
        counts=[(verdict.word, SIGNS.get(verdict, ""), counts[verdict]) for verdict in reversed(Verdict)],
        read_by=Counter(str(finding.read_by) for finding in findings),
        findings=findings,
        readers=READERS,
        signs=SIGNS,
        checklist=checked.checklist,
        figures=drawn,
        undrawn=undrawn,
        doubts=doubts,
        replayed=sum(file.round is not None and not file.doubt for file in evidence),
        imported=sum(file.round is None for file in evidence),
        cautions=list(filter(None, (task.confounding() for task in by_task(evidence)))),
        sessions=[
            _session(file, attempts_at(saved), index == main, part(part(progress, 2, 3), index, len(sessions)))
            for index, (file, saved) in enumerate(zip(evidence, sessions, strict=True))
        ],
        caveat=CAVEAT,
        version=version("scout-tui"),
    )
    return Page(html, shown, [*doubts, *prose.left_out])


def _mark(number: int, finding: Finding) -> str:
    """Prose has no mark, unless it is the writer or a model that calls it prose."""
    verdict, by = finding.verdict, finding.read_by
    letter = by.value[0] if by in (Source.WRITER, Source.MODEL) else ""
    if verdict is Verdict.PROSE and not letter:
        return ""
    words = "" if verdict is Verdict.SUPPORTED else f" {verdict.word}"
    html = '&nbsp;<a class="mark {0}" id="at{1}" href="#s{1}" title="{0}: {2}">{3}<sub>{1}</sub></a>'
    return str(
        Markup(html).format(verdict.word, number, printable(finding.reason), SIGNS.get(verdict, "") + letter + words)
    )


def _inline(svg: bytes) -> Markup:
    """Without what only a file of its own needs, or the group ids that every figure would repeat."""
    drawing = svg.decode()
    drawing = drawing[drawing.index("<svg") :]
    opening, _, rest = drawing.partition(">")
    return Markup(re.sub(r' xmlns(:\w+)?="[^"]*"', "", opening) + ">" + re.sub(r'<g id="[^"]*"', "<g", rest))


class _Session(NamedTuple):
    file: Evidence
    title: str
    settings: str
    is_main: bool
    attempts: int
    tables: list[Table]
    notes: list[str]


def _session(file: Evidence, attempts: int, is_main: bool, progress: Progress) -> _Session:
    overall = standings(file, file.design.headline, part(progress, 0, 2))
    tables = (
        *(overall.tables() if overall else ()),
        *summaries.all_results(file),
        summaries.comparisons(file, file.design.headline, True, part(progress, 1, 2)),
        summaries.counters(file),
    )
    kept = [table for table in tables if table.rows]
    settings = display.settings_line(file)
    notes = [*(overall.cautions() if overall else ()), *notices.every_notice(file)]
    return _Session(file, display.title(file), settings, is_main, attempts, kept, notes)
