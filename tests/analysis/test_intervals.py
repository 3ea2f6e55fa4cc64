import subprocess
import sys
from collections import Counter
from math import isnan

import numpy as np
import pytest
from scipy import stats

from sim.analysis import histograms
from sim.analysis.intervals import mean_interval, student_quantile, wilson


@pytest.mark.parametrize(
    ("k", "n", "known"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_matches_newcombe(k, n, known):
    assert wilson(k, n) == pytest.approx(known, abs=5e-5)


def test_wilson_at_the_edges():
    assert wilson(0, 0) == (0, 1)
    assert wilson(20, 20).high == 1
    with pytest.raises(ValueError, match="cannot come from"):
        wilson(3, 2)


@pytest.mark.parametrize("freedom", [1, 30, 499, 500, 10**6])
def test_student_quantile_matches_scipy(freedom):
    assert student_quantile(freedom) == pytest.approx(stats.t.isf(0.025, freedom), abs=1e-6)


def test_mean_interval_covers_a_skewed_mean():
    samples = np.random.default_rng(1).geometric(0.2, size=(2000, 600))
    covered = [mean_interval(600, row.sum(), (row**2).sum()).covers(5) for row in samples]
    assert 0.935 < np.mean(covered) < 0.965


def test_a_sample_without_spread_still_has_a_width():
    assert histograms.interval({62: 1000}).half_width == pytest.approx(3.85 / 1000, rel=0.01)


def test_histograms_agree_with_numpy():
    sample = np.random.default_rng(2).integers(-5, 30, size=200)
    histogram = Counter(sample.tolist())
    assert histograms.mean(histogram) == pytest.approx(sample.mean())
    for share in (0, 0.1, 0.25, 0.5, 0.9, 1):
        expected = np.quantile(sample, share, method="inverted_cdf")
        assert histograms.quantile(histogram, share) == expected
    assert isnan(histograms.mean({}))
    assert isnan(histograms.quantile({3: 0}, 0.5))


def test_the_slow_libraries_stay_out_of_a_plain_run():
    code = (
        "import sys; from sim.analysis import histograms; histograms.interval({1: 900, 2: 900});"
        "assert not {'scipy', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-P", "-c", code], check=True)
