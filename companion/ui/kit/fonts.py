"""A browser has no system fonts to fall back on, so large ones load when a name needs them."""

from companion.ui.kit.theme import BODY, STRONG, TITLE

ALWAYS = {
    BODY: "fonts/Manrope-Medium.ttf",
    STRONG: "fonts/Manrope-ExtraBold.ttf",
    TITLE: "fonts/Vollkorn-Bold.ttf",
}
ON_DEMAND = {
    "Emoji": "fonts/web/NotoEmoji.woff2",
    "Letters": "fonts/web/DejaVuSans.woff2",
    "CJK": "fonts/web/WenQuanYiMicroHei.woff2",
}
_BUNDLED = set("–—‘’“”…−•") | {chr(code) for code in (*range(0x100), *range(0x410, 0x450))}  # noqa: RUF001


def needed_for(text: str) -> set[str]:
    needed = set()
    for code in (ord(letter) for letter in set(text) - _BUNDLED):
        if code >= 0x1F000 or code in (0x200D, 0xFE0F):
            needed.add("Emoji")
        elif code >= 0x2E80:
            needed.add("CJK")
        else:
            needed |= {"Letters", "Emoji"} if code >= 0x2190 else {"Letters"}
    return needed
