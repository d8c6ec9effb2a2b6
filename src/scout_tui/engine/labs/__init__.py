"""The labs. A new one is a package beside these and an entry in `LABS`."""

from scout_tui.engine.labs.choice import CHOICE
from scout_tui.engine.labs.lab import Lab
from scout_tui.engine.labs.reach import REACH

LABS: dict[str, Lab] = {lab.name: lab for lab in (CHOICE, REACH)}
