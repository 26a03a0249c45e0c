import flet as ft
import pytest

from companion.games.messages import Message, Verbatim
from companion.ui.kit import theme
from tests.ui.screen_checks import cut_off, remembering, untranslated

FRENCH_DEVICE = {"get_device_info": {"locales": [{"language_code": "fr"}]}}


def test_a_german_host_and_a_french_guest_share_one_game(phone, table):
    phone.score("Gargon", "Ann", "Ben", "Cleo")
    guest = table.join("guest-1", **FRENCH_DEVICE)
    guest.until_enabled("Je suis Ben")
    phone.tap("Back", "Settings", "Deutsch", "Zurück", "Gargon…", "Karten", "rote 7")
    guest.tap("Je suis Ben", "Menu", "Journal")
    assert "Ann gewinnt die rote 7" in phone.words()
    assert "Ann gagne le 7 rouge" in guest.words()


def test_a_guests_choice_is_their_own_and_outlasts_a_restart(phone, table):
    guest = table.join("guest-1", **FRENCH_DEVICE)
    guest.tap("Deutsch")
    table.restart_host()
    assert "Sprache" in guest.words()
    assert "New game" in phone.words()


def test_a_change_of_language_redraws_what_is_otherwise_unchanged(phone):
    phone.tap("Settings", "Français")
    english = {"Back", "Light", "Save a backup", "Amulets", "Appearance"}
    assert not english & set(phone.words().splitlines())


@pytest.mark.parametrize(
    "text",
    [
        "Hello",
        remembering(Verbatim("Hello"), "de"),
        remembering(Message("{name} wins", name="red"), "de"),
    ],
)
def test_the_check_for_untranslated_text_can_fail(text):
    assert list(untranslated([text], ["Ann"])) == [text]
    assert not list(untranslated([remembering(Message("{name} wins", name="Ann"), "de")], ["Ann"]))


def test_the_check_for_cut_labels_can_fail():
    label = ft.Text(remembering(Message("Settings"), "en"), size=15, font_family=theme.STRONG)
    assert [list(cut_off(label, 80, language)) for language in ("en", "de")] == [
        [],
        ["Einstellungen"],
    ]
