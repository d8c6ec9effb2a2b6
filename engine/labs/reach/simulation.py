"""Fits both policies to a round's demonstrations and tests them from the hidden starts."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from engine.evidence.results import Key, Sample
from engine.evidence.settings import real, whole
from engine.labs.pictures import Episode, Routes, Scene
from engine.labs.reach import BAND_FAILURES, BANDS, DEMOS_WITHIN, EXPERT, REACH, cloning, failures, world
from engine.labs.reach.world import OUTCOMES, REGIONS, SUCCESS
from engine.labs.simulation import Columns, Field, Runs, Simulation, joined
from engine.progress import Progress, batches
from engine.statistics.intervals import Floats
from engine.text.table import Table

DEMONSTRATION_STREAM, HIDDEN_STREAM, HIDDEN_SEED = 10, 11, 900
PICTURED_STARTS = 4
EPISODES_PER_BATCH = 6000
"""Small enough for the processor's cache, and for a quick answer to a cancel."""


class ReachSimulation(Simulation):
    @cached_property
    def hidden(self) -> dict[str, Floats]:
        count = whole(self.settings, "starts")
        return {region: world.starts(HIDDEN_SEED, HIDDEN_STREAM, count, region) for region in REGIONS}

    @cached_property
    def every_hidden(self) -> Floats:
        return np.concatenate(list(self.hidden.values()), axis=1)

    def round_effort(self) -> float:
        episodes = 6 * whole(self.settings, "starts") + 2 * whole(self.settings, "demos")
        return 0.005 + len(self.seeds) * (2e-4 + episodes * 1.5e-6)

    def fields(self, method: str, round_: int) -> Mapping[str, Field]:
        return {
            **{counter.name: Field(int) for counter in REACH.costs},
            "weights": Field(float, (cloning.FEATURE_COUNTS[method], 2), tolerance=1e-4),
            "demonstration_starts": Field(float, (round_, 2)),
            "failures_by_distance": Field(int, (len(BANDS) - 1,)),
            **{f"{region}.{outcome}": Field(int) for region in REGIONS for outcome in OUTCOMES},
        }

    def runs_at(self, round_: int, progress: Progress) -> Runs:
        size = max(1, EPISODES_PER_BATCH // max(self.every_hidden.shape[1], round_))
        parts = [self._run(self.seeds[batch], round_) for batch in batches(len(self.seeds), size, progress)]
        return {method: joined([part[method] for part in parts]) for method in cloning.FEATURES}

    def _demonstrations(self, seeds: tuple[int, ...], count: int) -> list[Floats]:
        """Each seed's trails."""
        region = str(self.settings["demo_region"])
        starts = [world.starts(seed, DEMONSTRATION_STREAM, count, region) for seed in seeds]
        return np.split(cloning.demonstrate(np.concatenate(starts, axis=1)), len(seeds), axis=2)

    def _run(self, seeds: tuple[int, ...], round_: int) -> Runs:
        trails = self._demonstrations(seeds, round_)
        views = [cloning.visited(trail) for trail in trails]
        runs = {}
        for method in cloning.FEATURES:
            weights = np.stack([cloning.fit(method, view, real(self.settings, "ridge")) for view in views])
            runs[method] = {
                "episodes": np.full(len(seeds), round_),
                "fitting_decisions": np.array([len(view.d) for view in views]),
                "weights": weights,
                "demonstration_starts": np.stack([trail[0].T for trail in trails]),
                **self._test(method, weights),
            }
        return runs

    def _test(self, method: str, weights: Floats) -> Columns:
        hidden, seeds = self.every_hidden, len(weights)
        per_episode = weights.transpose(1, 2, 0).repeat(hidden.shape[1], axis=2)
        outcomes = world.roll_out(cloning.linear_policy(method), per_episode, np.tile(hidden, seeds))
        by_region = outcomes.reshape(seeds, len(REGIONS), -1)
        return {
            "failures_by_distance": (outcomes.reshape(seeds, -1) != SUCCESS) @ failures.band_members(hidden),
            **{
                f"{region}.{outcome}": (by_region[:, index] == code).sum(axis=1)
                for index, region in enumerate(REGIONS)
                for code, outcome in enumerate(OUTCOMES)
            },
        }

    def measure(self, runs: Runs) -> dict[Key, Sample]:
        trials, samples = whole(self.settings, "starts"), {}
        for method, columns in runs.items():
            for region in REGIONS:
                for outcome in OUTCOMES:
                    rates = columns[f"{region}.{outcome}"] / trials
                    samples[Key(method, region, outcome)] = Sample(self.seeds, rates, trials)
            for counter in REACH.costs:
                samples[Key(method, None, counter.name)] = Sample(self.seeds, columns[counter.name].astype(float))
        return samples

    def facts(self, runs: Runs) -> dict[Key, Sample]:
        facts, each_seed = {}, np.ones((len(self.seeds), 1))
        bands, expert = failures.band_members(self.every_hidden), failures.expert_outcomes(self.every_hidden)
        for region, outcomes in zip(REGIONS, expert.reshape(len(REGIONS), -1), strict=True):
            for code, outcome in enumerate(OUTCOMES):
                rates = each_seed[:, 0] * (outcomes == code).mean()
                facts[Key(EXPERT.name, region, outcome)] = Sample(self.seeds, rates, len(outcomes))
        failed = {method: columns["failures_by_distance"] for method, columns in runs.items()}
        for method, counts in {**failed, EXPERT.name: each_seed * ((expert != SUCCESS) @ bands)}.items():
            for metric, column, starts in zip(BAND_FAILURES, counts.T, bands.sum(axis=0).tolist(), strict=True):
                if starts:
                    facts[Key(method, None, metric.name)] = Sample(self.seeds, column / starts, starts)
        for metric, within in zip(DEMOS_WITHIN, failures.demonstrations_within(runs), strict=True):
            facts |= {Key(method, None, metric.name): Sample(self.seeds, within.astype(float)) for method in runs}
        return facts

    def breakdowns(self, runs: Runs) -> list[Table]:
        return [failures.by_distance(runs, self.every_hidden), failures.by_coverage(runs, self.seeds)]

    def scene(self, method: str, place: int, round_: int, condition: str | None) -> Scene:
        (demonstrations,) = self._demonstrations((self.seeds[place],), round_)
        weights = cloning.fit(method, cloning.visited(demonstrations), real(self.settings, "ridge"))
        return _scene(method, weights, self.hidden[condition or "all"], _paths(demonstrations))

    def picture(self, runs: Runs, condition: str | None) -> Routes:
        """The first seed's policies, from starts that are spread across the region."""
        hidden = self.hidden[condition or "all"]
        spread = np.array_split(hidden[1].argsort(), min(PICTURED_STARTS, hidden.shape[1]))
        start = hidden[:, [part[len(part) // 2] for part in spread]]
        return Routes(self.seeds[0], {name: _scene(name, own["weights"][0], start, []) for name, own in runs.items()})


def _scene(method: str, weights: Floats, start: Floats, demonstrations: list[Floats]) -> Scene:
    per_episode = weights[..., None].repeat(start.shape[1], axis=2)
    trail, outcomes = world.record(cloning.linear_policy(method), per_episode, start)
    episodes = [
        Episode(path, OUTCOMES[code], code != SUCCESS)
        for path, code in zip(_paths(trail), outcomes.tolist(), strict=True)
    ]
    return Scene(world.WIDTH, world.HEIGHT, world.PILLAR, world.GOAL, demonstrations, episodes)


def _paths(trail: Floats) -> list[Floats]:
    return [path[~np.isnan(path[:, 0])] for path in trail.transpose(2, 0, 1)]
