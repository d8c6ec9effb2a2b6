"""A report's main session is read as if it were the only one, until the text turns to another.

So a session that joins the evidence changes nothing in what was written before it.
"""

from itertools import pairwise

from engine.claims.reading.context import Context
from engine.claims.reading.names import Kind, Names

WHICH = frozenset(("both", "either", "neither", "two", "first", "second", "third", "other", "new", "later"))
SESSIONS = frozenset(("session", "studi", "run", "experi", "set", "case", "configur", "freez"))
"""Stems: "both sessions", "the second run"."""


def turns_away(text: str, context: Context, names: Names, main: Names) -> bool:
    """`names` are those of all the sessions, and `main` those of the main one alone."""
    body = names.body
    own = {*main.place, (Kind.SESSION, body.file_name(body.main or 0))} - {(Kind.SETTING, name) for name in body.varied}
    for passage in map(names.find, (text, context.lead_in, *context.headings)):
        said = (names.all[mention.name] for mention in passage.leading() if mention.share == 1)
        if any((name.kind, name.name) not in own for name in said):
            return True
        if any(a.stem in WHICH and b.stem in SESSIONS for a, b in pairwise(passage.tokens)):
            return True
    return not context.held <= own
