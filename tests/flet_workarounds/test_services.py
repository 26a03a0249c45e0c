import re
from dataclasses import fields

import flet as ft
import flet_audio
import pytest

from companion.flet_workarounds.services import device_languages


def test_flet_gives_no_device_info_if_a_field_is_absent(plain):
    screen = plain(get_device_info={"locales": [{"language_code": "de"}]})
    with pytest.raises(TypeError, match="missing"):
        screen.start(screen.page.get_device_info()).result()
    assert screen.start(device_languages(screen.page)).result() == ["de"]


def test_flet_shares_from_a_point(plain):
    async def share():
        await ft.Share().share_text("Ann wins", share_position_origin=ft.Offset(1, 2))

    screen = plain()
    screen.start(share()).result()
    assert dict(screen.calls)["share_text"]["share_position_origin"] == {"x": 1, "y": 2}


def test_flet_shares_only_text_within_a_tap():
    assert [kind for kind in ft.ClientAction.__subclasses__() if "Share" in kind.__name__] == [
        ft.ShareText
    ]
    assert not [field for field in fields(ft.ShareText) if "file" in field.name]


def test_flets_picker_cannot_ask_for_the_camera_app():
    options = [field.name for field in fields(ft.PickFiles)] + [*ft.FilePickerFileType.__members__]
    assert "allowed_extensions" in options
    assert not [name for name in options if re.search("capture|camera|source", name, re.I)]


def test_flet_can_neither_call_a_script_nor_play_within_a_tap():
    names = [*ft.__all__, *dir(ft.Page)]
    assert not [name for name in names if re.search(r"(?i:javascript)|\bScript|\bJs|_js\b", name)]
    exported = [getattr(flet_audio, name) for name in flet_audio.__all__]
    assert not set(exported) & set(ft.ClientAction.__subclasses__())
