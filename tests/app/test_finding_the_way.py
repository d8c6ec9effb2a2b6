"""What a newcomer needs from the screens themselves."""

from dataclasses import replace

from engine.claims.findings import StoredReading
from sessions import store
from tests.support import TESTS


async def test_an_idle_status_line_offers_the_next_steps(start):
    async with start() as learner:
        await learner.press("e")
        for keys, offered in (
            ("", ["g guided studies", "S sweep", "^p all commands"]),
            ("f4", ["S sweep", "C compare", "R reports"]),
            ("3x", ["F10 publish", "^d reports"]),
        ):
            await learner.press(*keys)
            assert [learner.words.count(key) for key in offered] == [1] * len(offered)


async def test_the_header_gives_no_round_for_imported_results(start):
    async with start(store.load(TESTS / "stored/format-1/imported.toml")) as learner:
        await learner.press("escape")
        for key in ("f2", "f3"):
            await learner.press(key)
            assert learner.screen.splitlines()[0].endswith(" imported results ")
        await learner.press("f1")
        assert "Round 0/16" in learner.screen


async def test_a_flagged_sentence_leaves_the_editor_most_of_a_small_window(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        entry = StoredReading("The clone beats the reward learner.", "[clone] > [reward]")
        learner.app.model.workspace.sidecar.change(lambda kept: kept.with_readings(entry))
        await learner.type(entry.text)
        (finding,) = learner.app.model.review.current.checked.findings
        assert learner.app.tab.editor.size.height >= 13
        assert all(part in learner.words for part in ("Read as:", "Why:", f"Rewrite: {finding.rewrite}"))


async def test_a_draft_fills_the_headings_that_are_there(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("My own words.")
        await learner.press("ctrl+g")
        text = learner.app.model.workspace.report.text
        assert (text.count("## Question"), text.count("## Limits")) == (1, 1)
        assert text.startswith("## Question\nMy own words.\n\nHow do")


async def test_a_lesson_is_put_away_on_leaving_its_tab(start):
    async with start() as learner:
        await learner.press("g", "enter", "enter")
        model = learner.app.model
        model.guide = replace(model.guide, step=len(model.guide.script.steps))
        await learner.press("n")
        assert "you predicted" in learner.words
        await learner.press("4")
        assert "you predicted" not in learner.words
        assert "g starts another guided study." in learner.words


async def test_a_page_that_would_be_empty_is_not_opened(start):
    async with start() as learner:
        await learner.press("v")
        assert "The choice lab has no map." in learner.words
        await learner.press("up", "right", "i")
        assert "no updates to inspect" in learner.words
        assert len(learner.app.screen_stack) == 1


async def test_page_down_turns_the_page(start):
    async with start() as learner:
        await learner.press("e", "f", "2")
        await learner.press("pagedown")
        assert "cherry-picking" in learner.words
        await learner.press("pageup")
        assert "Mean success is 0.23 higher" in learner.words


async def test_a_sweep_joins_its_means_and_keeps_the_criterions_label_whole(start):
    async with start() as learner:
        await learner.press("S", *"bonus", "enter")
        await learner.press("enter")
        await learner.until(lambda: "95% interval" in learner.screen)
        assert "▲┄ criterion ┄" in learner.screen
        assert "● · · ·" in learner.screen


async def test_a_new_report_is_shown(start):
    async with start() as learner:
        await learner.press("R", "n", *"second", "enter")
        assert "─ second.md" in learner.screen


async def test_help_and_results_follow_the_lab(start):
    async with start() as learner:
        await learner.press("question_mark")
        assert "this round's arithmetic" in learner.words
        assert "map of the hall" not in learner.words
        await learner.press("escape")
        await learner.press("k", "l")
        assert "Only pillar on near starts has a criterion." in learner.words
        await learner.press("question_mark")
        assert "this round's arithmetic" not in learner.words
        assert "map of the hall" in learner.words


async def test_a_key_that_would_do_nothing_is_not_offered(start):
    async with start() as learner:
        await learner.press("2")
        assert "f freeze I import" in learner.words
        assert not any(key in learner.words for key in ("C compare", "P publish"))
        await learner.press("f")
        assert "Froze" in learner.words
        assert "See 2 Evidence" not in learner.words
        await learner.press("4", "v")
        assert "esc close" in learner.words
        assert "scroll" not in learner.words
        await learner.press("escape", "question_mark")
        assert "↑↓ scroll" in learner.words


async def test_the_chooser_offers_only_changes_that_can_be_made(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("The clone's success was 0.68.")
        await learner.press("f6")
        assert "m change method e metric" in learner.words
        assert not any(key in learner.words for key in ("c condition", "s session", "forget"))


async def test_a_list_says_when_nothing_matches(start):
    async with start() as learner:
        await learner.press("g", *"zzz", "enter")
        assert "Nothing matches." in learner.words


async def test_a_complete_report_is_not_called_done_while_a_sentence_is_flagged(start):
    async with start(size=(120, 40)) as learner:
        await learner.press("e", "f", "3", "ctrl+g")
        assert "web page." in learner.words
        await learner.type("The clone's success was 0.91 (95% CI 0.90 to 0.92, 3 seeds).\n\n")
        assert "still flagged" in learner.words
        assert "F10 publishes" not in learner.words


async def test_page_down_always_shows_something_new(start):
    async with start() as learner:
        await learner.press("e", "f", "2", "pagedown")
        assert "Original return" in learner.words
        await learner.press("pagedown")
        assert "Original return" not in learner.words
