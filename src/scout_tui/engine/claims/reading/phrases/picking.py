"""What the rules about settings share."""

from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.phrases.grammar import Site
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.tokens import Token, built


def pick_of(body: Body, name: str, number: Token) -> Pick:
    value = number.value.value / (100 if number.value.unit == "%" else 1)
    return picks.with_value(body, name, int(value) if value == int(value) else value)


def picked(site: Site, setting: Token, *numbers: Token, role: str = "") -> Token:
    found = tuple(pick_of(site.body, setting.value[0], number) for number in numbers)
    return built("PICK", found, setting, *numbers, role=role)


def is_upward(comparative: Token) -> bool:
    return comparative.value.sense in ("higher", "better")


def qualifier_of(body: Body, setting: str) -> str | None:
    return next((other.name for other in body.settings.values() if other.qualifies == setting), None)
