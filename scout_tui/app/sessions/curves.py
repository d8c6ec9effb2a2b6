"""A saved session's learning curves."""

from rich.text import Text

from engine.evidence.results import Curve, Evidence
from engine.presenting.notices import missing_runs
from engine.presenting.standings import standings
from engine.progress import Progress
from engine.studies.session import ImportedSession
from engine.studies.study import Study
from engine.text.phrases import capitalised
from scout_tui.app.drawing.curves import curve_chart, legend
from scout_tui.app.drawing.overall import Overall
from scout_tui.app.drawing.panels import Panel, Size
from scout_tui.app.drawing.text import FAINT, line
from sessions.store import Saved


def curves_of(
    saved: Saved, condition: str | None, metric: str, studies: dict[Saved, Study], progress: Progress
) -> list[Curve]:
    """A lab's are not stored, so it is trained again, unless it is among the `studies`."""
    session = saved.session
    if isinstance(session, ImportedSession):
        return session.curves(condition, metric)
    study = studies.setdefault(saved, Study(session.lab, session.settings))
    study.advance(session.round, session.criterion, progress)
    return study.curves(session.round, condition, metric)


def headline_chart(saved: Saved, room: Size, charset: str, progress: Progress) -> Panel:
    evidence, design = saved.evidence, saved.evidence.design
    metric, condition = design.headline, design.criterion_condition or design.condition_names[0]
    if not (curves := curves_of(saved, condition, metric.name, {}, progress)):
        return _summed_up(evidence, room, charset, progress)
    methods, bar = [method.name for method in design.methods], evidence.criterion.bar if evidence.criterion else None
    step = saved.session.step_name if isinstance(saved.session, ImportedSession) else "round"
    steps = min(curve.steps[0] for curve in curves), max(curve.steps[-1] for curve in curves)
    return Panel(
        f"{capitalised(metric.label)}{f' ({condition})' if condition else ''} by {step}",
        curve_chart(curves, metric, room, charset, bar, steps=steps, methods=methods),
        caption=legend(curves, room[0] - 2, spread=True, methods=methods),
    )


def _summed_up(evidence: Evidence, room: Size, charset: str, progress: Progress) -> Panel:
    """In place of curves, as much of the answer over all its conditions as fits."""
    found = standings(evidence, evidence.design.headline, progress)
    if not (sections := found and Overall(found, "", missing_runs(evidence) or "", "", charset).sections()):
        return Panel("Curves", [line("It holds final results only.", FAINT)])
    first, *others = (section.draw(room) for section in sections)
    lines = [*first.whole, line(first.caption.plain, FAINT)]
    for panel in others:
        if len(lines) + len(panel.whole) + 3 <= room[1]:
            lines += [Text(), line(panel.title, "bold"), *panel.whole, panel.caption]
    return Panel(first.title, lines)
