"""Words that only organise the text: "(b)", "therefore", "the answer is no:", "the ranking flips:"."""

from dataclasses import replace

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, has

DISCOURSE = Grammar()


@DISCOURSE.rule("WIDE")
def _overall(site: Site, word: Token) -> Replacement:
    """The reader has already widened the topic for it. After a narrower claim in the same sentence it is unread."""
    narrowed = has(site.left, "COND" if word.value == "conditions" else "SETTING") and has(site.left, "AND", "BUT")
    return replace(word, kind="WORD") if narrowed else []


@DISCOURSE.rule("OPEN? WORD|NUM|i? CLOSE")
def _item_label(site: Site, opening: Token | None, label: Token | None, closing: Token) -> Replacement:
    """ "(b)", "2)"; the "a" of "(a)" has gone as an article."""
    return [] if not site.left and (label is None or len(label.written) <= 2) else None


@DISCOURSE.rule("so? AUX? no|main|first COLON")
def _lead_in(site: Site, so: Token | None, verb: Token | None, word: Token, colon: Token) -> Replacement:
    """What is left of "so the answer is no:" and "main result:"."""
    return [] if not site.left else None


@DISCOURSE.rule("AUX|METHOD|METHODS|PRONOUN therefore|thus|hence")
def _therefore(site: Site, before: Token, word: Token) -> Replacement:
    return None if site.after.is_("METHOD", "PRONOUN", "WE", "COMMA") else before


@DISCOURSE.rule("COMMA though|meanwhile|therefore COMMA")
def _though(site: Site, comma: Token, word: Token, other: Token) -> Replacement:
    return None if has(site.left, "VERB", "AUX", "CMP", "NUM") else comma


@DISCOURSE.rule("COMMA COMMA")
def _around_a_filler(site: Site, first: Token, second: Token) -> Replacement:
    """What is left of "it does, however, earn more"."""
    return [] if site.before.is_("AUX", "NEG") and site.after.is_("VERB", "CMP", "MEET", "NEG", "FAIL") else None


@DISCOURSE.rule("REVERSED")
def _announces_a_reversal(site: Site, words: Token) -> Replacement:
    """In "the ranking flips: A wins..." what follows is the claim."""
    return replace(words, kind="COLOUR") if has(site.right, "CMP") else None
