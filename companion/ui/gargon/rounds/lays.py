"""The battles of a round, player by player: which cards are kept, why, and who draws."""

from collections import Counter
from dataclasses import dataclass

import flet as ft

from companion.games.gargon import Card, Pile, draw_piles, events
from companion.games.gargon.cards import card_count
from companion.games.gargon.log import draw_words
from companion.games.gargon.refereeing import whole_round
from companion.games.gargon.round_draft import RoundDraft
from companion.games.messages import Joined, Message, Plural, Verbatim
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import card_face, paint, pile_name, whose
from companion.ui.gargon.rounds import drafts
from companion.ui.gargon.rounds.confirming import Checked
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import OptionalControl, column, panel, row, strong, text
from companion.ui.kit.buttons import button, tappable
from companion.ui.kit.names import shortened

_CARD_WIDTH = 68  # with its words


@dataclass(frozen=True)
class _Fate:
    kept: bool | None  # None while zeros are tied
    why: Message


def _fates(draft: RoundDraft, event: events.PlayRound) -> dict[events.Shown, list[_Fate]]:
    """A player may have laid both zeros, so each card has a list."""
    unsettled = {colour for colour, _, ruling in draft.ties if ruling is None}
    fates: dict[events.Shown, list[_Fate]] = {}
    for battle in whole_round.fought(event):
        for clash in battle.clashes:
            values = sorted((one.value for one in clash), reverse=True)
            for one in clash:
                kept: bool | None = one.kept
                if len(clash) == 1:
                    why = Message("no rival")
                elif values[0] == 0:
                    why = Message("0 against 0")
                    kept = None if battle.colour in unsettled else kept
                elif kept:
                    why = Message("beats {value}", value=values[1])
                else:
                    why = Message("loses to {value}", value=values[0])
                shown = events.Shown(one.player, Card(battle.colour, one.value))
                fates.setdefault(shown, []).append(_Fate(kept, why))
    return fates


def lays(game: OpenGargon, draft: RoundDraft, verdict: Checked) -> list[ft.Control]:
    event, names, viewport = verdict.event, game.table.names, game.session.viewport
    fates, lost = _fates(draft, event), whole_round.lost(event)
    height = 56 if viewport.tall else 46
    lines: list[ft.Control] = []
    for seat in drafts.in_turn(game, draft):
        own = [(n, one) for n, one in enumerate(draft.cards) if one.player == seat]
        cards = [
            _card(
                names[seat],
                one.card,
                fates[shown := events.Shown(seat, one.card)].pop(0),
                "!" if shown in verdict.gone else "?" * one.doubtful,
                height,
                Do(draft.open_pad, seat, n),
            )
            for n, one in sorted(own, key=lambda pair: (pair[1].card.colour, -pair[1].card.value))
        ]
        room = viewport.column - len(own[:3]) * (_CARD_WIDTH + 2) - 16
        face = game.avatars[seat] if room >= 100 else None
        short = shortened(names, room - 40 * bool(face), 15)
        pending = any(seat in tied for _, tied, ruling in draft.ties if ruling is None)
        player = _player(
            names[seat],
            short[seat],
            face,
            _outcome(bool(own), lost[seat], pending),
            Do(draft.open_pad, seat),
        )
        objection = verdict.objections.get(seat)
        line = column(
            row(player, *cards[:3], gap=2),
            ft.Row(cards[3:], wrap=True) if cards[3:] else None,
            ft.Container(text(objection, 13, theme.HINT.ink), padding=ft.Padding(6, 0, 6, 4))
            if objection
            else None,
            _draws(draft, event, lost, names[seat], seat) if game.choice.draws else None,
            gap=2,
        )
        lines.append(panel(line, theme.HINT if objection else theme.PLAIN, padding=4, radius=14))
    return lines


def _outcome(laid: bool, lost: int, pending: bool) -> Message | None:
    if not laid:
        return Message("passed")
    return Plural("draws {n}", "draws {n}", lost) if lost and not pending else None


@widget
def _player(
    name: str, short: Message, face: str | None, outcome: Message | None, add: Do
) -> ft.Control:
    words = column(
        strong(short, 15, lines=1), text(outcome, 13.5) if outcome else None, gap=0, grow=True
    )
    label = Message("{player}. Add a card", player=Joined(", ", [Verbatim(name), outcome]))
    return tappable(
        label,
        add,
        row(avatar(face, 32) if face else None, words, gap=6),
        theme.QUIET,
        padding=2,
        height=48,
        grow=1,
    )


@widget
def _card(name: str, card: Card, fate: _Fate, mark: str, height: int, change: Do) -> ft.Control:
    won, lost = theme.lit(card.colour), fate.kept is False
    face = ft.Container(
        card_face(card.colour, card.value, theme.INK if lost else won.ink),
        width=44,
        height=height,
        left=(_CARD_WIDTH - 44) / 2,
        top=2,
        bgcolor=theme.tinted(card.colour, 0.16).fill if lost else won.fill,
        border=ft.Border.all(1, paint(card.colour)),
        border_radius=8,
        alignment=ft.Alignment.CENTER,
    )
    signs = [face]
    if fate.kept is not None:
        icon = ft.Icon(
            ft.Icons.CLOSE if lost else ft.Icons.CHECK,
            size=14,
            color=theme.MUTED if lost else theme.PRIZE.ink,
        )
        signs.append(_badge(icon, theme.DIM if lost else theme.PRIZE, _CARD_WIDTH - 22))
    if mark:
        look = theme.TROUBLE if mark == "!" else theme.HINT
        signs.append(
            _badge(
                strong(Verbatim(mark), 13, look.ink), theme.Look(look.fill, look.ink, look.ink), 2
            )
        )
    outcome = None if fate.kept is None else Message("lost") if lost else Message("won")
    label = Joined(
        ", ", [whose(name, card), outcome, fate.why, Message("doubtful") if mark == "?" else None]
    )
    content = column(
        ft.Stack(list(signs), width=_CARD_WIDTH, height=height + 2),
        text(fate.why, 11, theme.MUTED, lines=1),
        gap=1,
        centred=True,
    )
    return tappable(
        label,
        change,
        content,
        theme.QUIET,
        padding=0,
        width=_CARD_WIDTH,
        height=height + 18,
        radius=8,
    )


def _badge(sign: ft.Control, look: theme.Look, left: float) -> ft.Container:
    return ft.Container(
        sign,
        width=20,
        height=20,
        left=left,
        top=0,
        bgcolor=look.fill,
        border=ft.Border.all(1, look.edge) if look.edge else None,
        border_radius=10,
        alignment=ft.Alignment.CENTER,
    )


def _draws(
    draft: RoundDraft, event: events.PlayRound, lost: Counter[int], name: str, seat: int
) -> OptionalControl:
    """A pass needs none if the photo shows both piles after it."""
    most = draw_piles.may_draw(event, lost, seat)
    if not most or event.forgotten or (len(event.fans) == len(Pile) and not event.cards_of(seat)):
        return None
    drawn = draft.drawn(seat, most)
    keys = (
        button(
            pile_name(pile),
            Do(draft.draw, seat, pile, most),
            theme.PRIMARY if pile in drawn else theme.SOFT,
            label=Message(
                "{name} draws {draws}", name=name, draws=draw_words(drawn.count(pile), pile)
            ),
            under=card_count(drawn.count(pile)) if pile in drawn else None,
            size=14,
            height=44,
            repeats=True,
        )
        for pile in Pile
    )
    return row(*keys, gap=4)
