"""Each test here shows a fault or a gap in plain Flet. When it fails, delete its workaround."""

import asyncio
import contextvars

import pytest

from tests.ui.headless import HeadlessPage


@pytest.fixture
def plain():
    """Opens a page with no workaround. Its `start` runs a coroutine as a task of that page."""
    with asyncio.Runner() as runner:
        loop, screens = runner.get_loop(), []

        def open_page(main=lambda page: None, **options):
            def start(work):
                task = loop.create_task(work, context=context)
                screen.settle(turns=20)
                return task

            def with_context(page):
                nonlocal context
                main(page)
                context = contextvars.copy_context()

            context = None
            screen = HeadlessPage(loop, with_context, **options)
            screen.start = start
            screens.append(screen)
            return screen

        yield open_page
        for screen in screens:
            screen.leave()
