"""What must hold on every screen that any test reaches, in every language."""

import re
from functools import cache
from gettext import NullTranslations

import flet as ft
from PIL import ImageFont

from companion.games import GAMES
from companion.games.gigamon import Elemon
from companion.language import LANGUAGES, translate
from companion.launch import ASSETS, settings
from companion.ui.kit import frame, theme
from tests.ui.headless import children, rendered

# What no language changes, beside the players' names.
NAMES = {*LANGUAGES.values(), *settings().title.split(), "BG", "Stats", "Elemon", "json", "csv"}
NAMES |= {kind.capitalize() for kind in Elemon}
# It ends in "…" after a long entry, which the log has in full.
ABRIDGED = "Undo: {entry}"
# Values that repeat a file, a folder or the system.
QUOTED = {"error", "folder", "path", "command", "file"}


class Said(str):
    """A text on the screen, which still knows the message that it came from."""


def remembering(message, language):
    said = Said(translate(message, language))
    said.message = message
    return said


class Blanks(NullTranslations):
    """A language without letters, so that any letter on the screen has missed the catalogue."""

    def gettext(self, text):
        names = set(re.findall(r"\{(\w+)", text)) - QUOTED
        return " ".join(f"{{{name}}}" for name in names)

    def ngettext(self, one, several, n):
        return self.gettext(several)

    def pgettext(self, context, text):
        return self.gettext(text.partition("|")[0])


def untranslated(texts, users_words):
    """`users_words` are the names, files and addresses that may stand as they are."""
    titles = " ".join(rules.title for rules in GAMES.values())
    known = " ".join([*NAMES, titles, *users_words]).casefold()
    for text in texts:
        left = text.message.worded(Blanks()) if isinstance(text, Said) else text
        if any(word.casefold() not in known for word in re.findall(r"[^\W\d_]{2,}", left)):
            yield text


@cache
def _font(family):
    return ImageFont.truetype(ASSETS / theme.FONTS[family or theme.BODY], 100)


@cache
def _length(words, family):
    return _font(family).getlength(words) / 100


def _wording(text, language):
    words = translate(text.value.message, language) if isinstance(text.value, Said) else text.value
    is_title = text.font_family == theme.TITLE and text.max_lines
    return words, frame.title_size(words) if is_title else text.size


def _fits(text, width, language):
    (words, size), lines = _wording(text, language), 0
    for paragraph in words.split("\n"):
        line, lines = "", lines + 1
        for piece in re.findall(r"[^ /-]+[ /-]*", paragraph):
            if _length(piece.strip(), text.font_family) * size > width + 0.5:
                return len(piece) > 30  # an address or an id may break anywhere
            if _length((line + piece).strip(), text.font_family) * size > width + 0.5:
                line, lines = "", lines + 1
            line += piece
    return lines <= (text.max_lines or lines)


def _around(control):
    """The width of a control's padding and border."""
    holder = control.style if isinstance(control, ft.TextButton) else control
    padding, border = getattr(holder, "padding", 0) or 0, getattr(control, "border", None)
    sides = padding.left + padding.right if isinstance(padding, ft.Padding) else 2 * padding
    return sides + (2 * border.left.width if isinstance(border, ft.Border) else 0)


def _natural(control, language):
    control = rendered(control)
    if getattr(control, "width", None):
        return control.width
    if isinstance(control, ft.Text):
        words, size = _wording(control, language)
        return _length(words, control.font_family) * size
    if isinstance(control, ft.Icon):
        return control.size or 24
    inside = [_natural(child, language) for child in children(control)]
    if isinstance(control, ft.Row):
        return sum(inside) + control.spacing * max(0, len(inside) - 1)
    return max(inside, default=0) + _around(control)


def cut_off(control, width, language):
    """The texts that end in "…", break within a word or run over their row, by the real fonts."""
    control = rendered(control)
    width = min(width, getattr(control, "width", None) or width) - _around(control)
    if isinstance(control, ft.Text):
        source = getattr(getattr(control.value, "message", None), "source", None)
        if source != ABRIDGED and not _fits(control, width, language):
            yield _wording(control, language)[0]
    elif isinstance(control, ft.Row) and not control.wrap:
        parts = [rendered(child) for child in control.controls]
        fixed = [0 if part.expand else _natural(part, language) for part in parts]
        free = width - sum(fixed) - control.spacing * (len(parts) - 1)
        if free < -0.5:
            yield f"a row that is {-free:.0f} too wide: {_texts(control, language)}"
        shares = sum(part.expand or 0 for part in parts)
        for part, own in zip(parts, fixed, strict=True):
            yield from cut_off(part, free * part.expand / shares if part.expand else own, language)
    else:
        for child in children(control):
            yield from cut_off(child, width, language)


def _texts(control, language):
    if isinstance(control, ft.Text):
        return [_wording(control, language)[0]]
    return [words for child in children(control) for words in _texts(child, language)]
