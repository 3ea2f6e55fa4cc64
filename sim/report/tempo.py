"""The tempo of some games, in two sentences."""

from sim.report.terminal import interval, percent
from sim.runner.answer import Row


def sentences(tempo: Row) -> str:
    if tempo["comebacks"] is None:
        return "No game was won, so there is no tempo to tell."
    turn = tempo["decisive_turn"]
    decided = (
        f"After turn {turn} the leader wins two games in three or more."
        if turn
        else "At no turn is the leader shown to win two games in three."
    )
    return (
        f"{decided} The winner was behind at halfway in {percent(tempo['comebacks'])} "
        f"({interval(tempo['comebacks_low'], tempo['comebacks_high'])})."
    )
