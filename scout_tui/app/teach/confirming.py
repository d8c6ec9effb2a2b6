"""Confirming a study on fresh seeds, and showing what survives."""

from typing import TYPE_CHECKING

from engine.progress import Progress
from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.widgets.page import static_page

if TYPE_CHECKING:
    from scout_tui.app.app import ScoutApp
    from sessions.store import Saved


def confirm(app: "ScoutApp", saved: "Saved") -> None:
    workspace = app.workspace
    others = [other for other in workspace.evidence if other.path != saved.path]
    before = list(workspace.evidence) if len(others) < len(workspace.evidence) else [saved]
    app.reload_report()
    report, path, kept = workspace.report.text, workspace.report.path, workspace.sidecar.value

    def work(progress: Progress) -> tuple["Saved", list[str]]:
        from sessions import confirm, store
        from sessions.survival import survival_lines

        fresh = store.save_in(workspace.folder, confirm.confirm(saved, workspace.folder, progress))
        return fresh, survival_lines(report, path, kept, before, saved, fresh)

    def done(outcome: tuple["Saved", list[str]]) -> None:
        from engine.presenting import notices
        from engine.presenting.diff import Diff

        fresh, survival = outcome

        def draw(width: int) -> Lines:
            head = (
                f"{notices.selection(fresh.evidence)} Every attempt is kept and counted. A is the original, "
                f"B the fresh seeds, saved as {fresh.path.name}."
            )
            table = Diff(saved.evidence, fresh.evidence).result_table(fresh.evidence.design.headline)
            return text.sections(
                [
                    text.paragraph(head, width),
                    text.table(table, width),
                    text.paragraph(notices.criterion(fresh.evidence) or "", width),
                    text.paragraphs(survival, width),
                ]
            )

        workspace.shown = fresh
        app.changed()
        app.push_screen(static_page("Confirm on fresh seeds", draw))

    app.jobs.start("files", work, done, "Training", essential=True)
