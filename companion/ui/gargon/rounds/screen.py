"""The screen of one round."""

import flet as ft

from companion import reader
from companion.games.gargon import Stage, events, recorded
from companion.games.gargon.camera import round_photo
from companion.games.gargon.round_draft import RoundDraft, Ruling
from companion.games.messages import Message, listed
from companion.ui.game_screens import Controls
from companion.ui.gargon.learning.doors import aid_button
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import zero_rulings
from companion.ui.gargon.rounds import camera, confirming, drafts, lays, pad, seating
from companion.ui.gargon.rounds.confirming import Checked
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, banner, note, prompt, row, wrap
from companion.ui.kit.buttons import button, icon_button, switch
from companion.ui.kit.frame import Frame


def update(game: OpenGargon) -> None:
    if game.view.round is None:
        game.go()


def leave(game: OpenGargon) -> None:
    """A round that has cards waits on the tracker."""
    if (draft := game.view.pending) and not draft.cards and game.screen != "photo-round":
        game.view.pending = None


def step_back(game: OpenGargon) -> bool:
    draft = game.view.round if game.screen == "round" else None
    if draft and draft.due is not None and not draft.goes_round:
        draft.close_pad()
    elif draft and game.view.other_round and game.view.pending:
        drafts.drop(game)
    else:
        return False
    return True


def last_unrecorded(game: OpenGargon) -> tuple[Message, Do] | None:
    draft = game.view.round if game.screen == "round" else game.view.pending
    if draft is None:
        return None
    if draft.cards and not (draft.photo or draft.entry) and game.screen == "round":
        return draft.cards[-1].card.message, Do(draft.take_back)
    if draft.photo:
        return Message("the photo under review"), Do(drafts.drop, game)
    return Message("the round being entered"), Do(drafts.drop, game)


def page(game: OpenGargon) -> Frame:
    draft = game.view.round
    assert draft
    title = Message("Round {round}", round=drafts.number(game, draft))
    top, tools = [camera.watching(game)], _tools(game, draft)
    if (lay := round_photo.asked(draft)) is not None:
        body, dock = seating.question(game, draft, lay)
        return Frame(title, body, dock, top, tools, scene="seats")
    if draft.due is not None:
        players, dock = pad.players(game, draft), pad.dock(game, draft)
        if game.session.viewport.wide:
            return Frame(title, [pad.keys(game, draft)], [players, *dock], top, tools, scene="pad")
        return Frame(title, [pad.keys(game, draft)], dock, [*top, players], tools, scene="pad")
    verdict = confirming.checked(game, draft)
    body, extras = lays.lays(game, draft, verdict), _extras(game, draft)
    troubles, dock = _troubles(game, draft, verdict), _dock(game, draft, verdict)
    if game.session.viewport.wide:
        return Frame(title, body, [*troubles, *dock, *extras], top, tools, scene="battles")
    return Frame(title, [*troubles, *body, *extras], dock, top, tools, scene="battles")


def _tools(game: OpenGargon, draft: RoundDraft) -> Controls:
    photo = icon_button(
        ft.Icons.PHOTO_CAMERA_OUTLINED,
        Message("Retake") if draft.photo else Message("Photo"),
        Do(camera.open_camera, game),
    )
    return [photo if reader.installed() else None, aid_button(game)]


def _troubles(game: OpenGargon, draft: RoundDraft, verdict: Checked) -> Controls:
    photo, found = draft.photo, list[OptionalControl]()
    for shown, cause in verdict.gone.items():
        found.append(banner(cause, theme.TROUBLE, ft.Icons.ERROR_OUTLINE))
        if offer := drafts.offer_to_correct(game, shown.card):
            found.append(row(button(*offer, size=14, height=44)))
    if verdict.refusal and verdict.refusal not in verdict.gone.values():
        found.append(banner(verdict.refusal, theme.TROUBLE, ft.Icons.ERROR_OUTLINE))
    if photo and photo.unread and not draft.touched:
        found.append(banner(reader.unread_words(len(draft.cards), photo.unread)))
    if game.view.noticed:
        found.append(banner(Message("Confirm this round. The next is waiting.")))
    laid = [one.card for one in draft.cards]
    if photo and (old := [card for card in photo.left_out if card not in laid]):
        found.append(
            banner(Message("Left out, as they were played earlier: {cards}.", cards=listed(old)))
        )
    return found


