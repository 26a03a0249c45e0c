"""“Learn Gargon”, the player aid and the rules pages."""

import sqlite3
from contextlib import closing

import flet as ft
import pytest

from companion.games.gargon import Amulets, Colour, HouseRules, TieBreak, events, scoring
from companion.games.gargon.preferences import GargonPreferences
from companion.games.gargon.refereeing.battles import fight
from companion.games.rules import Unanswered
from companion.language import LANGUAGES
from companion.storage.store import FILE_NAME
from companion.ui.game_screens import SCREENS
from companion.ui.gargon.learning import questions, steps
from tests.ui.screen_checks import Eyes, Layout, drawn_for

RED, BLUE, GREEN, YELLOW = Colour.RED, Colour.BLUE, Colour.GREEN, Colour.YELLOW
# Each tap, and what it must bring. The answers are worked out by hand.
LESSON = [
    ("Learn Gargon", "The goal", "Step 1 of 11"),
    ("Next", "Coloured backs", "10 cards"),
    ("Next", "The patterns", "never three of one colour", "What may Panda lay?"),
    ("green, green and red", "Passing", "Right!", "two of one colour and one of another"),
    ("Next", "The last seat", "Panda: green, green and red; Frog: passed"),
    ("yellow, yellow and red", "Not quite.", "not yellow.", "Owl: red, red and green"),
    ("Next", "A battle", "Who keeps which card?"),
    ("Fox: 15, 13 and 14", "Second cards", "Not quite.", "Panda discards the 13, draws 1. Beaten"),
    ("Owl: 12", "Right!", "Owl keeps the 12. The highest second card.", "Fox discards the 1,"),
    ("Next", "red 1: 5 amulets; red 12: 1 amulet; red 15: 0 amulets"),
    ("Next", "A zero", "Fox's blue 1, Fox's blue 12 and Fox's blue 0"),
    ("12 points", "A majority", "Right!", "6 amulets × 2 (1 zero) = 12 points"),
    ("32 points", "Not quite.", "+ 10 bonus = 22; most blue cards: 3 against 2"),
    ("Next", "The end", "Step 11 of 11"),
    ("Player aid", "Player aid", "Last seat: only colours"),
]


class Scrolling(Layout):
    """Notes by how much the screen or its sheet would have to scroll."""

    hidden = 0

    def _column(self, column, parts, width, screen):
        height = super()._column(column, parts, width, screen)
        if column.scroll and screen:
            self.hidden = max(self.hidden, height - screen)
        return height


def out_of_sight(phone, language):
    eyes, page = Eyes(language, reflowed=True), phone.page
    screen = drawn_for(page, eyes)
    if phone.session.sheet:
        screen = screen.content.controls[0].controls[0].content.controls[2]
    return Scrolling(screen, page.width, eyes, page.height).hidden


def stored(store):
    with closing(sqlite3.connect(store.folder / FILE_NAME)) as file:
        return list(file.iterdump())


def right(question):
    return [choice.label for choice in question.choices if choice.is_right]


def asked(rules):
    return [step.question for step in steps.steps(rules) if step.question]


def test_the_lesson_leads_to_the_aid_with_each_step_on_one_screen(phone, store):
    before = stored(store)
    for tap, *phrases in LESSON:
        phone.tap(tap)
        for phrase in phrases:
            assert phrase in phone.words()
        assert not any(one.selected for one in phone.find(ft.Semantics))
        assert [out_of_sight(phone, language) for language in LANGUAGES] == [0, 0, 0], tap
    assert phone.taps == 15
    phone.tap("Done")
    assert phone.address == "/"
    assert stored(store) == before


def test_the_check_for_scrolling_sees_it(join):
    low = join(size=(360, 480), route="/learn/gargon/00")
    assert out_of_sight(low, "en") > 0
    low = join(size=(360, 480), route="/rules/gargon")
    low.tap("Player aid")
    assert out_of_sight(low, "en") > 0


def test_each_question_has_the_one_answer_that_was_worked_out_by_hand():
    assert [right(question) for question in asked(HouseRules())] == [
        ["green, green and red"],
        ["red, red and green"],
        ["Fox: 15"],
        ["Owl: 12"],
        ["12 points"],  # (5 + 1) × 2
        ["22 points"],
    ]
    assert [choice.reason for choice in asked(HouseRules())[0].choices[:2]] == [
        "That is the wrong pattern: Fox laid two of one colour and one of another.",
        "Three cards of one colour are not allowed.",
    ]


