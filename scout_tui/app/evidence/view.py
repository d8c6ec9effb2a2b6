"""A frozen result, drawn top to bottom."""

from engine.evidence.design import Metric
from engine.presenting import display, notices, summaries
from engine.progress import Progress
from engine.studies.session import ImportedSession
from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.drawing.curves import MOST_LINES, curve_chart, legend
from scout_tui.app.drawing.strips import dot_plot
from scout_tui.app.drawing.text import Lines
from sessions.confirm import attempts_at
from sessions.store import Saved

MOST_CHARTS = 12


def draw(saved: Saved, metric: Metric, width: int, charset: str, progress: Progress) -> Lines:
    evidence = saved.evidence
    head = text.paragraph(f"{saved.path.name}: {display.title(evidence)}", width, "bold")
    head += text.paragraph(display.settings_line(evidence), width)[:3]
    head += text.paragraph(evidence.doubt or "", width, text.WARNING)
    notes = notices.every_notice(evidence) + notices.intervals(evidence)
    if attempts := attempts_at(saved):
        notes.append(f"This study has had {counted(attempts, 'attempt')} at confirmation.")
    others = [summaries.results(evidence, other) for other in evidence.design.results if other != metric]
    rest = [summaries.failure_modes(evidence), summaries.runs(evidence), *saved.session.breakdowns(), *others]
    return text.sections(
        [
            head,
            text.table(summaries.results(evidence, metric), width),
            text.tables([summaries.comparisons(evidence, metric, True, progress)], width),
            dot_plot(evidence, metric, width),
            text.paragraphs(notes, width),
            *_imported_curves(saved, metric, width, charset),
            text.tables(rest, width),
        ]
    )


def _imported_curves(saved: Saved, metric: Metric, width: int, charset: str) -> list[Lines]:
    """A lab's curve is in the Lab tab; an import's is here."""
    session, charts = saved.session, []
    for condition in saved.evidence.design.condition_names[:MOST_CHARTS]:
        if isinstance(session, ImportedSession) and (curves := session.curves(condition, metric.name)):
            title = " ".join(filter(None, [metric.label, condition and f"on {condition}", f"by {session.step_name}"]))
            charts.append(
                [
                    text.line(title, "bold"),
                    *curve_chart(curves, metric, (width, 14), charset),
                    legend(curves, banded=any(c.values.shape[1] > MOST_LINES for c in curves)),
                ]
            )
    return charts
