import pytest

from sim import InputError
from sim.studies.shared.values import read_bounds, read_values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,2, 3", ["1", "2", "3"]),
        ("1..4", [1, 2, 3, 4]),
        ("0.1..0.35:0.1", [0.1, 0.2, 0.3]),
        ("-1..1,10", [-1, 0, 1, "10"]),
        ("[1,1,2],[1,2,2]", ["[1,1,2]", "[1,2,2]"]),
        ('"a,b..",none', ['"a,b.."', "none"]),
    ],
)
def test_values(text, values):
    assert read_values(text) == values


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "lacks a value"),
        ("1,,2", "lacks a value"),
        ("4..1", "Write 1..4"),
        ("1..2:0", "above 0"),
        ("0.1..0.5", "needs a step"),
        ("1...4", "not a span"),
        ("a..b", "not a span"),
        ("1..999999999", "the limit is"),
    ],
)
def test_bad_values(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_values(text)


def test_bounds():
    assert read_bounds("0.5..4") == (0.5, 4)
    with pytest.raises(InputError, match="LOW below HIGH"):
        read_bounds("2..2")
