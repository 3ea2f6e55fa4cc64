"""What is drawn, read back from the axes and set against the result's own tables."""

from itertools import combinations

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.testing import assert_allclose
from reported import FORMULA, LONG, result, rewritten

from sim import InputError
from sim.render.charts import Cell, HeatMap, Scale
from sim.render.language import translated
from sim.render.plots import drawing, figures, style

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # a missing glyph, or no room


def drawn(kind, name):
    ax = Figure().add_subplot()
    assert result(kind).plot(name, ax) is ax
    return ax


def artists(ax, gid):
    return [artist for artist in ax.get_children() if artist.get_gid() == gid]


def names(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def forest(ax):
    """A row for each line: the value, and its interval's ends."""
    (points,), (lines,) = artists(ax, "values"), artists(ax, "intervals")
    assert list(points.get_offsets()[:, 1]) == list(ax.get_yticks())
    return np.c_[points.get_offsets()[:, 0], [segment[:, 0] for segment in lines.get_segments()]]


def spreads(artist, xs):
    corners = np.concatenate([path.vertices for path in artist.get_paths()])
    return [(min(ys), max(ys)) for x in xs for ys in [corners[corners[:, 0] == x, 1]]]


def assert_curve(ax, number, table, x, y, low="ci_low", high="ci_high"):
    assert len(table)
    assert_allclose(artists(ax, "values")[number].get_xydata(), table[[x, y]])
    assert_allclose(spreads(artists(ax, "intervals")[number], table[x]), table[[low, high]])


def cells(ax):
    values = artists(ax, "values")[0].get_array().filled(np.nan)
    return {
        (row, column): values[y, x]
        for y, row in enumerate(names(ax.yaxis))
        for x, column in enumerate(names(ax.xaxis))
    }


def test_win_rates_are_each_side_and_then_its_seats():
    ax, tables = drawn("run", "win_rates"), result("run").tables
    columns = ["win_rate", "ci_low", "ci_high"]
    assert names(ax.yaxis)[3:] == ["blue", "blue, first", "blue, second"]
    assert_allclose(forest(ax)[[0, 3]], tables["sides"][columns])
    assert_allclose(forest(ax)[[1, 2, 4, 5]], tables["seats"][columns])
    assert ax.xaxis.get_major_formatter()(0.55) == "55"
    assert ax.get_xlabel() == "Win rate (%)"


@pytest.mark.parametrize(
    ("kind", "plot", "table", "column"),
    [
        ("team", "teams", "teams", "win_rate"),
        ("compare", "candidates", "candidates", "difference"),
        ("matchups", "decks", "decks", "win_rate"),
        ("impact", "impact", "cards", "impact"),
    ],
)
def test_a_forest_is_its_table(kind, plot, table, column):
    ax, rows = drawn(kind, plot), result(kind).tables[table]
    assert_allclose(forest(ax), rows[[column, "ci_low", "ci_high"]])
    for label, name in zip(names(ax.yaxis), rows.name, strict=True):
        assert name[:3] in label


def test_rates_and_turns_never_share_an_axis():
    rows = result("compare").tables["differences"].set_index("metric")
    rows = rows[["difference", "ci_low", "ci_high"]]
    assert_allclose(forest(drawn("compare", "difference")), rows.drop("turns"))
    assert_allclose(forest(drawn("compare", "side_effects")), rows.loc[["turns"]])


def test_lengths_are_shares_of_the_games():
    bars = {round(b.get_center()[0]): b.get_height() for b in drawn("run", "lengths").patches}
    assert bars == pytest.approx(result("run").games.turns.value_counts(normalize=True).to_dict())


def test_tempo_is_the_mean_in_its_quantile_band():
    ax, tempo = drawn("run", "tempo_hand"), result("run").tables["tempo"]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["red", "blue"]
    for number, side in enumerate(["red", "blue"]):
        assert_curve(ax, number, tempo[tempo.side == side], "round", "hand", "hand_p10", "hand_p90")
    assert_curve(drawn("run", "leaders"), 0, result("run").tables["leaders"], "turn", "leader_wins")


def test_the_reveal_curve_is_drawn_against_the_defence():
    ax, curve = drawn("team", "reveal_curve"), result("team").tables["reveal_curve"]
    for number, name in enumerate(["revealed", "enemy_creatures", "blockers"]):
        assert_curve(ax, number, curve, "turn", name, f"{name}_p10", f"{name}_p90")


def test_survival_counts_each_loss_from_the_turn_of_the_loss():
    ax, games, table = drawn("team", "survival"), result("team").games, result("team").tables
    for number, (side, other) in enumerate([("city", "goblin-army"), ("goblin-army", "city")]):
        rows = table["survival"][table["survival"].side == side]
        lost = [((games.winner == other) & (games.turns <= turn)).mean() for turn in rows.turn]
        assert_allclose(rows.standing, 1 - np.array(lost))
        assert_curve(ax, number, rows, "turn", "standing")
    assert table["survival"].standing.min() < 1


@pytest.mark.parametrize("event", ["stands", "dies"])
def test_the_board_counts_the_stored_events(event):
    events = result("board").events
    counts = events[events.side == "green"].event.value_counts()
    board = cells(drawn("board", f"{event}_2"))
    assert len(board) == 9
    assert any(board.values())
    for (area, line), value in board.items():
        assert value == counts.get(f"{event} at {line},{area}", 0) / 4


def test_a_sweep_is_a_curve_in_the_order_of_its_values():
    points = result("curve").tables["points"].sort_values("rules.guardians")
    assert_curve(drawn("curve", "sweep"), 0, points, "rules.guardians", "value")


def test_a_sweep_of_two_knobs_is_a_map_too():
    points = result("map").tables["points"]
    assert cells(drawn("map", "sweep_map")) == {
        (str(row["rules.guardians"]), str(row["rules.mulligan"]).lower()): row["value"]
        for row in points.to_dict("records")
    }
    without = points[~points["rules.mulligan"]]
    assert_curve(drawn("map", "sweep"), 1, without, "rules.guardians", "value")


def test_the_tuning_curve_has_its_target_and_its_answer():
    ax, tuning = drawn("tune", "tuning"), result("tune")
    assert_curve(ax, 0, tuning.tables["trials"], "value", "measured")
    assert list(artists(ax, "target")[0].get_ydata()) == [0.5, 0.5]
    answer = [[tuning.summary["value"], tuning.summary["measured"]]]
    assert_allclose(artists(ax, "answer")[0].get_xydata(), answer)


def test_the_heat_map_has_each_rows_rate_and_no_mirrors():
    ax, rows = drawn("matchups", "matchups"), result("matchups").tables["matchups"]
    wanted = rows.win_rate.where(rows.name != rows.opponent)
    assert_allclose(list(cells(ax).values()), wanted)
    assert names(ax.yaxis)[:2] == names(ax.xaxis)[:2] == ["red", "blue"]
    assert [float(t.get_text().split()[0]) for t in ax.texts] == list(
        round(100 * wanted.dropna(), 1)
    )


def test_a_deck_that_is_named_for_a_colour_is_drawn_in_it():
    blue, red, green, *_, sky = style.COLORS
    lines = artists(drawn("run", "tempo_hand"), "values")
    assert [line.get_color() for line in lines] == [red, blue]
    assert style.colors(["緑ランプ", "column-red"]) == [green, red]
    assert style.colors(["red", "red#2"]) == [red, sky]
    assert style.colors(["hundred", "sacred"]) == [blue, red]


def test_a_count_that_never_moves_has_whole_ticks_from_0():
    ax = drawn("team", "tempo_reshuffles")
    low, high = ax.get_ylim()
    assert [tick for tick in ax.get_yticks() if low <= tick <= high] == [0, 1]


@pytest.mark.parametrize(("rate", "ends"), [(1.0, (0.8, 1)), (0.0, (0, 0.2))])
def test_a_map_of_like_rates_keeps_to_possible_ones(rate, ends):
    ax = Figure().add_subplot()
    drawing.draw(ax, HeatMap({("a", "b"): Cell(rate, "")}, ("", ""), Scale("", percent=True)))
    assert artists(ax, "values")[0].get_clim() == pytest.approx(ends)


def test_the_bars_of_two_curves_stand_side_by_side():
    bars = artists(drawn("map", "sweep"), "intervals")
    assert len({tuple(bar.get_transform().transform((2, 0.5))) for bar in bars}) == 2


def test_a_divisor_that_is_searched_widely_has_an_axis_of_ratios():
    def scale(*values):
        trials = [result("tune").summary["trials"][0] | {"value": v} for v in values]
        tuning = rewritten("tune", trials=trials)
        return tuning.plot("tuning", Figure().add_subplot()).get_xscale()

    assert scale(0.5, 2.0, 8.0) == "log"
    assert {scale(1.0, 3.0), scale(0.0, 8.0), scale(1, 10)} == {"linear"}


def twenty_decks():
    decks = [f"{LONG[:number]}{number}" for number in range(20)]
    tables = result("matchups").summary
    matrix = [tables["matchups"][1] | {"name": a, "opponent": b} for a in decks for b in decks]
    standings = [tables["decks"][0] | {"name": name} for name in decks]
    return rewritten("matchups", matchups=matrix, decks=standings)


@pytest.mark.parametrize(
    ("make", "name", "lang"),
    [
        (lambda: result("troubled"), "win_rates", "ja"),
        (lambda: result("troubled"), "tempo_mana_used", "ja"),
        (lambda: result("one game"), "lengths", "en"),
        (lambda: result("team"), "reveal_curve", "en"),
        (lambda: result("tune"), "tuning", "ja"),
        (lambda: result("impact"), "impact", "en"),
        (twenty_decks, "matchups", "ja"),
        (twenty_decks, "decks", "en"),
    ],
)
def test_labels_have_their_glyphs_fit_the_figure_and_keep_apart(make, name, lang):
    plot = next(plot for plot in make()._view().plots if plot.name == name)
    figure = figures.figure(translated(plot, lang))
    figure.draw_without_rendering()
    box, page = figure.get_tightbbox(), figure.bbox_inches.padded(0.01)
    assert page.contains(box.x0, box.y0)
    assert page.contains(box.x1, box.y1)
    ax = figure.axes[0]
    assert ax.get_xlabel()
    for texts in (ax.get_yticklabels(), ax.texts[:45]):
        boxes = [text.get_window_extent() for text in texts]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_name_is_never_a_formula_and_matplotlibs_settings_are_left_alone():
    before = dict(mpl.rcParams)
    ax = drawn("troubled", "win_rates")
    ax.figure.draw_without_rendering()
    assert FORMULA in [text.get_text() for text in ax.findobj(Text)]
    assert dict(mpl.rcParams) == before


def test_a_long_name_keeps_both_of_its_ends():
    assert style.wrapped("elves + soldiers + vampires") == "elves + soldiers +\nvampires"
    assert style.wrapped("tournament-winner-2024-tokyo") == "tournament-winner-2024-\ntokyo"
    assert style.shortened("tournament-winner-2024", 15) == "tournamen…-2024"
    assert style.shortened(LONG, 12) == "とても…ル）"


def test_an_unknown_plot_is_refused_with_the_names():
    with pytest.raises(InputError, match=r"no plot 'length'.*lengths.*win_rates"):
        result("run").plot("length")
