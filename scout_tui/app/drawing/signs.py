"""How each verdict looks."""

from engine.claims.findings import Source, Verdict

SIGNS = {
    Verdict.SUPPORTED: "✓",
    Verdict.OVERCLAIMED: "!",
    Verdict.CONTRADICTED: "✗",
    Verdict.UNCHECKED: "?",
    Verdict.PROSE: "·",
}
STYLES = {
    Verdict.SUPPORTED: "green",
    Verdict.OVERCLAIMED: "yellow",
    Verdict.CONTRADICTED: "red",
    Verdict.UNCHECKED: "magenta",
    Verdict.PROSE: "",
}
READER_SIGNS: dict[Source | None, str] = {Source.WRITER: "w", Source.MODEL: "m"}


def sign(verdict: Verdict, read_by: Source | None) -> str:
    """A stored reading's has a letter that says whose it is."""
    return SIGNS[verdict] + READER_SIGNS.get(read_by, "")
