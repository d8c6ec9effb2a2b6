"""The help page: what has the focus, then the keys, then the glossary."""

from collections.abc import Iterable

from textual.binding import BindingType

from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.teach.glossary import GLOSSARY
from scout_tui.app.widgets.keys import commands
from scout_tui.app.widgets.page import Page, static_page
from scout_tui.model.model import Model


def _terms(title: str, terms: list[tuple[str, str]], width: int) -> Lines:
    lines = [text.line(title, "bold underline")] if title else []
    for term, meaning in terms:
        wrapped = text.paragraph(f"{term}: {meaning}", width, indent="  ")
        wrapped[0].stylize("bold cyan", 0, len(term))
        lines += wrapped
    return lines


def help_page(
    model: Model, topics: list[tuple[str, str]], own_keys: Iterable[BindingType], common_keys: Iterable[BindingType]
) -> Page:
    here, everywhere = (
        [(" ".join(command.keys), command.explanation) for command in commands(bindings)]
        for bindings in (own_keys, common_keys)
    )
    parts = {
        "": topics[:1],
        "On this screen": topics[1:],
        "Keys here": here,
        "Keys everywhere": everywhere,
        "Glossary": GLOSSARY,
    }
    return static_page(
        model,
        f"Help: {model.tab}",
        lambda width: text.sections(_terms(title, terms, width) for title, terms in parts.items() if terms),
    )
