import re

import pytest
from reported import KINDS, result, rewritten

from sim.render.language import translated


def text(found, lang="en"):
    return " ".join(found.findings(lang))


def seat(rate, favoured):
    return {"win_rate": rate, "ci": [rate - 0.01, rate + 0.01], "favoured": favoured}


def test_what_going_first_is_worth():
    first = rewritten("run", first_player=seat(0.56, "first"))
    assert "going first is worth 6.0 ± 1.0 points" in text(first)
    assert "先攻が五分より6.0 ± 1.0ポイント有利" in text(first, "ja")
    second = rewritten("run", first_player=seat(0.47, "second"))
    assert "going second is worth 3.0 ± 1.0 points" in text(second)


def test_with_draws_a_half_is_not_taken_for_an_even_game():
    drawn = text(rewritten("run", first_player=seat(0.45, "first"), draws=9))
    assert "wins 45.0% (44.0% to 46.0%): going first is an advantage" in drawn
    assert "worth" not in drawn


@pytest.mark.parametrize("kind", ["one game", "troubled", "compare", "map", "matchups", "impact"])
def test_a_few_games_cannot_tell(kind):
    assert "hese games cannot tell" in result(kind).findings()[0]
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
    assert missed.findings()[0].startswith(("Not ", "Out of reach"))
    assert rewritten("tune", outcome="reached").findings()[0].startswith("Reached: ")


def test_a_tuning_opens_with_the_alternative_that_reaches_its_target():
    other = result("tune").summary | {"set": {"boss.hp": 9}, "reached": True}
    found = rewritten("tune", outcome="between_steps", range=None, alternatives=[other]).findings()
    assert found[0].startswith("Reached with other settings: --set boss.hp=9 puts")
    assert "between two steps" in found[2]


def test_a_tuning_that_stops_at_its_bound_says_how_to_widen_it():
    assert "To widen the search" in text(rewritten("tune", outcome="out_of_range", value=3))
    assert "To widen the search" not in text(rewritten("tune", outcome="out_of_range", value=2))


def test_a_team_takes_an_article_and_a_deck_does_not():
    assert re.match(r"The city wins .* against goblin-army\.$", result("team").findings()[0])
    assert result("run").findings()[0].startswith("red wins")


def test_a_length_says_when_it_counts_games_that_were_cut_off():
    assert "counts as ending there" in text(result("troubled"))
    assert "counts as ending there" not in text(result("run"))


def test_many_copies_do_not_hide_the_best_card():
    cards = [
        {"name": name, "card": name, "copies": copies, "impact": impact, "significant": True}
        | {"per_copy": impact / copies, "ci": [impact - 0.01, impact + 0.01]}
        for name, copies, impact in [("Stone", 16, 0.48), ("Hero", 2, 0.12)]
    ]
    first, second, *_ = rewritten("impact", cards=cards).findings()
    assert first.startswith("Stone ×16 is measured to add the most")
    assert second == "Copy for copy, Hero is measured to add the most: 6.0 points each."


def test_an_enemy_is_hardest_only_when_its_interval_is_clear_of_the_rest():
    def enemies(*rates):
        rows = [{"name": f"e{i}"} | seat(rate, None) for i, rate in enumerate(rates)]
        return text(rewritten("matchups", enemies=rows))

    assert "e0 is clearly the hardest enemy: it wins 60.0%" in enemies(0.6, 0.5)
    assert "cannot tell which enemy is the hardest" in enemies(0.51, 0.5)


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
    view = translated(result(kind)._view(), "ja")
    texts = [view.title, view.provenance, *view.findings, *view.cautions, *view.warnings]
    texts += [text for plot in view.plots for text in (plot.title, plot.note)]
    for table in view.tables("main", "folded", "report only"):
        texts += map(str, [table.title, table.note, *table.columns, *table.rows[0]])
    names = r"`.*?`|--\w+|rules\.\w+|red|blue|green|elves|soldiers|dragons|goblin-army|true|false"
    names += (
        "|random|heuristic|practised|Harbinger of the Hunt|'.*?'"  # agents, a card and its notation
    )
    assert re.findall("[a-z]{3,}", re.sub(names, "", " ".join(texts))) == []
