"""Gigamon's sounds and big moments: on the right phones, and only once."""

import json
from urllib.parse import unquote

import flet as ft
import pytest

from companion.games.gigamon import RULES, Elemon, Setup, TileSet, events
from companion.language import LANGUAGES, translate
from companion.launch import ASSETS
from companion.ui.gigamon import moments, sound, speech
from tests.ui.headless import MOTION, children

TRADE = "Ann trades three Lavamon"
SUMMONING = "Ann gets the Lavamon Gigamon. Tap to go on"


@pytest.fixture
def with_three(store, join, monkeypatch):
    """Opens a served page on a game in which Ann may trade."""
    monkeypatch.setattr(sound, "AFTER_REDRAW_SECONDS", 0)

    def start(*earlier, stealing=False, **options):
        match = store.matches.start(RULES, ["Ann", "Ben"], Setup(stealing=stealing))
        for event in (*earlier, events.SetElemons(0, Elemon.LAVAMON, 3)):
            store.matches.record(match.id, event)
        return join(route=f"/game/{match.id}", **{"platform": "web"} | options)

    return start


def played(phone):
    """Since the last time of asking: for each time, its clips and their words. None is a stop."""
    phone.settle()
    said = [args["value"].split() for name, args in phone.calls if name == "set"]
    phone.calls.clear()
    return [[unquote(clip) for clip in clips] or None for verb, *clips in said if verb == "play"]


def heard(phone):
    return [" ".join(clip.partition("?")[0] for clip in clips) for clips in played(phone) if clips]


def turn(phone, seat):
    return f"{phone.session.language}/turn-{phone.session.game.avatars[seat]}"


def call(phone, seat):
    return f"{phone.session.language}/name-{phone.session.game.avatars[seat]}"


def cover(phone):
    return next((name for name in phone.buttons if name.endswith("Tap to go on")), None)


def everything(control):
    return [control, *(inner for child in children(control) for inner in everything(child))]


def test_every_clip_is_there_and_says_what_the_catalogue_does():
    wanted = {
        f"{language}/{name}": translate(words, language)
        for language in LANGUAGES
        for name, words in speech.clips().items()
    }
    rendered = json.loads((ASSETS.parent / "art/spoken.json").read_text("utf-8"))
    assert rendered == wanted, "Run python -m art.sounds"
    folder = ASSETS / "sounds"
    there = {path.relative_to(folder).as_posix()[:-4] for path in folder.rglob("*.mp3")}
    assert there == {*sound.CHIMES, *wanted}


def test_only_the_phone_that_was_tapped_speaks_and_all_celebrate(with_three, table):
    host, guest = with_three(), table.guest("Ben", platform="web")
    guest.tap(TRADE)
    assert (heard(host), heard(guest)) == ([], [f"trade {turn(host, 0)}"])
    assert cover(host) == cover(guest) == SUMMONING
    guest.tap(SUMMONING, "No pair")
    assert not cover(host), "the next move does not wait for it"
    host.tap("Pair of Stonemon")
    assert heard(host) == [f"pair {call(host, 1)} en/stonemon {turn(host, 0)}"]
    assert heard(guest) == [f"miss {turn(host, 1)}"]


def test_each_phone_speaks_its_own_language_and_says_the_name(with_three, table):
    host = with_three()
    guest = table.guest("Ben", platform="web")
    guest.tap("Menu", "Deutsch", "Schließen")
    guest.tap(next(name for name in guest.buttons if "Aquamon" in name))
    effect = "de/aquamon?Schau dir drei verdeckte Plättchen an und leg sie zurück."
    trade = "de/can-trade?Du kannst eintauschen! Tippe auf den goldenen Balken."
    ann, ben = f"{call(guest, 0)}?Ann!", f"{turn(guest, 1)}?Ben ist dran"
    assert played(guest) == [["pair", ann, effect, ann, trade, ben]]
    assert not played(host)


