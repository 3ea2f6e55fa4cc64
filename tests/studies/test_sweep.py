import numpy as np
import pytest
from running import QUICK, quick_run

import sim


def sweep(vary, **options):
    return sim.sweep("ijinden", "red", "blue", vary=vary, **(QUICK | {"games": 60} | options))


def test_each_point_is_the_run_with_its_settings():
    result = sweep(["rules.guardians=1..2", "rules.mulligan=true,false"], metric="turns")
    points = result.tables["points"]
    assert len(points) == 4
    last = points.iloc[-1]
    run = quick_run(games=60, set=last.point.split())
    assert (last["rules.guardians"], last["rules.mulligan"]) == (2, False)
    assert last.value == pytest.approx(run.summary["turns"]["mean"])
    assert last.comebacks == run.summary["tempo"]["comebacks"]
    assert result.replay(7, last.point) == run.replay(7)
    assert "rules.mulligan=false" in repr(result)


def test_values_may_be_an_array_and_a_real_effect_is_told_from_noise():
    assert sweep({"rules.guardians": np.array([0, 8])}, metric="turns").summary["moves"]


def test_a_knob_that_alters_nothing_is_named():
    summary = sweep(["rules.turn_limit=500,600", "rules.guardians=3,4"]).summary
    idle = [warning for warning in summary["warnings"] if "altered no game" in warning]
    assert idle == ["rules.turn_limit altered no game at any of these values."]


@pytest.mark.parametrize(
    ("vary", "complaint"),
    [
        ("rules.guardians", "not KNOB=VALUE"),
        ("rules.guardians=1..2:0.5", "whole number"),
        (["rules.guardians=1", "rules.guardians=2"], "varied twice"),
        (["rules.guardians=1", "rules.hand_size=2", "rules.mulligan=true"], "one or two"),
        ("decks.1.R-1=4,5", "At decks.1.R-1=5"),
        ({"rules.guardians": 3}, "needs a list"),
        (["cards.R-1.power=1..100", "cards.R-2.power=1..100"], "10,000 points"),
    ],
)
def test_bad_input_is_refused_before_anything_is_stored(vary, complaint, tmp_path):
    with pytest.raises(sim.InputError, match=complaint):
        sweep(vary, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
