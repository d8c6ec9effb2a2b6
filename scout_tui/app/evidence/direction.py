"""Asking which way is better for an imported metric, and keeping the answer in the session's file."""

from functools import partial
from typing import TYPE_CHECKING

from engine.evidence.design import Metric
from scout_tui.app.widgets.prompts import Choice, Pick

if TYPE_CHECKING:
    from scout_tui.app.app import ScoutApp
    from sessions.store import Saved


def ask_direction(app: "ScoutApp", saved: "Saved", metric: Metric) -> None:
    from engine.studies.session import ImportedSession
    from sessions import store

    def answer(session: ImportedSession, lower: bool) -> None:
        app.workspace.revise(store.Saved.at(saved.path, session.directed(metric.name, lower)))
        app.changed()
        app.jobs.start(
            "files",
            lambda progress: store.save_direction(saved.path, metric.name, lower),
            lambda _: app.say(
                f"{'Lower' if lower else 'Higher'} {metric.label} is better. Saved in {saved.path.name}."
            ),
            essential=True,
        )

    if not isinstance(saved.session, ImportedSession):
        app.say("A lab knows which way its metrics are better.")
        return
    choices: list[Choice] = [
        ("Higher is better", partial(answer, saved.session, False)),
        ("Lower is better", partial(answer, saved.session, True)),
    ]
    question = f'In {saved.path.name}, which way is {metric.label} better? "Better", "best" and "worst" depend on it.'
    app.push_screen(Pick("Direction", choices, question))


def ask_if_unknown(app: "ScoutApp", saved: "Saved") -> None:
    if not (headline := saved.evidence.design.headline).direction_known:
        ask_direction(app, saved, headline)
