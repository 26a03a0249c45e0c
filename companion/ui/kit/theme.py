"""Colours and type. Text keeps a contrast of 4.5:1 or more on the fill it is paired with."""

from dataclasses import dataclass

import flet as ft

BODY, STRONG, TITLE = "Body", "Strong", "Title"
LINE_HEIGHT = 1.25
FONTS = {
    BODY: "fonts/Manrope-Medium.ttf",
    STRONG: "fonts/Manrope-ExtraBold.ttf",
    TITLE: "fonts/Vollkorn-Bold.ttf",
}

PAPER = ft.Colors.SURFACE
PANEL = ft.Colors.SURFACE_CONTAINER_LOWEST
WELL = ft.Colors.SURFACE_CONTAINER
INK = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
LINE = ft.Colors.OUTLINE_VARIANT
ACCENT = ft.Colors.PRIMARY
# These four are the same in both themes.
NIGHT, CREAM, HAZE, GOLD = "#2f265c", "#fffaf0", "#d5cdf2", "#f5c242"

LIGHT = {
    "surface": "#f6f1e7",
    "surface_container_lowest": "#fffdf8",
    "surface_container": "#ece5d6",
    "on_surface": "#221e33",
    "on_surface_variant": "#5c566e",
    "outline": "#857e94",
    "outline_variant": "#dcd3c1",
    "primary": "#4a3aa3",
    "on_primary": "#ffffff",
    "primary_container": "#e4defa",
    "on_primary_container": "#2f2178",
    "tertiary_container": "#fbeab9",
    "on_tertiary_container": "#4d3800",
    "error_container": "#ffdcd6",
    "on_error_container": "#7a130b",
}
DARK = {
    "surface": "#15131f",
    "surface_container_lowest": "#221f32",
    "surface_container": "#2e2a42",
    "on_surface": "#f1ecfa",
    "on_surface_variant": "#b9b2cf",
    "outline": "#8b84a3",
    "outline_variant": "#3b3653",
    "primary": "#c3b6ff",
    "on_primary": "#211660",
    "primary_container": "#3b3178",
    "on_primary_container": "#e8e2ff",
    "tertiary_container": "#4a3a10",
    "on_tertiary_container": "#ffe9ad",
    "error_container": "#6b1a14",
    "on_error_container": "#ffdcd6",
}


@dataclass(frozen=True)
class Look:
    fill: str
    ink: str
    edge: str | None = None


PLAIN = Look(PANEL, INK, LINE)
PRIMARY = Look(ACCENT, ft.Colors.ON_PRIMARY)
SOFT = Look(ft.Colors.PRIMARY_CONTAINER, ft.Colors.ON_PRIMARY_CONTAINER)
QUIET = Look(ft.Colors.TRANSPARENT, INK)
LINK = Look(ft.Colors.TRANSPARENT, ACCENT)
DIM = Look(WELL, MUTED)
GONE = Look(ft.Colors.TRANSPARENT, MUTED, LINE)
PRIZE = Look(GOLD, "#3d2a00")
HERO = Look(NIGHT, CREAM)
HINT = Look(ft.Colors.TERTIARY_CONTAINER, ft.Colors.ON_TERTIARY_CONTAINER)
TROUBLE = Look(ft.Colors.ERROR_CONTAINER, ft.Colors.ON_ERROR_CONTAINER)

# Card and player colours. Those that colour-blind eyes confuse differ in lightness.
PAINTS = {
    "white": Look("#e4e6ee", "#272b3b", "#8b90a3"),
    "blue": Look("#5cb4fa", "#0b2545"),
    "violet": Look("#7229b8", CREAM),
    "red": Look("#b0201b", CREAM),
    "yellow": Look("#f2bf2f", "#3d2a00"),
    "green": Look("#3fa060", "#06200f"),
}


def tinted(colour: str, strength: float = 0.24) -> Look:
    paint = PAINTS[colour]
    return Look(ft.Colors.with_opacity(strength, paint.edge or paint.fill), INK)


def lit(colour: str) -> Look:
    """A chosen card. Plain white would look like an unchosen one, so it turns to its grey."""
    paint = Look("#555b70", CREAM) if colour == "white" else PAINTS[colour]
    return Look(paint.fill, paint.ink, INK)


def theme(colours: dict[str, str]) -> ft.Theme:
    # Roboto is always there. Without it, text laid out before our fonts arrive fetches another.
    style = ft.TextStyle(
        font_family=BODY,
        font_family_fallback=["Roboto"],
        color=INK,
        letter_spacing=0,
        height=LINE_HEIGHT,
    )
    return ft.Theme(
        color_scheme=ft.ColorScheme(**colours),
        font_family=BODY,
        text_theme=ft.TextTheme(body_medium=style, body_large=style, label_large=style),
        visual_density=ft.VisualDensity.STANDARD,
    )