@pytest.mark.parametrize(
    ("doubled", "count", "points"), [(True, True, 32), (False, False, 17), (True, False, 22)]
)
def test_house_rules_change_the_answer(doubled, count, points):
    *_, zero, majority = asked(HouseRules(doubled, count))
    assert (right(zero), right(majority)) == (["12 points"], [f"{points} points"])


def test_other_cards_or_another_engine_change_the_answers(monkeypatch):
    three_colours = questions.after(events.Lay(0, (YELLOW, BLUE, GREEN)))
    assert right(questions.which_lay(three_colours, steps.TO_FOLLOW)) == ["red, blue and green"]
    battle = fight(RED, [(0, 13), (0, 12), (1, 14), (1, 1)])
    assert [right(questions.who_keeps(battle, n)) for n in (0, 1)] == [["Panda: 14"], ["Fox: 12"]]
    assert right(questions.amulets_worth(BLUE, {0: (1, 0, 0)}, HouseRules())) == ["20 points"]
    monkeypatch.setattr(scoring, "MAJORITY", 7)
    assert right(questions.points(BLUE, steps.WON, HouseRules())) == ["19 points"]


def test_no_example_rests_on_guessed_amulets():
    with pytest.raises(Unanswered):
        questions.points(BLUE, {0: (4, 0)}, HouseRules())
    assert not Amulets().guesses(fighter.value for fighter in steps.BATTLE.fighters)


def test_back_takes_back_one_tap_and_then_returns_to_the_rules(phone, store):
    store.preferences.write(GargonPreferences(house_rules=HouseRules(bonus_multiplied=True)))
    phone.tap("Menu", "Gargon rules", "Learn Gargon", "Next", "Next", "red, blue and green")
    assert "Panda may lay:" in phone.words()
    phone.tap("Back")
    assert "What may Panda lay" in phone.words() and "Not quite" not in phone.words()
    phone.tap("Back", "Back", "Back")
    assert phone.address == "/rules/gargon"
    phone.session.address = "/learn/gargon/00000000000x9"  # as a mangled bookmark has it
    phone.reload()
    phone.tap("32 points")
    assert "Right!" in phone.words()
    phone.tap("Leave the lesson")
    assert phone.address == "/"


def test_a_guest_has_the_games_aid_and_the_lesson_and_keeps_a_half_entered_round(playing, table):
    rules = HouseRules(True, False, TieBreak.CARDS)
    playing.session.game.record(events.SetHouseRules(rules))
    guest = table.guest("Ben")
    assert "Player aid" in guest.buttons
    guest.tap("Tap the cards", "red 9")
    place = guest.address, guest.words()
    guest.tap("Player aid")
    assert "as cards, but double this bonus too. Equal totals: most cards" in guest.words()
    assert [out_of_sight(guest, language) for language in LANGUAGES] == [0, 0, 0]
    guest.tap("Learn Gargon", "Next", "Leave the lesson")
    assert (guest.address, guest.words()) == place
    playing.tap("Referee round", "Player aid")
    assert "Last seat" in playing.words()


def test_a_correction_outlasts_the_lesson(scans_as_photos, seated):
    seated.tap("Menu", "Log", "Round 1…")
    seated.session.game.view.round.take_back()
    seated.tap("Player aid", "Learn Gargon", "Back")
    assert [str(one.card) for one in seated.session.game.view.round.cards] == ["red 9"]


@pytest.mark.parametrize("game", ["gargon", "gigamon"])
def test_the_rules_begin_with_the_goal_and_end_with_the_open_points(phone, game):
    phone.tap("Menu", f"{game.title()} rules")
    texts = [text.value for text in phone.find(ft.Text)]
    edge = texts.index("Edge cases")
    assert texts[1] == "The goal" and "without a full rulebook" in texts[edge + 1]
    rules = [rule for section in SCREENS[game].rules_text.values() for rule in section]
    assert [texts.index(rule.words) > edge for rule in rules] == [rule.open for rule in rules]
    assert sum(rule.open for rule in rules) >= 7
    assert not any(words in phone.words() for words in ("1+1", "Open", "camera"))
