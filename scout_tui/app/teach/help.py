"""The help page: what has the focus, then the keys, then the glossary."""

from typing import TYPE_CHECKING

from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.teach.glossary import GLOSSARY
from scout_tui.app.widgets.keys import commands
from scout_tui.app.widgets.page import Page, static_page

if TYPE_CHECKING:
    from scout_tui.app.app import ScoutApp


def _terms(title: str, terms: list[tuple[str, str]], width: int) -> Lines:
    lines = [text.line(title, "bold underline")] if title else []
    for term, meaning in terms:
        wrapped = text.paragraph(f"{term}: {meaning}", width, indent="  ")
        wrapped[0].stylize("bold cyan", 0, len(term))
        lines += wrapped
    return lines


def help_page(app: "ScoutApp") -> Page:
    focused = app.focused.BINDINGS if app.focused and not app.typing else []
    here, everywhere = (
        [(" ".join(command.keys), command.explanation) for command in commands(bindings)]
        for bindings in ([*focused, *app.tab.BINDINGS], app.BINDINGS)
    )
    topics = app.tab.help()
    parts = {
        "": topics[:1],
        "On this screen": topics[1:],
        "Keys here": here,
        "Keys everywhere": everywhere,
        "Glossary": GLOSSARY,
    }
    return static_page(
        f"Help: {app.tab_name}",
        lambda width: text.sections(_terms(title, terms, width) for title, terms in parts.items() if terms),
    )
