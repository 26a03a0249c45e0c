from companion.games.gargon import Card
from companion.games.gargon.camera.review import Read, Review

card = Card.parse


def seen(read, *runners_up):
    doubt = bool(runners_up)
    return Read(card(read), tuple(map(card, (read, *runners_up))), 0.4 if doubt else 0.99, doubt)


def spare(*held):
    return lambda c: c.copies - held.count(str(c))


def reviewed(*photos, held=()):
    review = Review()
    for photo in photos:
        review.add_photo(photo, spare(*held))
    return review


def cards(review):
    return sorted(map(str, review.cards))


def test_a_doubtful_read_is_settled_by_what_is_still_possible():
    review = reviewed([seen("red 6", "red 9", "red 8"), seen("red 9")], held=("red 6",))
    assert cards(review) == ["red 8", "red 9"]
    assert [read.doubtful for read in review.shown] == [True, False]
    assert not review.conflicts(spare("red 6"))


def test_a_sure_read_that_cannot_be_is_a_conflict():
    assert reviewed([seen("red 6")], held=("red 6",)).conflicts(spare("red 6")) == [card("red 6")]
    assert reviewed([seen("red 6"), seen("red 6")]).conflicts(spare()) == [card("red 6")]


def test_two_zeros_in_one_photo_are_two_cards():
    review = reviewed([seen("red 0"), seen("red 0")])
    assert (cards(review), review.perhaps_twice) == (["red 0", "red 0"], [])


def test_overlapping_photos_count_a_card_once_and_ask_about_a_zero():
    review = reviewed([seen("red 3"), seen("red 0")], [seen("red 3"), seen("red 0")])
    [zero] = review.perhaps_twice
    review.answer_same(zero, review.numbered_as(zero.perhaps_same_as))
    assert (cards(review), review.perhaps_twice) == (["red 0", "red 3"], [])


def test_three_zeros_in_two_photos_can_only_be_two():
    review = reviewed([seen("red 0")], [seen("red 0"), seen("red 0")])
    assert (cards(review), review.perhaps_twice) == (["red 0", "red 0"], [])


def test_a_doubt_that_might_be_a_zero_is_asked_about():
    [read] = reviewed([seen("blue 8", "blue 0")]).zeros_in_doubt
    assert read.zero_in_doubt == card("blue 0")


def test_removing_a_card_does_so_in_every_photo_and_changing_one_asks():
    review = reviewed([seen("red 3"), seen("red 4")], [seen("red 3"), seen("red 4")])
    three, four = review.shown
    review.change(three, card("red 8"))
    review.remove(four)
    review.add(card("blue 1"))
    [other] = review.perhaps_twice  # the second photo may show the real red 3
    review.answer_same(other, three)
    assert cards(review) == ["blue 1", "red 8"]


def test_a_read_corrected_to_a_card_of_another_photo_is_that_card():
    review = reviewed([seen("red 9")], [seen("red 6")])
    review.change(review.shown[0], card("red 9"))
    assert cards(review) == ["red 9"]
    review.drop_last_photo()
    assert cards(review) == ["red 9"]