def _extras(game: OpenGargon, draft: RoundDraft) -> Controls:
    def small(words: Message, action: Do, icon: ft.IconData) -> ft.Control:
        return button(words, action, theme.QUIET, icon=icon, size=13.5, height=44, grow=0)

    shown, extras = game.choice.draws, []
    if not draft.forgotten:
        words = Message("Hide draws") if shown else Message("Enter draws")
        fold = ft.Icons.EXPAND_LESS if shown else ft.Icons.EXPAND_MORE
        extras.append(small(words, Do(game.show_draws, not shown), fold))
    if draft.photo:
        extras.append(
            small(Message("Who sits where"), Do(round_photo.ask_again, draft), ft.Icons.SYNC_ALT)
        )
    extras += [
        small(
            Message("{colour:title}: 0 against 0", colour=colour),
            Do(draft.drop_ruling, colour),
            ft.Icons.GAVEL,
        )
        for colour, _, ruling in draft.ties
        if ruling
    ]
    if draft.entry:
        remove = Do(confirming.remove, game, draft)
        extras.append(small(Message("Remove this round"), remove, ft.Icons.DELETE_OUTLINE))
    hint = Message("Tap a card to change it, or a player to add one.")
    return [note(hint, centred=True), wrap(extras, 0)]


def _dock(game: OpenGargon, draft: RoundDraft, verdict: Checked) -> Controls:
    if unsettled := [(colour, tied) for colour, tied, ruling in draft.ties if ruling is None]:
        colour, tied = unsettled[0]
        names = game.table.names
        return zero_rulings(names, colour, tied, lambda k: Do(draft.rule, Ruling(colour, tied, k)))
    alone = draft.entered_alone(drafts.table_before(game, draft))
    if zero := next((one for one, is_same in alone.items() if is_same is None), None):
        return _which_zero(game, draft, zero)
    return [seating.assumption(game, draft), *_confirm_buttons(game, draft, verdict)]


def _which_zero(game: OpenGargon, draft: RoundDraft, zero: events.Shown) -> Controls:
    def answer(words: Message, is_same: bool) -> ft.Control:
        return button(words, Do(draft.same_zeros.update, {zero: is_same}), theme.SOFT)

    name = game.table.names[zero.player]
    words = Message(
        "{name} has a {card} already. Is this the same card?", name=name, card=zero.card
    )
    return [
        prompt(words),
        row(answer(Message("The same one"), True), answer(Message("The other zero"), False)),
    ]


def _confirm_buttons(game: OpenGargon, draft: RoundDraft, verdict: Checked) -> Controls:
    after, overruled = verdict.after, verdict.event.overruled
    under = Message("against the rules") if overruled else None
    is_correction = draft.entry and drafts.replaced(game, draft) != recorded.begun(game.match)
    words = (
        Message("Overrule")
        if overruled
        else Message("Save")
        if is_correction
        else Message("Confirm")
    )

    def confirm(words: Message, under: Message | None, look: theme.Look, last: bool) -> ft.Control:
        action = Do(confirming.confirm, game, draft, last=last)
        return button(words, action, look if after else theme.DIM, under=under, size=17, height=56)

    if is_correction:
        return [
            _last_round_switch(game, draft),
            row(confirm(words, under, theme.PRIMARY, draft.last)),
        ]
    if not (after and after.may_be_empty) or draft.forgotten:
        return [row(confirm(words, under, theme.PRIMARY, False))]
    # Asking whether the draws have emptied a pile costs no tap.
    end = confirm(
        Message("Last round"),
        Message("a pile is empty"),
        theme.PRIZE if after.last_round or after.may_end_this_round else theme.PLAIN,
        True,
    )
    go_on = confirm(
        words, Message("play goes on"), theme.PLAIN if after.last_round else theme.PRIMARY, False
    )
    return [row(end, go_on)]


def _last_round_switch(game: OpenGargon, draft: RoundDraft) -> OptionalControl:
    """Only while nothing has been built on the answer."""
    round = drafts.replaced(game, draft)
    is_latest = round and round.indexes[-1] == len(game.match.entries) - 1
    if draft.forgotten or not is_latest or game.table.stage is Stage.OVER:
        return None
    return switch(
        Message("Last round"), None, draft.last, Do(setattr, draft, "last", not draft.last)
    )
