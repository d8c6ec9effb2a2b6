"""The dialogs that give an import any flag of the command."""

from collections.abc import Callable
from functools import partial

from scout_tui.app.widgets.prompts import Ask, Choice, Pick
from scout_tui.app.widgets.screens import Dialog
from scout_tui.model.importing import Importing
from sessions.importing.flags import FLAGS, Flag, flags_of

Show = Callable[[Dialog], object]


def options_dialog(importing: Importing, show: Show) -> Dialog:
    """Those that the present question names come first, then those that are given, to be taken away."""
    options, question = importing.options, importing.attempt.question if importing.attempt else ""
    named = sorted(
        (own for own in FLAGS.values() if f"--{own.name}" in question), key=lambda own: question.find(f"--{own.name}")
    )

    def offer(flag: Flag) -> Choice:
        return f"--{flag.name:17}{flag.help}", partial(_ask, importing, flag, show)

    given = [
        (f"Remove {flag.typed(value)}", partial(importing.change, flag.minus(options, value)))
        for flag, value in flags_of(options)
    ]
    return Pick("Options", [*map(offer, named), *given, *(offer(own) for own in FLAGS.values() if own not in named)])


def _ask(importing: Importing, flag: Flag, show: Show) -> None:
    def give(text: str) -> None:
        importing.change(flag.plus(importing.options, flag.parse(text)))

    if isinstance(flag.takes, tuple):
        show(Pick(f"--{flag.name}", [(own, partial(give, own)) for own in flag.takes], flag.help))
    elif flag.takes:
        old = "" if flag.is_repeated else "".join(map(str, flag.values(importing.options)))
        show(Ask(f"--{flag.name} {flag.takes}", flag.help, old, give))
    else:
        importing.change(flag.given(importing.options, True))


def rows_dialog(importing: Importing) -> Dialog | None:
    """To keep only the rows with one of the chosen column's values."""
    if not importing.preview:
        return None
    column, where = importing.preview.columns[importing.column], FLAGS["where"]
    choices = [
        (value, partial(importing.change, where.plus(importing.options, f"{column.heading}={value}")))
        for value in column.values
    ]
    return Pick("Keep some rows", choices, f"Only those whose {column.heading} is:") if choices else None
