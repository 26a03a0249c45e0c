"""From the camera to the score: taking photos of a pile, or of a round's cards."""

from dataclasses import dataclass

import flet as ft

from companion.exchange.preferences import Lesson
from companion.games.gargon import Table, events
from companion.games.gargon.review import Review
from companion.games.rules import Refused
from companion.games.words import counted
from companion.ui.gargon import review as review_screen
from companion.ui.gargon.cursor import cursor_of, player_done
from companion.ui.gargon.referee import reveal
from companion.ui.gargon.shoot import Shoot
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import Maybe, row
from companion.ui.kit.frame import Frame
from companion.ui.kit.keys import key, link
from companion.ui.screen import Screen
from companion.ui.sitting import Sitting

LESSONS_KEPT = 200


@dataclass
class _Current:
    shoot: Shoot | None = None


def forget(sitting: Sitting[Table]) -> None:
    sitting.discard(_Current)


def page(sitting: Sitting[Table], view: str) -> Frame:
    current = sitting.draft(_Current)
    player = None if view == "photo-round" else cursor_of(sitting).player
    if current.shoot is None or current.shoot.player != player:
        current.shoot = Shoot(sitting, player)
    shoot = current.shoot
    title = "This round's cards" if player is None else f"{sitting.table.names[player]}'s cards"
    by_hand = Do(sitting.go, "" if player is None else "cards")
    if shoot.capturing:
        back = (
            key("Back to review", Do(setattr, shoot, "capturing", False)) if shoot.scans else None
        )
        body, dock = shoot.capture.controls()
        return Frame(
            title,
            body,
            [*dock, row(back, key("Enter by hand", by_hand, theme.QUIET, icon=ft.Icons.DIALPAD))],
            scene="capture",
        )
    cards = counted(len(shoot.review.cards), "card")
    settled = not (shoot.review.conflicts or shoot.review.zero_questions)
    dock = [
        row(
            key("Add a card", Do(review_screen.edit, shoot, None), size=13.5),
            key("Add a photo", Do(setattr, shoot, "capturing", True), size=13.5),
            key("Retake", Do(forget, sitting), size=13.5),
            key("By hand", by_hand, label="Enter by hand", size=13.5),
            gap=4,
        ),
        row(
            key(
                f"Confirm {cards}",
                Do(_confirm, shoot),
                theme.PRIMARY if settled else theme.DIM,
                height=52,
            )
        ),
    ]
    body, beside = review_screen.controls(shoot)
    return Frame(title, body, [*dock, *beside], scene="review")


def _confirm(shoot: Shoot) -> None:
    sitting, review = shoot.sitting, shoot.review
    for colour in review.zero_questions:
        raise Refused(f"Say how many {colour} zeros there are first.")
    for card in review.conflicts:
        raise Refused(f"Settle the {card} first.")
    if shoot.player is not None:
        taken = tuple(removal for removal in shoot.taken if removal.card in review.cards)
        seen, shoot.seen = shoot.seen, sitting.revision  # once told, the same tap again stands
        sitting.record(events.Count(shoot.player, tuple(review.cards), taken=taken), seen)
    elif round := sitting.table.refereed:
        reveal.from_photo(sitting, round, review.cards)
    forget(sitting)
    if shoot.player is None or not player_done(sitting):
        sitting.go()
    _learn(sitting.screen, review)


def _learn(screen: Screen, review: Review) -> None:
    if screen.visitor.is_host and review.lessons:
        lessons = (*screen.store.preferences.lessons, *(Lesson(*one) for one in review.lessons))
        screen.store.prefer(lessons=lessons[-LESSONS_KEPT:])


def lessons_setting(screen: Screen) -> Maybe:
    lessons = screen.store.preferences.lessons
    if not lessons:
        return None

    def reset() -> None:
        screen.store.prefer(lessons=())
        screen.tell("The colours are forgotten.", "Undo", Do(screen.store.prefer, lessons=lessons))

    detail = f"The camera has learnt your deck's colours from {counted(len(lessons), 'card')}."
    return link(ft.Icons.PALETTE_OUTLINED, "Forget learnt colours", detail, Do(reset))
