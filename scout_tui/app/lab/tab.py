"""The Lab tab. Keys only move the state; `catch_up` then brings the picture to it, so held keys merge."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer

from engine.evidence.settings import Settings
from engine.labs.lab import Lab
from engine.progress import Progress, unwatched
from scout_tui.app.cycle import following
from scout_tui.app.drawing.text import line
from scout_tui.app.lab.form import Form
from scout_tui.app.lab.state import StudyKey
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.screens import Tab, scout
from scout_tui.app.workspace import Workspace

if TYPE_CHECKING:
    from engine.studies.study import Study
    from scout_tui.app.lab.view import View
    from sessions.store import Saved

INLINE_SECONDS = 0.03
"""Work that is quicker than this is done on the spot; anything else goes to a worker."""
PLAY_SECONDS = 0.2


class LabTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "play", "play", tooltip="Play the rounds one after another, or pause"),
        Binding("m", "metric", "metric", tooltip="Chart the next metric"),
        Binding("r", "condition", "region", tooltip="Chart the next region"),
        Binding("x", "axis", "axis", tooltip="Chart against rounds, episodes or fitting decisions"),
        Binding("i", "inspect", "inspect", tooltip="Show this round's arithmetic"),
        Binding("v", "map", "map", tooltip="Show a seed's paths on a map of the hall"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._state = workspace, workspace.lab
        self.form = Form(self._state, lambda: scout(self).changed())
        self._chart, self._summary = Canvas("chart"), Canvas("summary")
        self._study: tuple[StudyKey, Callable[[], Study]] | None = None
        self._views: dict[object, View] = {}
        self._wanted: object = None
        self._shown: tuple[StudyKey, int] | None = None
        self._ready = False
        self._player: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self.form, self._chart, id="top")
        yield self._summary

    def enter(self) -> None:
        self.screen.set_focus(self.form)
        self.catch_up()

    def on_resize(self) -> None:
        self.call_after_refresh(self.catch_up)

    def footer(self) -> list[BindingType]:
        absent = ("inspect", "axis") if self._state.lab.conditions else ("condition", "map")
        return [binding for binding in self.BINDINGS if isinstance(binding, Binding) and binding.action not in absent]

    @property
    def round(self) -> int:
        """The round on the screen, which a worker may still be behind."""
        if not self.display:
            return self._state.round
        return self._shown[1] if self._shown and self._shown[0] == self._state.key else self._state.rounds[0]

    def study(self) -> Callable[[], "Study"]:
        """The study of the present settings, made by whichever thread first needs it."""
        if self._study is None or self._study[0] != self._state.key:
            self._study = (self._state.key, cache(partial(_new_study, self._state.lab, self._state.settings)))
            self._views.clear()
        return self._study[1]

    def _request(self, round_: int) -> tuple[object, Callable[[Progress], "View"]]:
        state, study = self._state, self.study()
        options = (
            round_,
            state.criterion,
            state.metric,
            state.condition,
            state.axis,
            tuple(self._chart.size),
            self._summary.size.width,
            self._workspace.charset,
        )

        def work(progress: Progress) -> "View":
            from scout_tui.app.lab.view import draw

            return draw(study(), *options, progress)  # type: ignore[arg-type]

        return (state.key, options), work

    def _is_quick(self, round_: int) -> bool:
        return self._ready and not scout(self).jobs.busy("lab") and self.study()().effort(round_) < INLINE_SECONDS

    def catch_up(self) -> None:
        self.form.draw()
        if not self._chart.size.width or not self.display:
            return
        place = (self._state.key, self._state.round)
        key, work = self._request(place[1])
        if key == self._wanted:
            return
        self._wanted, jobs = key, scout(self).jobs
        jobs.cancel("lab")
        if key in self._views or self._is_quick(place[1]):
            self._show(place, self._views.get(key) or work(unwatched))
            return
        if self._shown and self._shown[0] != place[0]:  # never another study's figures under these settings
            self._chart.show([line("Training…")])
            self._summary.show([])
        jobs.start("lab", work, partial(self._show, place), "Training")

    def _show(self, place: tuple[StudyKey, int], view: "View") -> None:
        first, self._shown = self._shown is None, place
        self._chart.set_title(view.title, view.legend)
        self._chart.show(view.chart)
        self._summary.show(view.summary)
        scout(self).draw_header()
        if first:
            scout(self).jobs.start("lab", _warm_up, self._warmed, essential=True)
        else:
            self.set_timer(0.02, self._draw_ahead)

    def _warmed(self, _: None) -> None:
        self._ready = True
        self._draw_ahead()

    def _draw_ahead(self) -> None:
        """Draws the next round while the learner looks at this one, so that a step has only to paint."""
        round_ = self._state.round + 1
        if round_ in self._state.rounds and self.display and scout(self).keys_settled and self._is_quick(round_):
            key, work = self._request(round_)
            if key not in self._views:
                self._views = {key: work(unwatched)}

    def cancelled(self) -> None:
        """Stays at the round that is on the screen."""
        self._state.round = self.round
        if self._shown is None or self._shown[0] != self._state.key:
            self._chart.show([line("Cancelled. Change a setting, or press n to go on.")])
            self._wanted = self._request(self._state.round)[0]

    def go_to(self, round_: int) -> None:
        rounds, app = self._state.rounds, scout(self)
        if round_ > rounds[-1]:
            app.say("This is the last round. Press f to freeze it, or change a setting.")
        elif round_ < rounds[0]:
            app.say("This is the first round.")
        else:
            self._state.go_to(round_)
            app.changed()

    def freeze(self) -> None:
        app, study, round_, criterion = scout(self), self.study(), self._state.round, self._state.criterion

        def work(progress: Progress) -> "Saved":
            from sessions.store import save_in

            return save_in(self._workspace.folder, study().freeze(round_, criterion, progress))

        def done(saved: "Saved") -> None:
            # A guided study's sentence compares its sessions, so neither is the main one.
            main = self._workspace.use_frozen(saved, keep_subject=app.guide is None)
            app.changed()
            about = f"{main.path.name} is now the report's main session (4, then m, changes that)." if main else ""
            app.say(f"Froze round {round_} to {saved.path.name}. {about or 'See 2 Evidence.'}")

        app.jobs.start("lab", work, done, "Freezing", essential=True)

    def pause(self) -> bool:
        player, self._player = self._player, None
        if player:
            player.stop()
        return player is not None

    def action_play(self) -> None:
        if not self.pause():
            if self._state.round == self._state.rounds[-1]:
                self.go_to(self._state.rounds[0])
            self._player = self.set_interval(PLAY_SECONDS, self._play_on)

    def _play_on(self) -> None:
        if self._state.round == self._state.rounds[-1] or not self.display:
            self.pause()
        elif self.round == self._state.round:
            self.go_to(self._state.round + 1)

    def action_metric(self) -> None:
        self._state.metric = following([metric.name for metric in self._state.lab.results], self._state.metric)
        self.catch_up()

    def action_condition(self) -> None:
        if not self._state.lab.conditions:
            scout(self).say("This lab has no regions. The reach lab has.")
        self._state.condition = following(self._state.lab.condition_names, self._state.condition)
        self.catch_up()

    def action_axis(self) -> None:
        self._state.axis = following([None, *self._state.lab.axes], self._state.axis)
        self.catch_up()

    async def action_inspect(self) -> None:
        from scout_tui.app.teach.inspector import UpdatePage

        await self.app.push_screen(UpdatePage(self._state.lab, self._state.settings, self._state.round))

    async def action_map(self) -> None:
        from scout_tui.app.teach.hall import MapPage

        await self.app.push_screen(
            MapPage(self._state.lab, self._state.settings, self._state.round, self._state.condition)
        )

    def help(self) -> list[tuple[str, str]]:
        from scout_tui.app.teach.glossary import COLUMNS

        setting, value = self.form.current
        lab = self._state.lab
        return [
            (f"{setting.label} = {setting.show(value)}", f"{setting.help} Accepts {setting.accepted}."),
            *((metric.label, metric.help) for metric in lab.results),
            *COLUMNS,
            *((counter.short or counter.label, counter.help) for counter in lab.costs if counter.in_summary),
        ]


def _new_study(lab: Lab, settings: Settings) -> "Study":
    from engine.studies.study import Study

    return Study(lab, settings)


def _warm_up(progress: Progress) -> None:
    """Loads SciPy now, so that the first step does not wait for it."""
    from engine.statistics.intervals import t_quantile

    t_quantile(2)
