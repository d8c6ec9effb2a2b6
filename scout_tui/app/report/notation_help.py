"""The page that explains the claim notation, after the names that this evidence has."""

from importlib.resources import files

from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text
from rich.theme import Theme

from engine.claims import notation
from engine.claims.body import Body
from engine.claims.notation.printing import written_name, written_parts
from engine.claims.selections import session_parts
from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.widgets.page import Page, ProsePage
from scout_tui.model.model import Model

THEME = Theme({"markdown.code": "cyan"})
"""Rich's own has a black background."""


def notation_page(model: Model, body: Body) -> Page:
    return ProsePage(model, "The claim notation", lambda width: text.sections([_names(body, width), _guide(width)]))


def _names(body: Body, width: int) -> Lines:
    known = {"Methods": [*body.methods], "Metrics": [*body.metrics], "Conditions": [*body.conditions]}
    names = {kind: [written_name(name, alone=True) for name in own] for kind, own in known.items()}
    names["Sessions"] = [written_parts(session_parts(body, [file])) for file in range(len(body.files))]
    rows = (f"{kind}: {'; '.join(own)}" for kind, own in names.items() if any(own))
    return [
        text.line("Names here", "bold"),
        *(line for row in rows for line in text.paragraph(row, width, indent="  ")),
    ]


def _guide(width: int) -> Lines:
    source = files(notation).joinpath("notation.md").read_text("utf-8")
    rendered = Console(width=width, theme=THEME).render_lines(Markdown(source), pad=False)
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in rendered]