def test_a_new_game_and_a_tapped_board_say_whose_turn_it_is(join, monkeypatch):
    monkeypatch.setattr(sound, "AFTER_REDRAW_SECONDS", 0)
    phone = join(platform="web")
    phone.start("Gigamon", "Ann", "Mia? 100%")
    phone.tap("Mia? 100%'s board…")
    said = [[f"{turn(phone, 0)}?Ann's turn"], [f"{turn(phone, 1)}?Mia? 100%'s turn"]]
    assert played(phone) == said


@pytest.fixture
def speaking(store, join, monkeypatch):
    monkeypatch.setattr(sound, "AFTER_REDRAW_SECONDS", 0)

    def start(*earlier, **setup):
        match = store.matches.start(RULES, ["Ann", "Ben"], Setup(**setup))
        for event in earlier:
            store.matches.record(match.id, event)
        return join(route=f"/game/{match.id}", platform="web")

    return start


def words_heard(phone):
    return " ".join(
        clip.partition("?")[2] for clips in played(phone) for clip in clips or ()
    ).strip()


CAN_TRADE = "You can trade! Tap the gold bar."


@pytest.mark.parametrize(
    ("holder", "gigamons", "said"),
    [
        (0, (), f"Ann! {CAN_TRADE} Ben's turn"),
        (0, (Elemon.ZAPMON, Elemon.LEAFMON), f"Ann! {CAN_TRADE}"),
        (1, (), f"Ben's turn {CAN_TRADE}"),
    ],
)
def test_a_possible_trade_is_said(speaking, holder, gigamons, said):
    phone = speaking(events.SetBoard(0, gigamons), events.SetElemons(holder, Elemon.LAVAMON, 3))
    phone.tap("No pair")
    assert words_heard(phone) == said


def test_the_last_trades_and_a_shared_win_are_said(speaking):
    *kinds, last = Setup().tiles.kinds
    pairs = [events.Pair(seat, kind) for kind in (*kinds, last) for seat in (0, 1, 0)]
    phone = speaking(*pairs[:-1], effects=False)
    phone.tap(f"Pair of {last.title()}")
    asked = "No pair is left. Make any last trades, then tap the flag."
    assert words_heard(phone) == f"{asked} Ann! {CAN_TRADE}"
    phone = speaking()
    phone.tap("Menu", "Finish now", "See the result", "0 Elemons", "0 Elemons")
    assert words_heard(phone) == "Ann! Ben! You share the win!"


def test_the_turn_is_said_when_the_peek_is_over(speaking):
    phone = speaking(events.SetElemons(1, Elemon.LAVAMON, 1), covered=True)
    phone.tap("Pair of Zapmon")
    played(phone)
    phone.tap("Choose Ben")
    assert not heard(phone)
    phone.tap("Done", "Peek at Ann's Elemons", "Done")
    assert words_heard(phone) == "Ben's turn"


@pytest.mark.parametrize("kind", ["Geomon", "Electromon"])
def test_use_or_skip_is_asked_aloud(speaking, kind):
    phone = speaking(tiles=TileSet.POLYMON)
    phone.tap(f"Pair of {kind}")
    assert heard(phone) == [f"pair en/{kind.lower()} en/ask-use"]


def test_the_banner_says_whose_turn_it_is_after_a_silent_undo(speaking):
    phone = speaking()
    phone.tap("No pair")
    played(phone)
    phone.tap("Undo…")
    assert not heard(phone)
    phone.tap("Ann's turn…")
    assert words_heard(phone) == "Ann's turn"


@pytest.mark.parametrize(
    ("name", "language", "said"),
    [
        ("Owl", "de", "Eule ist dran"),
        ("Eule", "fr", "Hibou, à toi\u00a0!"),
        ("Fox", "de", "Fox ist dran"),
    ],
)
def test_a_name_that_is_the_faces_word_is_said_in_the_present_language(name, language, said):
    assert translate(speech.turn("owl", name)[1], language) == said


@pytest.mark.parametrize(
    "taps",
    [
        ["Pair of Aquamon", "Undo…"],
        ["Pair of Furrymon", "Choose Zapmon", "Undo…"],
        ["Pair of Aquamon", "Back"],
        ["Pair of Aquamon", "Turn the sound off"],
        ["Menu", "How to play…", *["Next picture"] * 6, "Done"],
    ],
)
def test_speech_stops(with_three, taps):
    phone = with_three(*(events.SetElemons(1, kind, 1) for kind in (Elemon.ZAPMON, Elemon.LEAFMON)))
    phone.tap(*taps[:-1])
    assert played(phone)[-1]
    phone.tap(taps[-1])
    assert played(phone) == [None]


