"""Having a language model read the report: by the user's own command, or by a copied prompt and a pasted reply."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.claims.findings import StoredReading
from engine.errors import InputError
from engine.progress import Progress, part
from engine.text.phrases import capitalised, counted
from scout_tui.model.jobs import Jobs
from scout_tui.model.status import Status
from scout_tui.model.workspace import Workspace
from sessions import disk

if TYPE_CHECKING:
    from engine.claims.prompting import Question

PROMPT_SUFFIX = ".scout-prompt.txt"
NOTHING_TO_ASK = "No sentence is without a stored reading, so there is nothing to ask."


class Handover(NamedTuple):
    """A prompt for the writer to take to a model."""

    question: "Question"
    where: str
    """Where its copy is, or why there is none."""
    take: Callable[[Sequence[StoredReading]], None]


def ask_a_model(workspace: Workspace, jobs: Jobs, status: Status, hand_over: Callable[[Handover], object]) -> None:
    text, basis, kept = workspace.report.text, workspace.basis, workspace.sidecar

    def store(entries: Sequence[StoredReading]) -> None:
        kept.change(lambda value: value.with_readings(*entries))

    def sum_up(answered: int, asked: Sequence["Question"]) -> None:
        total = sum(len(question.asked) for question in asked)
        rest = " F12 asks about the rest." * (answered < total)
        status.say(
            kept.trouble or f"A model read {answered} of {counted(total, 'sentence')}.{rest}", bool(kept.trouble)
        )

    def take(question: "Question", entries: Sequence[StoredReading]) -> None:
        store(entries)
        sum_up(len(entries), [question])

    def work(progress: Progress) -> Callable[[], object]:
        """Returns what is left to do on the event loop. The imports are too slow for a key."""
        from engine.claims.prompting import PART, questions
        from scout_tui.model.report.checking import checker_for
        from sessions import reader

        command = os.environ.get(reader.VARIABLE, "").strip()
        asked = questions(text, checker_for(basis.subject), basis.readings, PART if command else None)
        if not asked:
            return partial(status.say, NOTHING_TO_ASK)
        if not command:
            return partial(hand_over, Handover(asked[0], _save_prompt(kept.report, asked[0]), partial(take, asked[0])))
        answered = 0
        for index, question in enumerate(asked):
            try:
                entries = question.readings(reader.ask(command, question.prompt, part(progress, index, len(asked))))
            except (InputError, OSError) as error:
                earlier = f" The {counted(answered, 'reading')} from before that are kept." * bool(answered)
                raise InputError(f"{capitalised(str(error)).rstrip('.')}.{earlier}") from None
            store(entries)
            answered += len(entries)
        return partial(sum_up, answered, asked)

    if not jobs.busy("reader"):  # otherwise its bar is showing
        jobs.start("reader", work, lambda finish: finish(), "A model is reading")


def _save_prompt(report: Path, question: "Question") -> str:
    path = report.with_name(report.stem + PROMPT_SUFFIX)
    try:
        disk.replace(path, question.prompt)
    except InputError as error:
        return f"No copy is saved ({error})."
    return f"A copy is in {path}."
