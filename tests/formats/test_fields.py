import pytest

from sim import InputError
from sim.formats.fields import read_opponents


@pytest.mark.parametrize(
    "text",
    [
        "# why\n45 blue\n\n30.5% my red.txt  # mine",
        "45 %\tblue\n30,5 my red.txt",
        "45,blue,\n30.5,my red.txt,\n,,",
        "45;blue\n30,5;my red.txt",
        "blue: 45%\nmy red.txt 30.5%",
        "４５％　blue\n３０．５　my red.txt",
        'Last week\n\nDeck,Wins,Share (%)\nblue,3,4.5E+01\n"my red.txt",1,"30,5"',
        "- blue: 45%\n- my red.txt: 30.5%\n合計 75.5%",
        "| Deck | Share |\n|---|--:|\n| blue | 45% |\n| my red.txt | 30.5% |\n| Total | 75.5% |",
        "デッキ\t使用率\nblue\t45%\nmy red.txt\t30.5%",
    ],
)
def test_the_ways_to_write_a_field(text):
    read = [(each.share, each.deck) for each in read_opponents(text, "field")]
    assert read == [(45, "blue"), (30.5, "my red.txt")]


@pytest.mark.parametrize(
    "line", ["blue", "45", "0 blue", "-3 blue", "nan blue", "1,234 blue", "blue -3", "#N/A,blue"]
)
def test_a_doubtful_line_is_refused(line):
    with pytest.raises(InputError, match=r"field, line 2: .* is no line of a field"):
        read_opponents(f"1 red\n{line}", "field")


@pytest.mark.parametrize("row", [",blue", "#DIV/0!,blue"])
def test_a_row_without_its_share_is_refused(row):
    with pytest.raises(InputError, match=f"line 3: '{row}' is no line"):
        read_opponents(f"Share,Deck\n1,red\n{row}", "field")
