"""What differs between a desktop window, a phone build and a served page."""

import flet as ft

from companion.platforms.native import DesktopWindow, PhoneBuild
from companion.platforms.served import ServedPage
from companion.ui.shell.platform import Platform


def for_page(page: ft.Page) -> Platform:
    if page.web:
        return ServedPage(page, None)
    if page.platform in (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS):
        return PhoneBuild(page)
    return DesktopWindow(page)
