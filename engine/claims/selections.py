"""The way back from the evidence to the notation: the shortest selection that picks given results."""

from collections.abc import Sequence
from itertools import combinations

from engine.claims.body import Body, Cell
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Part
from engine.claims.scopes import Axis, Case, axes_named
from engine.presenting.display import setting_text


def name_part(body: Body, axis: Axis, names: Sequence[str]) -> Part:
    """With its key only where a name is also that of something else."""
    ambiguous = any(len(axes_named(name, body)) > 1 for name in names)
    return Part(axis.name.lower() if ambiguous else None, tuple(names))


def session_parts(body: Body, files: Sequence[int]) -> tuple[Part, ...]:
    """Sessions by the fewest settings that pick just them; failing that, by their files."""
    if len(body.files) < 2 or not any(map(body.peers, files)):
        return ()
    apart = [body.distinction(file) for file in files]
    keys = [key for key in apart[0] if key != "file" and all(key in own for own in apart)]
    for some in (some for size in (1, 2, len(keys)) for some in combinations(keys, size) if some):
        wanted = {key: list(dict.fromkeys(own[key] for own in apart)) for key in some}
        picked = [
            f
            for f in sorted({*files, *body.peers(files[0])})
            if all(body.setting(f, key) in wanted[key] for key in some)
        ]
        if picked == sorted(files):
            design = body.files[files[0]].design
            texts = {key: (setting_text(design, key, value).replace(",", "") for value in wanted[key]) for key in some}
            return tuple(Part(key, tuple(texts[key])) for key in some)
    return (Part("file", tuple(body.file_name(file) for file in files)),)


def selection_of(cell: Cell, body: Body) -> r.Selection:
    evidence = body.files[cell.file]
    metric = None if cell.metric == evidence.design.headline.name else cell.metric
    names = {Axis.METHOD: cell.method, Axis.CONDITION: cell.condition, Axis.METRIC: metric}
    keyed = {
        "seed": () if cell.seed is None else (cell.seed,),
        "status": () if cell.failed is None else ("failed" if cell.failed else "ok",),
        "except": cell.without,
        "step" if evidence.round is None else "round": () if cell.moment is None else (f"{cell.moment:.15g}",),
    }
    return r.Selection(
        (
            *(name_part(body, axis, [name]) for axis, name in names.items() if name is not None),
            *session_parts(body, [cell.file]),
            *(Part(key, values) for key, values in keyed.items() if values),
        )
    )


def narrowed(claim: r.Claim, case: Case, body: Body) -> r.Claim:
    """The claim as it reads in one of the cases that it covers."""

    def narrow(node: r.Node) -> r.Node:
        if isinstance(node, r.Selection) and node in case and len(case[node].cells) == 1:
            return selection_of(case[node].cells[0], body)
        return node

    return r.mapped(claim, narrow)
