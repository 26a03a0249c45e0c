"""Picking a day from a calendar, and the period that lists and statistics cover."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial

import flet as ft

from companion.games.match import now
from companion.games.messages import Message
from companion.language import formats
from companion.storage.history import ALWAYS, Period, Played
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import grid, row, strong, text
from companion.ui.kit.buttons import SMALLEST, button, icon_button, tappable
from companion.ui.kit.frame import Sheet
from companion.ui.shell.session import Session

FIRST_YEAR = 1971  # Windows knows no local time before 1970
Pick = Callable[[date], object]


def today() -> date:
    return now().astimezone().date()


def noon(day: date) -> datetime:
    return datetime.combine(day, time(12)).astimezone()


def moved(moment: datetime, day: date) -> datetime:
    """The same time of day, on another day, unless that is still to come."""
    return min(datetime.combine(day, moment.astimezone().time()).astimezone(), now())


def when(game: Played) -> Message:
    """Of a logged game, only the day is known."""
    return (formats.short_day if game.logged else formats.day_and_time)(game.started)


def pick_day(session: Session, title: Message, chosen: date, pick: Pick) -> None:
    shown = min(max(chosen, date(FIRST_YEAR, 1, 1)), today())
    session.open(Do(_calendar, session, title, chosen, pick, shown.replace(day=1)))


def _calendar(session: Session, title: Message, chosen: date, pick: Pick, month: date) -> Sheet:
    last = today()

    def turn(icon: ft.IconData, label: Message, months: int) -> ft.Control:
        year, index = divmod(month.year * 12 + month.month - 1 + months, 12)
        other = min(max(date(year, index + 1, 1), date(FIRST_YEAR, 1, 1)), last.replace(day=1))
        show = Do(session.open, Do(_calendar, session, title, chosen, pick, other))
        return icon_button(icon, label, None if other == month else show, steps=month)

    def cell(day: date) -> ft.Control:
        if day.month != month.month:
            return ft.Container(height=SMALLEST, expand=1)
        look = theme.PRIMARY if day == chosen else theme.SOFT if day == last else theme.QUIET
        return tappable(
            formats.day(noon(day)),
            Do(_picked, session, pick, day) if day <= last else None,
            strong(day.day, 15, look.ink) if day <= last else text(day.day, 15, theme.MUTED),
            look,
            padding=0,
            height=SMALLEST,
            grow=1,
            selected=day == chosen,
        )

    months = row(
        turn(ft.Icons.KEYBOARD_DOUBLE_ARROW_LEFT, Message("A year earlier"), -12),
        turn(ft.Icons.CHEVRON_LEFT, Message("A month earlier"), -1),
        strong(formats.month(noon(month)), 15, grow=True, centred=True),
        turn(ft.Icons.CHEVRON_RIGHT, Message("A month later"), 1),
        turn(ft.Icons.KEYBOARD_DOUBLE_ARROW_RIGHT, Message("A year later"), 12),
        gap=0,
    )
    weekdays = [text(name, 12, theme.MUTED, grow=True, centred=True) for name in formats.WEEKDAYS]
    # Always six weeks, so that the arrows stay under the thumb.
    days = [cell(month + timedelta(days=n - month.weekday())) for n in range(6 * 7)]
    return Sheet(title, [months, grid([*weekdays, *days], 7, gap=1)])


def _picked(session: Session, pick: Pick, day: date) -> None:
    session.close()
    pick(day)


def _usual_periods() -> dict[Period, Message]:
    year = today().year
    return {
        ALWAYS: Message("All time"),
        Period(today() - timedelta(days=29)): Message("Last 30 days"),
        Period(date(year, 1, 1)): Message("This year"),
        Period(date(year - 1, 1, 1), date(year - 1, 12, 31)): Message("Last year"),
    }


def _period_words(period: Period) -> Message:
    first, last = (formats.short_day(noon(day or today())) for day in (period.first, period.last))
    if period in (usual := _usual_periods()):
        return usual[period]
    if period.first and period.last:
        return Message("{first} – {last}", first=first, last=last)
    return Message("From {day}", day=first) if period.first else Message("Until {day}", day=last)


def period_button(session: Session) -> ft.Control:
    period = session.view.period
    return button(
        _period_words(period),
        Do(session.open, Do(_periods, session)),
        theme.PLAIN if period == ALWAYS else theme.SOFT,
        label=Message("Period: {period}", period=_period_words(period)),
        icon=ft.Icons.DATE_RANGE,
        size=14,
        height=SMALLEST,
    )


def _periods(session: Session) -> Sheet:
    period = session.view.period
    usual = [
        button(
            words,
            Do(_set_period, session, other),
            theme.SOFT if other == period else theme.PLAIN,
            selected=other == period,
        )
        for other, words in _usual_periods().items()
    ]
    ends = [
        button(
            title,
            Do(pick_day, session, title, day or today(), partial(set_end, session)),
            under=formats.short_day(noon(day)) if day else None,
        )
        for title, day, set_end in [
            (Message("First day"), period.first, _set_first),
            (Message("Last day"), period.last, _set_last),
        ]
    ]
    return Sheet(Message("Period"), [grid([*usual, *ends], 2)])


def _set_period(session: Session, period: Period) -> None:
    session.view.period, session.view.history.page = period, 0
    session.close()


def _set_first(session: Session, day: date) -> None:
    last = session.view.period.last
    _set_period(session, Period(day, last if last and last >= day else None))


def _set_last(session: Session, day: date) -> None:
    first = session.view.period.first
    _set_period(session, Period(first if first and first <= day else None, day))
