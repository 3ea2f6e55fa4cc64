import re

import pytest
from reported import KINDS, result, rewritten

from sim.report.html.tables import tables
from sim.report.language import Language
from sim.report.plots.gallery import plots
from sim.report.story import Story


def text(found, lang="en"):
    return " ".join(found.findings(lang))


def seat(rate, favoured):
    return {"win_rate": rate, "ci": [rate - 0.01, rate + 0.01], "favoured": favoured}


def test_what_going_first_is_worth():
    first = rewritten("run", first_player=seat(0.56, "first"))
    assert "Going first is worth 6.0 ± 1.0 points" in text(first)
    assert "先攻は五分より6.0 ± 1.0ポイント有利" in text(first, "ja")
    second = rewritten("run", first_player=seat(0.47, "second"))
    assert "Going second is worth 3.0 ± 1.0 points" in text(second)


def test_with_draws_a_half_is_not_taken_for_an_even_game():
    drawn = text(rewritten("run", first_player=seat(0.45, "first"), draws=9))
    assert "Going first is an advantage: the first player wins 45.0%" in drawn
    assert "worth" not in drawn


@pytest.mark.parametrize("kind", ["one game", "troubled", "compare", "map", "matchups", "impact"])
def test_a_few_games_cannot_tell(kind):
    assert "These games cannot tell" in result(kind).findings()[0]
    assert "判断できません" in result(kind).findings("ja")[0]


@pytest.mark.parametrize(
    ("verdict", "difference", "words"),
    [
        ("better", 0.05, "raises the win rate of red by 5.0 points (+4.6 to +5.4)"),
        ("worse", -0.05, "lowers the win rate of red by 5.0 points (-5.4 to -4.6)"),
        ("same", 0.002, "moves the win rate of red by less than 1.0 points (-0.2 to +0.6)"),
    ],
)
def test_a_comparison_follows_its_verdict(verdict, difference, words):
    ci = [difference - 0.004, difference + 0.004]
    assert words in text(rewritten("compare", verdict=verdict, difference=difference, ci=ci))


@pytest.mark.parametrize(
    "outcome", ["out_of_range", "between_steps", "not_monotone", "unfinished", "unconfirmed"]
)
def test_a_tuning_that_missed_does_not_claim_its_target(outcome):
    missed = rewritten("tune", outcome=outcome, reached=False, range=None)
    assert missed.findings()[0].startswith("No")
    assert "reaches" in rewritten("tune", outcome="reached").findings()[0]


def test_a_rough_tuning_says_so():
    assert "a rough one" in text(result("tune"))
    assert "a rough one" not in text(rewritten("tune", ci=[0.49, 0.51]))


def test_a_deck_is_best_only_when_its_interval_is_clear_of_the_rest():
    def standings(*rates):
        decks = [{"name": f"d{i}"} | seat(rate, None) for i, rate in enumerate(rates)]
        return text(rewritten("matchups", decks=decks, cycles=[["d0", "d1", "d2"]]))

    assert "d0 is clearly the best" in standings(0.6, 0.5, 0.4)
    assert "d2 is clearly the weakest" in standings(0.6, 0.5, 0.4)
    assert "clearly" not in standings(0.51, 0.5, 0.49)
    assert "d0 → d1 → d2 → d0" in standings(0.5, 0.5, 0.5)


@pytest.mark.parametrize("kind", KINDS)
def test_japanese_leaves_no_english_but_names(kind):
    story = Story(result(kind)._answer, Language("ja"))
    texts = [*result(kind).findings("ja"), *map(story.say.warning, story.summary["warnings"])]
    texts += [text for plot in plots(story) for text in (plot.title, plot.note)]
    for table in tables(story):
        texts += [table.title, table.note, *table.columns, *map(str, table.rows[0])]
    names = r"`.*?`|--\w+|rules\.\w+|red|blue|green|elves|soldiers|dragons|goblin-army|true|false"
    assert re.findall("[a-z]{3,}", re.sub(names, "", " ".join(texts))) == []
