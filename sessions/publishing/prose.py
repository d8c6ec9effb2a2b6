"""The report as HTML, with a mark after each sentence. Whatever HTML the writer typed is shown as text."""

import base64
import re
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from engine.claims.findings import Finding
from engine.errors import InputError
from sessions import disk

IMAGES = {".png": "png", ".svg": "svg+xml", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
IMAGES_LIMIT = 32 * disk.MIB
"""For all of a report's images together."""


def without_comments(html: str) -> str:
    """They are the writer's notes, and are not published."""
    return re.sub(r"<!--.*?(-->|$)", "", html, flags=re.DOTALL)


class Prose:
    def __init__(self, text: str, folder: Path, findings: Sequence[Finding], mark: Callable[[int], str]) -> None:
        """`mark` gives the HTML for the finding at an index, or nothing."""
        self._folder, self._room = folder.resolve(), IMAGES_LIMIT
        self.left_out: list[str] = []
        """Why each image that is not in the page is not."""
        # A stand-in that no writer can guess, so that none can type a tick.
        self._stand_in = secrets.token_hex(8)
        self._stand_ins = re.compile(rf" ?{self._stand_in}(\d+)x")
        parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
        parser.use(front_matter_plugin).use(footnote_plugin, inline=False, move_to_end=False)
        for name, rule in (
            ("html_block", _raw_block),
            ("html_inline", _raw_inline),
            ("front_matter", _raw_block),
            ("footnote_ref", lambda token: Markup("<sup>{}</sup>").format(token.meta["label"])),
            ("footnote_reference_open", lambda token: Markup("<aside><sup>{}</sup>").format(token.meta["label"])),
            ("footnote_reference_close", lambda token: "</aside>"),
            ("image", self._image),
        ):
            parser.add_render_rule(name, _render_rule(rule))

        tokens = parser.parse(text)
        self.title = _title(tokens)
        rows = {token.map[0] + 1 for token in tokens if token.type == "tr_open" and token.map}
        by_row = {own.line: index for index, own in enumerate(findings) if own.line in rows}
        ends = {own.span[1]: index for index, own in enumerate(findings) if own.line not in rows and mark(index)}
        env: dict[str, object] = {}
        marked = parser.parse(self._with_stand_ins(text, ends), env)
        html = parser.renderer.render(self._with_a_column_for_marks(marked, by_row), parser.options, env)
        html = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", html)  # HTML allows no control character
        pieces = re.split(r"(<[^<>]*>)", html)  # text is escaped, so the odd pieces are the tags
        self.html = Markup(
            "".join(
                self._stand_ins.sub("" if place % 2 else lambda found: mark(int(found[1])), piece)
                for place, piece in enumerate(pieces)
            )
        )

    def _with_stand_ins(self, text: str, ends: dict[int, int]) -> str:
        pieces, start = [], 0
        for end, index in sorted(ends.items()):
            pieces.append(f"{text[start:end]} {self._stand_in}{index}x")
            start = end
        return "".join(pieces) + text[start:]

    def _with_a_column_for_marks(self, tokens: list[Token], by_row: dict[int, int]) -> list[Token]:
        widened, index = [], None
        for token in tokens:
            if token.type == "tr_open" and token.map:
                index = by_row.get(token.map[0] + 1)
            elif token.type == "tr_close":
                cell = Token("text", "", 0, content="" if index is None else f"{self._stand_in}{index}x")
                widened += [Token("td_open", "td", 1), cell, Token("td_close", "td", -1)]
            widened.append(token)
        return widened

    def _image(self, token: Token) -> str:
        name, words = unquote(str(token.attrs["src"])), self._stand_ins.sub("", token.content)
        try:
            source = self._embedded(name)
        except InputError as error:
            self.left_out.append(f"the image {name[:200]} is left out: {error}")
            return Markup('<span class="absent">[Image not included: {}]</span>').format(words or name[:200])
        html = '<span class="image"><img src="{0}" alt="{1}"><small>{1} (Images are not checked.)</small></span>'
        return Markup(html).format(source, words)

    def _embedded(self, name: str) -> str:
        """Only images in the report's own folder, so that publishing someone's report gives away no other file."""
        try:
            path = (self._folder / name).resolve()
            is_there = path.is_relative_to(self._folder) and path.is_file()
        except (OSError, ValueError, RuntimeError):
            is_there = False
        if not is_there:
            raise InputError("it is not a file in the report's folder")
        if not (kind := IMAGES.get(path.suffix.lower())):
            raise InputError("it is not a PNG, SVG, JPEG, GIF or WebP file")
        if path.stat().st_size > self._room:
            raise InputError(f"a page holds {IMAGES_LIMIT // disk.MIB} MiB of images")
        data = disk.read_bytes(path, IMAGES_LIMIT)
        self._room -= len(data)
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _render_rule(rule: Callable[[Token], str]) -> Callable[..., str]:
    """As a plain string, because adding Markup to the HTML so far would escape that."""
    return lambda renderer, tokens, index, *_: str(rule(tokens[index]))


def _raw_inline(token: Token) -> str:
    return escape(without_comments(token.content))


def _raw_block(token: Token) -> str:
    shown = without_comments(token.content).strip()
    return shown and Markup('<p class="raw">{}</p>\n').format(shown)


def _title(tokens: list[Token]) -> str | None:
    """The top heading that the report opens with."""
    opening = [token for token in tokens[:3] if token.type != "front_matter"]
    if not opening or opening[0].tag != "h1":
        return None
    return "".join(child.content for child in opening[1].children or () if child.type in ("text", "code_inline"))
