from functools import reduce
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from companion.exchange.fields import UNSET, Field

stamps = st.tuples(st.integers(0, 3), st.sampled_from(["", "a", "b"]))
fields = st.lists(stamps | st.builds(lambda s, v: (*s, v), stamps, st.integers(0, 2))).map(Field.of)


@given(st.tuples(fields, fields, fields))
def test_the_order_of_merging_and_repeats_make_no_difference(three):
    [merged] = {reduce(Field.merged, order) for order in permutations(three)}
    assert all(merged.merged(one) == merged for one in three)
    assert Field.of(merged.rows) == merged


def test_a_change_beats_what_it_has_seen_and_otherwise_the_time_decides(clock):
    clock.years_off = 4
    wrong = UNSET.changed("made in 2031")
    clock.years_off = 0
    mended, apart = wrong.changed("mended"), UNSET.changed("made apart, and later")
    assert wrong.merged(mended).value == "mended"
    for order in permutations([wrong, mended, apart]):
        assert reduce(Field.merged, order).value == "made apart, and later"


def test_a_change_beats_older_formats_stamps_that_led_to_the_one_it_has_seen(clock):
    first, second = (Field.guess(n, 2 * 10**15 + n) for n in (1, 2))
    assert second.changed("now").merged(first).value == "now"
