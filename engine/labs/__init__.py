"""The labs. A new one is a package beside these and an entry in `LABS`."""

from engine.labs.choice import CHOICE
from engine.labs.lab import Lab
from engine.labs.reach import REACH

LABS: dict[str, Lab] = {lab.name: lab for lab in (CHOICE, REACH)}
