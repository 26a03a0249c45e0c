"""The lesson's screen. Its address ends in a digit for each tap so far, and it stores nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.games.messages import Message
from companion.ui.game_screens import Controls
from companion.ui.gargon.learning import aid, cards, doors, pictures
from companion.ui.gargon.learning.questions import FACES, NAMES, Choice, Question
from companion.ui.gargon.learning.steps import steps
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    grid,
    one_line,
    panel,
    prompt,
    row,
    spoken,
    strong,
    text,
)
from companion.ui.kit.buttons import button, icon_button, tappable
from companion.ui.kit.frame import Frame
from companion.ui.kit.pinning import fit
from companion.ui.pages.match import game
from companion.ui.shell.session import Session

_AROUND = 96  # the height of the title, the progress and their margins
_LEAST = 270  # that a picture keeps on a screen that has to scroll


@dataclass(frozen=True)
class Place:
    taps: str = ""
    step: int = 0  # past the last one lies the aid
    chosen: Choice | None = None  # by the last tap
    stays: bool = False  # on the step that asked


def _place(session: Session) -> Place:
    """Whatever is no tap of this lesson ends the count."""
    lesson, at = steps(doors.rules_in_use(session)), Place()
    for tap in session.address.partition(doors.address(session))[2].strip("/"):
        if at.step == len(lesson) or tap not in "0123456789":
            break
        step = lesson[at.step]
        if step.question is None or at.stays:
            at = Place(at.taps + tap, at.step + 1)
        elif int(tap) < len(step.question.choices):
            stays = step.answered is not None
            at = Place(at.taps + tap, at.step + (not stays), step.question.choices[int(tap)], stays)
        else:
            break
    return at


def update_in_game(session: Session, match_id: str, *_: str) -> None:
    game.update(session, match_id)


def leave(session: Session, *_: str) -> None:
    if "/learn" not in session.address:
        session.view.lesson_parent = None


def _way_out(session: Session) -> str:
    return session.view.lesson_parent or (f"/game/{session.game.id}" if session.game else "/")


def parent(session: Session, *_: str) -> str:
    taps = _place(session).taps
    return f"{doors.address(session)}/{taps[:-1]}".rstrip("/") if taps else _way_out(session)


def page(session: Session, *_: str) -> Frame:
    rules, at, viewport = doors.rules_in_use(session), _place(session), session.viewport
    lesson, leaving = steps(rules), Do(session.go, _way_out(session))
    if at.step == len(lesson):
        content = aid.content(rules, viewport.full_width, viewport.height)
        done = row(button(Message("Done"), leaving, theme.PRIMARY))
        return Frame(aid.TITLE, [content], [done], one_column=True, scene="aid")
    step, width = lesson[at.step], viewport.column
    size = 16 if not viewport.tall else 24 if viewport.wide else 19

    def tap(choice: int) -> Do:
        return Do(session.go, f"{doors.address(session)}/{at.taps}{choice}")

    def verdict() -> OptionalControl:
        asking = lesson[at.step - (not at.stays)]
        if not (at.chosen and asking.question):
            return None
        return _verdict(
            at.chosen, asking.question.answer, None if at.stays else asking.title, size - 2
        )

    def above() -> Controls:
        return [None if at.stays else verdict(), text(step.words, size)]

    def below() -> Controls:
        if step.question and not at.stays:
            choices = _choices(step.question, tap, width)
            choices.key = at.taps  # else one inherits the last answer's focus, and looks chosen
            return [prompt(step.question.words), choices]
        words = aid.TITLE if step is lesson[-1] else Message("Next")
        onward = button(words, tap(0), theme.PRIMARY, size=17, height=56)
        return [verdict() if at.stays else None, row(onward)]

    # Measuring changes controls, so it is given copies.
    words = 0 if viewport.wide else fit([*above(), *below()], width, viewport)
    least = _LEAST if viewport.reflows or viewport.height < 640 else 0
    height = max(least, viewport.height - _AROUND - words)
    draw = step.answered if at.stays and step.answered else step.picture
    inset = 2 * pictures.PADDING + 4
    picture = pictures.on_table(draw(width - inset, height - inset), height)
    close = icon_button(ft.Icons.CLOSE, Message("Leave the lesson"), leaving)
    progress = _progress(at.step, len(lesson))
    frame = partial(Frame, step.title, top=[progress], tools=[close], scene=at.taps)
    if viewport.large_text and not viewport.wide:  # pinned answers would hide their picture
        return frame([*above(), picture, *below()])
    if not viewport.wide:
        return frame([*above(), picture], below())
    if viewport.reflows or not viewport.tall:
        return frame([picture], [*above(), *below()])
    return frame([picture], above(), foot=column(*below()))  # where the last tap was


def _progress(step: int, count: int) -> ft.Control:
    marks = (
        ft.Container(
            bgcolor=theme.ACCENT if n <= step else theme.LINE, height=6, border_radius=3, expand=1
        )
        for n in range(count)
    )
    said = Message("Step {step} of {steps}", step=step + 1, steps=count)
    return spoken(said, ft.Container(one_line(*marks, gap=3), padding=ft.Padding.only(bottom=4)))


def _verdict(chosen: Choice, answer: Choice, topic: Message | None, size: float) -> ft.Control:
    """On the next step, it names the `topic` that it is about."""
    look = theme.SOFT if chosen.is_right else theme.HINT
    sign = ft.Icon(ft.Icons.CHECK_CIRCLE if chosen.is_right else ft.Icons.CANCEL, color=look.ink)
    mark = Message("Right!") if chosen.is_right else Message("Not quite.")
    head = strong(
        Message("{title}: {value}", title=topic, value=mark) if topic else mark, size, look.ink
    )
    words = column(head, text(chosen.reason, size, look.ink), gap=0, grow=True)
    if not chosen.is_right and answer.cards and answer.cards[0].value is None:
        may = Message("{name} may lay:", name=NAMES[answer.cards[0].player])
        lay = cards.picture(answer.label, cards.cards(answer.cards, 24))
        words.controls.append(row(strong(may, size, look.ink), lay))
    box = panel(row(sign, words), look, padding=ft.Padding(10, 6, 10, 6))
    return ft.Semantics(content=box, live_region=True, container=True)


def _choices(question: Question, tap: Callable[[int], Do], width: float) -> ft.Control:
    choices = question.choices
    if not choices[0].cards:
        keys = [
            button(one.points, tap(n), label=one.label, size=22, height=56, answers=True)
            for n, one in enumerate(choices)
        ]
        return grid(keys, len(keys))
    shares = [2 * len(one.cards) + 1 for one in choices]
    size = min(64, 2 * (width - 6 * (len(choices) - 1)) / sum(shares) - 3)
    keys = []
    for n, one in enumerate(choices):
        first = one.cards[0]
        face = None if first.value is None else avatar(FACES[first.player], 26)
        shown = column(face, cards.cards(one.cards, size), gap=2, centred=True)
        height = size * cards.TALL + (38 if face else 20)
        keys.append(
            tappable(
                one.label, tap(n), shown, padding=0, height=height, grow=shares[n], answers=True
            )
        )
    return one_line(*keys, gap=6)
