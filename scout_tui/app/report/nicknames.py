"""Teaching the reader a nickname: first the word, then what it means."""

from collections.abc import Callable
from functools import partial

from engine.claims.reading.names import LONGEST_NAME, Kind
from engine.claims.reading.tokens import tokenised
from engine.errors import InputError
from scout_tui.app.widgets.prompts import Ask, Choice, Pick
from scout_tui.model.report.sentence import Sentence

HINT = "Your own word for a method, metric, condition or session. It is remembered for this report."


def dialog(sentence: Sentence, show_next: Callable[[Pick], object]) -> Ask:
    def accept(typed: str) -> None:
        nickname = " ".join(typed.split())
        if not any(map(str.isalpha, nickname)) or len(tokenised(nickname)) > LONGEST_NAME:
            raise InputError(f"A nickname has a letter in it, and at most {LONGEST_NAME} words.")
        show_next(Pick("Teach a nickname", _meanings(sentence, nickname), f"“{nickname}” means:"))

    return Ask("Teach a nickname", HINT, sentence.unknown_word, accept)


def _meanings(sentence: Sentence, nickname: str) -> list[Choice]:
    choices: list[Choice] = [
        (f"{name.kind.name.lower():<10} {name.name}", partial(sentence.teach, nickname, name.name))
        for name in sentence.checker.names.all
        if name.kind is not Kind.SETTING
    ]
    taught = (own.casefold() for known in sentence.sidecar.value.names.values() for own in known)
    forget: Choice = ("Nothing: forget this nickname", partial(sentence.unteach, nickname))
    return [*choices, forget] if nickname.casefold() in taught else choices
