import flet as ft
import pytest

from companion.flet_workarounds.disconnects import Disconnected, adapt

with_and_without = pytest.mark.parametrize("adapted", [False, True])


def main(adapted, on_gone=list):
    return lambda page: adapted and adapt(page, on_gone, list)


@with_and_without
def test_flet_waits_for_ever_for_a_page_that_has_gone(plain, adapted):
    screen = plain(main(adapted))
    screen.answer_after(3600)
    under_way = screen.start(screen.page.get_device_info())
    screen.drop_socket()
    too_late = screen.start(screen.page.get_device_info())
    for call in (under_way, too_late):
        assert call.done() == adapted
        assert not adapted or isinstance(call.exception(), Disconnected)
        call.cancel()


def test_flet_raises_at_an_answer_from_a_control_that_has_left(plain):
    left = ft.TextField()._i
    plain(main(True)).page.session.handle_invoke_method_results(left, "call", None, None)
    with pytest.raises(RuntimeError, match="not registered"):
        plain().page.session.handle_invoke_method_results(left, "call", None, None)


@with_and_without
def test_flet_tells_no_handler_of_a_drop_that_came_before_it(plain, adapted):
    screen, told = plain(), []
    screen.drop_socket()

    async def listen():
        screen.page.on_disconnect = lambda: told.append("gone")
        main(adapted, screen.page.on_disconnect)(screen.page)

    screen.start(listen())
    assert told == ["gone"] * adapted
