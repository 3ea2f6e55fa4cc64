from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from sim.runner.spec.slots import align, with_copies

cards = st.lists(st.sampled_from("abcde"), max_size=12)


def test_a_new_card_takes_the_slot_of_the_one_that_leaves():
    assert align("aabbcc", "xccbba") == tuple("axbbcc")


def test_more_copies_go_at_the_end_and_fewer_move_only_the_last_cards():
    assert with_copies("aabbcc", "a", 3) == tuple("aabbcca")
    assert with_copies("aabbcd", "a", 1) == tuple("adbbc")


@settings(derandomize=True, database=None, deadline=None)
@given(cards, cards)
def test_no_order_keeps_more_slots(base, wanted):
    aligned = align(base, wanted)
    assert Counter(aligned) == Counter(wanted)
    most = (Counter(base[: len(wanted)]) & Counter(wanted)).total()
    assert sum(old == new for old, new in zip(base, aligned, strict=False)) == most
