"""Gargon's screens."""

import flet as ft

from companion.games import GAMES
from companion.games.gargon import Colour, Setup, Stage, events, play
from companion.games.gargon.table import HAND
from companion.games.messages import Message
from companion.ui.game_screens import Controls, GameScreens, GameView
from companion.ui.gargon import (
    entry,
    house_rules,
    reveal,
    settings,
    summary,
    tracker,
)
from companion.ui.gargon.amulets import deck, rescoring
from companion.ui.gargon.amulets import table as amulet_table
from companion.ui.gargon.editing import EDITING
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons
from companion.ui.gargon.photo import screen as photo
from companion.ui.gargon.pieces import colour_name, paint
from companion.ui.gargon.referee import round as refereed
from companion.ui.gargon.rules_text import RULES
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import banner, heading
from companion.ui.kit.buttons import link
from companion.ui.kit.frame import Frame
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Seating


def _setup(session: Session, _seating: Seating) -> Setup:
    return Setup(amulets=deck.owners(session), house_rules=house_rules.in_use(session))


def _what_to_deal(seating: Seating) -> Controls:
    if len(seating.names) not in GAMES["gargon"].players:
        return []
    rest = play.undealt(len(seating.names))
    words = Message(
        "Deal {hand} cards each. Fan the other {rest} into two piles of {half}.",
        hand=HAND,
        rest=rest,
        half=rest // 2,
    )
    return [banner(words, theme.SOFT, ft.Icons.STYLE)]


def _play(game: OpenGargon) -> Frame:
    table = game.table
    if table.stage is Stage.SCORING:
        return entry.page(game)
    return refereed.page(game, table.refereed) if table.refereed else tracker.page(game)


def _menu(game: OpenGargon) -> Controls:
    session, table = game.session, game.table
    entries = []
    if table.stage is Stage.PLAYING:
        end = Do(game.record, events.EndPlay(), Do(game.go))
        correct = Do(session.open, Do(tracker.corrections, game))
        entries = [
            link(ft.Icons.SPORTS_SCORE, Message("End play and score"), None, end),
            link(
                ft.Icons.TUNE,
                Message("Correct the counts"),
                Message("Piles, round, start player."),
                correct,
            ),
        ]
    if table.refereed:
        leave = Do(game.record, events.Referee(False), Do(game.go))
        entries.append(
            link(
                ft.Icons.LOGOUT,
                Message("Back to plain tracking"),
                Message("Won cards are kept."),
                leave,
            )
        )
    if session.client.is_host:
        entries += [amulet_table.entry(session, game), house_rules.entry(session, game)]
        if table.stage is Stage.SCORING:
            entries.append(settings.totals_switch(session))
    return entries


def _settings(session: Session) -> Controls:
    return [
        heading(GAMES["gargon"].title),
        amulet_table.entry(session, None),
        rescoring.offer(session),
        house_rules.entry(session),
        settings.reveal_switch(session),
        settings.totals_switch(session),
        lessons.setting(session),
    ]


SCREENS = GameScreens(
    tagline=Message("amulets and majorities"),
    emblems=[Colour.VIOLET, *(colour for colour in Colour if colour is not Colour.VIOLET)],
    rules=RULES,
    setup=_setup,
    other_starts={Message("Score only"): {"score_only": True}},
    scores_by_camera=True,
    open=OpenGargon,
    play=_play,
    views={
        "cards": GameView(entry.page, leave=entry.leave),
        "photo": GameView(photo.page, photo.update_for_pile, photo.leave),
        "photo-round": GameView(photo.page, photo.update_for_round, photo.leave),
    },
    menu=_menu,
    editing=EDITING,
    chart=summary.chart,
    overview=summary.overview,
    summary_tool=summary.replay_button,
    before_summary=reveal.page,
    preparation=_what_to_deal,
    house_rules=house_rules.entry,
    correct=lambda game: game.go("cards"),
    settings=_settings,
    strongest=lambda colour: Message("Strongest colour: {colour:title}", colour=Colour(colour)),
    strength=lambda colour: colour_name(Colour(colour)),
    paint=paint,
)
