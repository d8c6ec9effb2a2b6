"""The help page: what has the focus, the keys, the terms on the screen, and the glossary."""

from collections.abc import Iterable

from rich.text import Text
from textual.binding import BindingType

from engine.text.phrases import capitalised
from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.teach.glossary import GLOSSARY
from scout_tui.app.widgets.keys import KEY_STYLE, commands
from scout_tui.app.widgets.page import LONGEST_LINE, Page
from scout_tui.model.model import Model

Terms = list[tuple[str, str]]
NARROWEST_COLUMN, GAP, LONGEST_TERM = 56, 3, 15


def _terms(title: str, terms: Terms, style: str, width: int) -> Lines:
    """Each meaning beside its term, or under one that is long."""
    indent = max((len(term) for term, _ in terms if len(term) <= LONGEST_TERM), default=2) + 2
    lines = [Text.assemble((title, "bold"), (f" {'─' * (width - len(title) - 1)}", text.FAINT))]
    for term, meaning in terms:
        wrapped = [Text(" " * indent) + part for part in text.paragraph(meaning, width - indent)]
        if len(term) > LONGEST_TERM or not wrapped:
            lines += [text.line(term, style), *wrapped]
        else:
            lines += [text.line(term, style) + wrapped[0][len(term) :], *wrapped[1:]]
    return lines if terms else []


def _keys(bindings: Iterable[BindingType]) -> Terms:
    return [(" ".join(command.keys), capitalised(command.explanation)) for command in commands(bindings)]


def help_page(model: Model, topics: Terms, own_keys: Iterable[BindingType], common_keys: Iterable[BindingType]) -> Page:
    """The first topic is what has the focus."""
    groups = [
        [("Keys here", _keys(own_keys), KEY_STYLE), ("Keys everywhere", _keys(common_keys), KEY_STYLE)],
        [("On this screen", topics[1:], "bold")],
        [("Glossary", GLOSSARY, "bold")],
    ]

    def draw(width: int) -> Lines:
        count = max(min((width + GAP) // (NARROWEST_COLUMN + GAP), len(groups)), 1)
        each = (width + GAP) // count
        columns = [*groups[: count - 1], [part for group in groups[count - 1 :] for part in group]]
        drawn = [text.sections(_terms(*part, each - GAP) for part in column) for column in columns]
        lead: Lines = []
        for term, meaning in topics[:1]:
            lead = text.paragraph(f"{term}: {meaning}", min(width, LONGEST_LINE))
            lead[0].stylize("bold", 0, len(term))
        return text.sections([lead, text.beside(drawn, each)])

    return Page(model, lambda size, progress: (f"Help: {model.tab}", draw(size[0])))