def test_speech_that_has_not_begun_is_dropped_by_undo(with_three, monkeypatch):
    monkeypatch.setattr(sound, "AFTER_REDRAW_SECONDS", 0.05)
    phone = with_three()
    phone.tap("Pair of Aquamon", "Undo…")
    phone.until_true(lambda: not phone.session._tasks)
    assert not heard(phone)


def test_mute_silences_at_once_and_outlasts_a_restart(with_three, table):
    phone = with_three()
    phone.tap("Menu", "How to play…", "Close", "Turn the sound off")
    assert played(phone)[-1] is None
    table.restart_host()
    phone.tap("Pair of Aquamon", TRADE, SUMMONING)
    assert not {"vibrate", "medium_impact"} & set(dict(phone.calls))
    told = {args["value"].split()[0] for name, args in phone.calls if name == "set"}
    assert not {"load", "play"} & told
    phone.tap("Turn the sound on")
    assert "medium_impact" in dict(phone.calls) and heard(phone) == ["pair"]


def test_nothing_is_replayed(with_three, table):
    phone = with_three()
    phone.tap(TRADE)
    assert heard(phone) == [f"trade {turn(phone, 0)}"]
    for mishap in (
        lambda: (phone.drop_socket(), phone.reconnect()),
        lambda: phone.tap("Undo…", "Redo"),
        phone.reload,
        table.restart_host,
    ):
        mishap()
        assert not cover(phone) and not heard(phone)
    phone.tap("No pair")
    assert heard(phone) == [f"miss {turn(phone, 1)}"]
    phone.tap("Undo…")
    assert not cover(phone) and not heard(phone)


def test_the_summarys_confetti_lies_still_after_a_reload(with_three):
    two = events.SetBoard(0, (Elemon.ZAPMON, Elemon.LEAFMON))
    phone = with_three(two, get_accessibility_features=MOTION)

    def bursts():
        drawn = [c for c in everything(phone.page) if isinstance(c, ft.Component)]
        return [c.args for c in drawn if c.fn.__name__ == "confetti"] == [(True,)]

    phone.tap(TRADE, SUMMONING)
    assert bursts()
    phone.reload()
    assert "Ann wins" in phone.words() and not bursts() and not cover(phone)


def test_a_double_tap_neither_skips_it_nor_reaches_the_keys_under_it(with_three, table):
    phone = with_three()
    phone.tap(TRADE)
    phone.tap(SUMMONING, after=0.1)
    entries = len(table.match.entries)
    phone.tap(SUMMONING)
    phone.tap("No pair", after=0.1)
    assert not cover(phone) and len(table.match.entries) == entries


@pytest.mark.parametrize("ended_by", ["a tap", "itself", "another phone"])
def test_drumming_on_a_scene_records_nothing(with_three, table, monkeypatch, ended_by):
    monkeypatch.setattr(moments, "STILL_SECONDS", 0.01 if ended_by == "itself" else 60)
    phone, guest = with_three(), table.guest("Ben")
    phone.tap(TRADE)
    if ended_by == "a tap":
        phone.tap(SUMMONING)
    elif ended_by == "another phone":
        guest.tap("No pair")
    phone.until_true(lambda: not cover(phone), "the end")
    log = table.match.log()
    phone.tap("No pair", "Pair of Zapmon", "Undo…", "No pair", "Back", after=0.4)
    assert table.match.log() == log and not phone.session.notice
    phone.tap("No pair", after=0.6)
    assert len(table.match.log()) == len(log) + 1


def test_skipping_the_winning_trade_leads_to_the_win(with_three):
    phone = with_three(events.SetBoard(0, (Elemon.ZAPMON, Elemon.LEAFMON)))
    phone.tap(TRADE, SUMMONING)
    assert heard(phone) == ["trade", f"win {call(phone, 0)} en/wins"]
    phone.tap("Ann wins. Tap to go on")
    assert not cover(phone)


