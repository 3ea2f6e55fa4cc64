import sim

WIPE = "on use: destroy all creatures"


def run(game, *decks, **options):
    result = sim.run(game, *decks, games=1, seed=1, jobs=1, quiet=True, **options)
    return " ".join(result._view().cautions), " ".join(result.summary["warnings"])


def test_a_card_that_its_player_holds_back_gets_a_warning_and_no_caution():
    cautions, warnings = run("city", "dragons", set={"rules.turn_limit": 1})
    assert "Harbinger of the Hunt" in warnings
    assert "Harbinger of the Hunt" not in cautions


def test_the_enemys_card_gets_a_caution_before_it_has_ended_a_game():
    changes = {"cards.Goblin Rally.abilities": [WIPE], "rules.reveal_cap": 0, "rules.turn_limit": 1}
    assert "by itself: Goblin Rally." in run("city", "elves", set=changes)[0]


def test_a_players_card_gets_a_caution_once_it_has_ended_a_game(tmp_path):
    (deck := tmp_path / "deck.txt").write_text("Mayor\nEzuri, Renegade Leader\nDeck\n59 Forest")
    changes = {"cards.Forest.abilities": ["when this enters: destroy all creatures"]}
    assert (
        "by itself: Forest."
        in run("city", deck, set=changes, agent="random", allow_illegal=True)[0]
    )


def test_many_idle_cards_are_counted_in_the_caution_and_named_in_the_warnings():
    changes = {f"cards.R-{n}.abilities": ["when this enters: draw 0"] for n in range(1, 7)}
    cautions, warnings = run("ijinden", "red", "blue", set=changes)
    assert cautions == "Some text of 6 cards was never seen to do anything."
    assert warnings.count("draw 0") == 6
