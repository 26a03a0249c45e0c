import asyncio
from dataclasses import dataclass

import flet as ft
import pytest
from flet.messaging.protocol import MessageAction

from companion.flet_workarounds.components import in_own_context, use_task


@ft.observable
@dataclass
class Count:
    value: int = 0


@pytest.mark.parametrize("worked_around", [False, True])
def test_flet_sends_a_redraw_to_the_page_that_caused_it(plain, worked_around):
    count, add, patched = Count(), [], []

    def count_up():
        count.value += 1

    def main(page):
        page.render(ft.component(lambda count: ft.Text(str(count.value))), count)
        add.append(in_own_context(count_up) if worked_around else count_up)

    async def on_the_other_page():
        add[0]()

    showing, other = plain(main), plain()
    showing.page.session.connection.send_message = lambda message: patched.append(message.action)
    other.start(on_the_other_page())
    assert count.value == 1
    assert (MessageAction.PATCH_CONTROL in patched) == worked_around


@pytest.mark.parametrize("how", ["a coroutine", "a returned cleanup", "use_task"])
def test_flet_lets_an_effect_run_on_after_its_component_has_left(plain, how):
    count, running = Count(), []

    async def work():
        running.append(asyncio.current_task())
        await asyncio.Event().wait()

    @ft.component
    def working(value):
        if how == "use_task":
            use_task(work, [])
        else:
            ft.use_effect(
                work if how == "a coroutine" else lambda: asyncio.create_task(work()).cancel, []
            )
        return ft.Text(f"working {value}")

    @ft.component
    def root(count):
        return ft.Column([working(count.value)] if count.value < 2 else [])

    async def count_up():
        count.value += 1

    screen = plain(lambda page: page.render(root, count))
    screen.start(count_up())
    assert screen.words() == "working 1"
    screen.start(count_up())
    assert screen.words() == ""
    assert [task.cancelled() for task in running] == [how == "use_task"]