def test_a_scene_that_was_left_is_not_heard_at_home(with_three, monkeypatch):
    monkeypatch.setattr(moments, "STILL_SECONDS", 0.3)
    phone = with_three(events.SetBoard(0, (Elemon.ZAPMON, Elemon.LEAFMON)))
    phone.tap(TRADE, "Back")
    heard(phone)
    phone.until_true(lambda: not phone.session._tasks)
    assert not heard(phone)


def test_the_picture_says_the_question_that_is_open(with_three):
    theirs = [events.SetElemons(1, kind, 1) for kind in (Elemon.ZAPMON, Elemon.AQUAMON)]
    phone = with_three(*theirs)
    phone.tap("Pair of Furrymon", "Furrymon: …", "Choose Zapmon", "Furrymon: …")
    first = "en/furrymon en/ask-take"
    assert heard(phone) == [f"pair {first}", first, "en/ask-give", "en/ask-give"]


def test_a_trade_keeps_the_player_whose_board_was_tapped(with_three, table):
    phone = with_three(events.SetTurn(1))
    phone.tap("Ann's board…", TRADE, SUMMONING, "Pair of Aquamon")
    assert table.match.log()[-1] == "Ann finds two Aquamon"


@pytest.mark.parametrize("moving", [True, False])
def test_a_stolen_third_gigamon_then_the_win_and_both_end(with_three, monkeypatch, moving):
    monkeypatch.setattr(moments, "STAGES", (0.01,) * len(moments.STAGES))
    monkeypatch.setattr(moments, "STILL_SECONDS", 0.01)
    shown = []
    phone = with_three(
        events.SetBoard(1, (Elemon.LAVAMON,)),
        events.SetBoard(0, (Elemon.ZAPMON, Elemon.LEAFMON)),
        stealing=True,
        **({"get_accessibility_features": MOTION} if moving else {}),
    )
    redraw = phone.session.redraw

    def watch():
        if name := cover(phone):
            moves = any(getattr(c, "animate_position", 0) for c in everything(phone.button(name)))
            shown.append((name.partition(".")[0], moves))
        redraw()

    phone.session.redraw = watch
    phone.tap(TRADE)
    phone.until_true(lambda: not phone.session.game.celebration.moment, "the end")
    scenes = [("Ann takes Ben's Lavamon Gigamon", moving), ("Ann wins", moving)]
    assert list(dict.fromkeys(shown)) == scenes
    assert heard(phone) == ["trade", f"win {call(phone, 0)} en/wins"] and not cover(phone)


def test_a_device_that_cannot_play_or_vibrate_still_takes_every_tap(with_three, table):
    failing = dict.fromkeys(["set", "vibrate", "medium_impact"], RuntimeError("no such thing"))
    phone = with_three(**failing)
    phone.answer_after(60)
    phone.tap("No pair")
    phone.answer_after(0)
    phone.tap("Pair of Aquamon")
    assert table.match.state.pairs == (0, 1) and not phone.session.notice


@pytest.mark.parametrize(("platform", "plays"), [("android", True), ("linux", False)])
def test_a_native_build_plays_through_flet_where_that_has_a_player(with_three, platform, plays):
    phone = with_three(platform=platform)
    phone.tap("Pair of Aquamon")
    players = {s.src: s for s in phone.page._services._services if type(s).__name__ == "Audio"}
    assert bool(players) == plays and all((ASSETS / file).is_file() for file in players)

    def end(clip):
        if plays:
            phone.send(players[f"sounds/{clip}.mp3"], "state_change", {"state": "completed"})

    end("miss")  # it is not the one that is playing
    end("pair")
    phone.tap("Turn the sound off")
    end("en/aquamon")
    called = [name for name, _ in phone.calls if name in ("play", "pause")]
    assert called == ["play", "play", "pause"] * plays


def test_the_device_check_plays_a_chime(join):
    phone = join(route="/settings/check", platform="web")
    phone.tap("Start the check")
    phone.until_enabled("Play a chime")
    phone.tap("Play a chime")
    assert heard(phone) == ["win"]
