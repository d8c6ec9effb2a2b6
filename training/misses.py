"""Lists the lines that the tests score and the checker gets wrong: `python -m training.misses`."""

from collections.abc import Iterable

from training.corpus import CORPUS, texts
from training.scoring import Scored, scored

KNOWN = CORPUS / "known-misses.tsv"
WATCHED = ("held-out-reports-1.txt", "traps-found.txt", "tables.txt")


def missed(lines: Iterable[Scored]) -> list[str]:
    return [f"{own.found.verdict.word}\t{own.text.evidence_name}\t{own.line.text}" for own in lines if not own.right]


if __name__ == "__main__":
    misses = missed(scored(texts(*(CORPUS / name for name in WATCHED))))
    KNOWN.write_text("".join(f"{miss}\n" for miss in misses), "utf-8")
