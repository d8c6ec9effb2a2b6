"""The sentences that the program itself writes. Each form is both written and read here, so it is read back surely."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cached_property
from string import Formatter

from engine.claims.body import Body
from engine.claims.notation import readings as r
from engine.claims.notation.parsing import parse
from engine.claims.notation.printing import written_parts
from engine.claims.scopes import Axis
from engine.claims.selections import name_part, session_parts
from engine.claims.wording.english import session_words, setting_words
from engine.errors import InputError
from engine.evidence.design import Metric
from engine.presenting.display import setting_text
from engine.text.phrases import listed, plural, possessive, printable

NUMBER = r"[-+]?\d[\d,]*(?:\.\d+)?"
SUBJECT = "{whose} {metric}{where}{when}{runs}"
PATTERNS = {
    "figure": rf"(?P<value>{NUMBER})(?: \((?:95% CI (?P<low>{NUMBER}) to (?P<high>{NUMBER}))?(?:, )?"
    rf"(?:(?P<seeds>{NUMBER}) seeds?)?\))?",
    "runs": r"(?: for seed (?P<seed>\d+))?(?: at (?P<unit>round|step) (?P<moment>[\d.]+))?",
    "listed": r"(?: \(seeds? (?P<listed>[-\d, and]+)\))?",
    "wilson": rf"(?: \(pooled Wilson interval (?P<least>{NUMBER}) to (?P<most>{NUMBER})\))?",
    "averaged": "(?: on average)?",
    "s": "s?",
}
THE_FIELD = "every other method"
OPTIONAL = ("where", "when", "elsewhere", "otherwise")


class Form(Enum):
    """The English; the quantity that its figure is of; and what else it claims."""

    LEVEL = SUBJECT + " was {figure}", "[{a}]", ""
    HIGHER = SUBJECT + " was higher than {other}, by {figure}", "[{a}] - [{b}]", "[{a}] > [{b}]"
    LOWER = SUBJECT + " was lower than {other}, by {figure}", "[{b}] - [{a}]", "[{a}] < [{b}]"
    OBSERVED = SUBJECT + " differed from {other} by {figure} in these runs", "[{a}] - [{b}]", ""
    UNCHANGED = SUBJECT + " was the same as {other}, at {figure}", "[{a}]", "same([{a}] - [{b}])"
    UNDETECTED = (
        SUBJECT + " was not detectably different from {other}, with a difference of {figure}",
        "[{a}] - [{b}]",
        "undetected([{a}] - [{b}])",
    )
    BOUNDED = "a gap of more than {n} between " + SUBJECT + " and {other} is unlikely", "", "[{a}] - [{b}] in -{n}..{n}"
    MET = SUBJECT + " met the criterion, at {figure}", "[{a}]", "met([{a}])"
    NOT_MET = SUBJECT + " did not meet the criterion, at {figure}", "[{a}]", "not met([{a}])"
    RANGE = (
        SUBJECT + " ranged from {n} to {m} across seeds, with a mean of {figure}",
        "[{a}]",
        "range([{a}]) = {n}..{m}",
    )
    WORST = SUBJECT + " was {figure} in the worst seed{listed}", "worst([{a}])", "worst_seed([{a}]) = {listed}"
    BEST = SUBJECT + " was {figure} in the best seed{listed}", "best([{a}])", "best_seed([{a}]) = {listed}"
    WEAKEST = "{whose} {metric}{when} was weakest{where}, at {figure}", "[{a}]", "weakest([{a}])"
    STRONGEST = "{whose} {metric}{when} was strongest{where}, at {figure}", "[{a}]", "strongest([{a}])"
    COUNT = (
        "{method} had {n} {events}{where}{when} in {m} episodes{wilson}",
        "",
        "total([{a}]) = {n}; trials([{a}]) = {m}; wilson([{a}]) = {least}..{most}",
    )
    FAILED = (
        "{n} of {whose} {m} run{s}{where}{when} failed{listed}",
        "",
        "count([{a}, failed] = 1) = {n}; seeds([{a}, failed]) = {m}; [{a}, failed, seed={listed}] = 1",
    )
    AVERAGE = "{whose} mean {metric} over {nouns}{when} was {figure}", "average([{a}])", ""
    TASK_MEDIAN = "{whose} median {metric} over {nouns}{when} was {figure}", "task_median([{a}])", ""
    IMPROVEMENT = (
        "{whose} probability of improvement over {foe} in {metric}{when} was {figure}",
        "improvement([{a}] - [{b}])",
        "",
    )
    RECORD = (
        "{method}{when} beat {foe} in {metric} on {n} of {m} {nouns}, tied on {ties} and lost on {losses}",
        "",
        "conditions([{a}] better [{b}]) = {n}; tasks([{a}] - [{b}]) = {m}; "
        "conditions(undetected([{a}] - [{b}])) = {ties}; conditions([{a}] worse [{b}]) = {losses}",
    )
    TALLY = (
        "{whose} {metric}{when} was higher than that of {foe} on {n} of {m} {nouns}, and lower on {losses}",
        "",
        "conditions([{a}] > [{b}]) = {n}; tasks([{a}] - [{b}]) = {m}; conditions([{a}] < [{b}]) = {losses}",
    )
    MET_ON = (
        "{method}{when} met the criterion on {n} of {m} {nouns}",
        "",
        "conditions(met([{a}])) = {n}; tasks([{a}]) = {m}",
    )
    COSTS = ("{method}{when} used {n} {metric} and {m} {counter}{averaged}", "", "[{a}] = {n}; [{b}] = {m}")
    SEEDS = "{method}{where}{when} was run on {n} seed{s}", "", "seeds([{a}]) = {n}"
    EVERY_SEEDS = "each method{when} was run on {n} seed{s}{listed}", "", "seeds([{a}]) = {n}; {used}seeds={listed})"
    SEEDS_BETWEEN = "each method{when} was run on between {n} and {m} seeds", "", "seeds([{a}]) in {n}..{m}"
    SETUP = "{study} used {settings}, and was frozen at round {n} of {m}", "", "used({settings}, round={n}, rounds={m})"
    UNMATCHED = "the methods did not have the same data or supervision", "", "not matched(data)"
    TESTS = (
        "we made {n} comparisons between methods, which gives a {m}% chance of at least one false positive",
        "",
        "tests([]) = {n}; false_positive([]) = {m}%",
    )
    MANY_TESTS = (
        "we made {n} comparisons between methods, so at least one false positive is all but certain",
        "",
        "tests([]) = {n}; false_positive([]) > 99%",
    )

    def __init__(self, english: str, quantity: str, claims: str) -> None:
        self.english = english.replace("{other}", "{rival}{elsewhere}{otherwise}")
        self.quantity, self.claims = quantity, claims


def events(metric: Metric) -> str:
    """What a rate's episodes are called: `collisions`."""
    return plural(metric.name.replace("_", " "))


