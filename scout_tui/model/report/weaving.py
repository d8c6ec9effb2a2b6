"""Putting a draft into a report that has text, without a second set of headings."""

import re

HEADING = re.compile(r"^(## .*)\n?", re.MULTILINE)


def woven(text: str, draft: str) -> tuple[str, int] | None:
    """Each part of the draft after the writer's own, and where the first begins. It only inserts.

    None unless the two have the same headings, one of the writer's is empty, and none can be in code or a comment.
    """
    own, (title, *parts) = list(HEADING.finditer(text)), HEADING.split(draft)
    if not own or [found[1].rstrip() for found in own] != parts[::2] or title.strip():
        return None
    if all(map(str.strip, HEADING.split(text)[2::2])) or any(opener in text for opener in ("```", "~~~", "<!--")):
        return None
    result, starts = text[: own[0].start()], []
    ends = [*(found.start() for found in own[1:]), len(text)]
    for heading, end, part in zip(own, ends, parts[1::2], strict=True):
        result += text[heading.start() : end]
        result += "\n" * max(2 - (len(result) - len(result.rstrip("\n"))), 0)
        starts.append(len(result))
        result += part.lstrip("\n")
    return result, starts[0]
