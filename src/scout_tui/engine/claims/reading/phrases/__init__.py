"""From tokens to phrases. The grammars apply in this order, each building on those before it."""

from scout_tui.engine.claims.reading.phrases.bounds import BOUNDS
from scout_tui.engine.claims.reading.phrases.contrasts import CONTRASTS
from scout_tui.engine.claims.reading.phrases.counting import COUNTING
from scout_tui.engine.claims.reading.phrases.discourse import DISCOURSE
from scout_tui.engine.claims.reading.phrases.idioms import IDIOMS
from scout_tui.engine.claims.reading.phrases.jargon import JARGON
from scout_tui.engine.claims.reading.phrases.naming import NAMES
from scout_tui.engine.claims.reading.phrases.nouns import NOUNS
from scout_tui.engine.claims.reading.phrases.numerals import NUMERALS
from scout_tui.engine.claims.reading.phrases.qualifying import QUALIFYING
from scout_tui.engine.claims.reading.phrases.rounds import ROUNDS
from scout_tui.engine.claims.reading.phrases.seeding import SEEDING
from scout_tui.engine.claims.reading.phrases.senses import SENSES
from scout_tui.engine.claims.reading.phrases.sessions import SESSIONS
from scout_tui.engine.claims.reading.phrases.settings import SETTINGS
from scout_tui.engine.claims.reading.phrases.spans import LEVELS, SPANS

WORDS = (DISCOURSE, QUALIFYING, SENSES, NOUNS, JARGON, IDIOMS, NUMERALS)
REFERENCES = (NAMES, SEEDING, ROUNDS, SETTINGS, SESSIONS)
QUANTITIES = (LEVELS, COUNTING, SPANS, BOUNDS, CONTRASTS)
GRAMMARS = (*WORDS, *REFERENCES, *QUANTITIES)