def settings_of(body: Body, file: int) -> tuple[r.Part, ...]:
    evidence = body.files[file]
    values = {name: value for name, value in evidence.settings.items() if name != "seeds"}
    return tuple(r.Part(name, (setting_text(evidence.design, name, value),)) for name, value in values.items())


class Phrasebook:
    def __init__(self, body: Body, remarks: Iterable[str]) -> None:
        """`remarks` are the program's sentences that claim nothing."""
        self._body, self._remarks = body, {_spaced(remark) for remark in remarks}
        self._patterns: dict[Form, re.Pattern[str]] = {}

    @cached_property
    def _glossary(self) -> dict[str, dict[str, tuple[r.Part, ...]]]:
        """For each field that takes words, what they mean."""
        body, files = self._body, range(len(self._body.files))
        methods = {method.label: (name_part(body, Axis.METHOD, [name]),) for name, method in body.methods.items()}
        owners = {possessive(label): parts for label, parts in methods.items()}
        metrics = {metric: (name_part(body, Axis.METRIC, [name]),) for name, metric in body.metrics.items()}
        where = {f" {own.phrase}": (name_part(body, Axis.CONDITION, [name]),) for name, own in body.conditions.items()}
        when = {f" {session_words(body, [file])}": session_parts(body, [file]) for file in files if body.peers(file)}
        for file in files:  # a sentence stays readable when more sessions join the evidence
            parts = settings_of(body, file)
            when |= {f" with {setting_words(body, part)}": (part,) for part in parts}
        labels = {metric.label: parts for metric, parts in reversed(metrics.items())}
        glossary: dict[str, Mapping[str, tuple[r.Part, ...]]] = {
            "method": methods,
            "whose": owners,
            "rival": owners | {"that": ()},
            "foe": methods | {THE_FIELD: ()},
            "nouns": {plural(file.design.condition_noun): () for file in body.files},
            "metric": labels,
            "counter": labels,
            "events": {events(metric): parts for metric, parts in metrics.items()},
            "where": where,
            "elsewhere": where,
            "when": when,
            "otherwise": when,
            "study": {"the study": (), "one session": ()},
            "settings": {
                listed([setting_words(body, part) for part in parts]): parts
                for file in files
                if (parts := settings_of(body, file))
            },
        }
        return {field: {_spaced(key): parts for key, parts in own.items()} for field, own in glossary.items()}

    def _pattern(self, form: Form) -> re.Pattern[str]:
        def field(name: str) -> str:
            if name in PATTERNS:
                return PATTERNS[name]
            if name not in self._glossary:
                return f"(?P<{name}>{NUMBER}|none)"
            words = "|".join(map(re.escape, sorted(self._glossary[name], key=len, reverse=True))) or "(?!)"
            return f"(?: (?P<{name}>{words}))?" if name in OPTIONAL else f"(?P<{name}>{words})"

        if form not in self._patterns:
            pieces = Formatter().parse(form.english)
            pattern = "".join(re.escape(text) + (field(name) if name else "") for text, name, _, _ in pieces)
            self._patterns[form] = re.compile(pattern + r"\.")
        return self._patterns[form]

    def read(self, sentence: str) -> r.Reading | None:
        if sentence in self._remarks:
            return r.PROSE
        for text in (sentence, sentence[:1].lower() + sentence[1:]):
            for form in Form:
                if all(piece in text for piece in _FIXED[form]) and (found := self._pattern(form).fullmatch(text)):
                    return self._reading(form, {name: text for name, text in found.groupdict().items() if text})
        return None

    def _reading(self, form: Form, fields: Mapping[str, str]) -> r.Reading | None:
        def meant(*names: str) -> tuple[r.Part, ...]:
            """The first of these fields that says anything."""
            return next(filter(None, (self._glossary[name][fields[name]] for name in names if name in fields)), ())

        runs = [
            r.Part(key, (fields[name],))
            for key, name in (("seed", "seed"), (fields.get("unit"), "moment"))
            if name in fields
        ]
        a = (*meant("method", "whose"), *meant("where"), *meant("metric", "events"), *meant("when"), *runs)
        b = (
            *(meant("foe") if "foe" in fields else meant("rival", "method", "whose")),
            *meant("elsewhere", "where"),
            *meant("counter", "metric"),
            *meant("otherwise", "when"),
            *runs,
        )
        holes = {name: text.replace(",", "").replace("none", "0") for name, text in fields.items()}
        holes |= {"a": written_parts(a), "b": written_parts(b), "settings": written_parts(meant("settings"))}
        holes["used"] = self._used(meant("when"))
        if "listed" in fields:
            holes["listed"] = "|".join(re.findall(r"[-\d]+", fields["listed"]))
        figures = ("{q} = {value}", "ci({q}) = {low}..{high}", "seeds({q}) = {seeds}")
        claims = []
        for template in (*form.claims.split("; "), *(figure.replace("{q}", form.quantity) for figure in figures)):
            if template and all(name in holes for _, name, _, _ in Formatter().parse(template) if name):
                claims.append(template.format_map(holes))
        try:
            return parse("; ".join(claims))
        except InputError:
            return None

    def _used(self, session: tuple[r.Part, ...]) -> str:
        """Opens a claim on the settings of the session that is named, else of the main one, else of them all."""
        body = self._body
        session = session or (() if body.main is None else session_parts(body, [body.main]))
        if session:
            return f"used({written_parts(session)}, "
        return "all_used(" if len(body.files) > 1 and body.main is None else "used("


def _spaced(text: str) -> str:
    """As a passage's plain text has it."""
    return " ".join(printable(text).split())


_FIXED = {form: [text for text, *_ in Formatter().parse(form.english)] for form in Form}
