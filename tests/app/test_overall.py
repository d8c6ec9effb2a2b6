from pathlib import Path

from sessions import store
from tests.support import benchmarked

FILE = Path("suite.toml")
STEPS = [[0.1, 0.2, 0.3, 0.4, 0.51], [0.2, 0.3, 0.4, 0.5, 0.6]]
RATES = {f"m{method}": [[value + method / 10 for value in task] for task in STEPS] for method in range(5)}
RATES["m0"] = [[second, first, *rest] for first, second, *rest in STEPS]  # so that its differences have a spread


async def test_evidence_leads_with_the_answer_over_all_tasks(start):
    store.save(benchmarked("success", RATES), FILE)
    async with start(store.load(FILE), size=(200, 50)) as learner:
        await learner.press("2")
        assert "m4 has the highest IQM of success: 0.75" in learner.words
        assert "m4 vs m0 2-0-0 0.98" in learner.words
        assert "Share of runs above each success" in learner.words
        assert "m2 vs m1" not in learner.words
        await learner.press("slash", *"m1", "enter")
        assert "m2 vs m1" in learner.words


async def test_raw_returns_are_not_averaged(start):
    returns = {method: [[900 * value for value in task] for task in tasks] for method, tasks in RATES.items()}
    store.save(benchmarked("return", returns), FILE)
    async with start(store.load(FILE)) as learner:
        await learner.press("2")
        assert "import with --normalise FILE" in learner.words
        assert "m4 vs m0 2-0-0 0.98" in learner.words
        assert "IQM" not in learner.words


async def test_a_large_window_is_filled_with_a_benchmark_in_sessions_and_in_compare(start):
    store.save(benchmarked("success", RATES), FILE)
    async with start(store.load(FILE), size=(200, 50)) as learner:
        learner.app.model.workspace.folder.mkdir(exist_ok=True)
        store.save(benchmarked("success", RATES), learner.app.model.workspace.folder / FILE)
        await learner.press("4")
        await learner.until(lambda: "m4 has the highest IQM" in learner.words)
        await learner.press("C")
        assert learner.words.count("95% interval") == len(STEPS)
        assert "r task" in learner.words
