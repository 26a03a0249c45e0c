"""What the screens may ask of the device. `companion.platforms` has the implementations."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeVar, TypeVarTuple

import flet as ft

from companion.games.messages import Message
from companion.ui.kit.actions import Do

if TYPE_CHECKING:
    from companion.reader import Photo, Thumbnail

T = TypeVar("T")
Args = TypeVarTuple("Args")
OnProgress = Callable[[float], None]
OnPick = Callable[[ft.FilePickerFile], Awaitable[None]]


class Clip(NamedTuple):
    name: str  # in assets/sounds, as "pair" or "en/geomon"
    words: str = ""  # a browser says these instead, if it has a local voice for the language


class Camera(Protocol):
    """A live camera. It runs while its view is on the screen."""

    ready: bool
    trouble: Message | None
    can_retry: bool
    watched: bool  # set before its view is shown, if thumbnails will be asked for
    scanning: bool  # likewise, for frames

    def view(self, appearances: int, *, small: bool = False) -> ft.Control:
        """It starts again whenever `appearances` changes."""

    def retry(self) -> None:
        """Forgets the trouble, so that the view is shown again."""

    async def take(self) -> "Photo": ...

    async def frame(self) -> "Photo":
        """Fine enough for a QR code, and taken silently. It may be mirrored."""

    async def thumbnail(self) -> "Thumbnail":
        """Cheap enough to ask for twice a second all evening."""


class Installation(Protocol):
    """How far a browser keeps the app and its games, where there is no host to keep them."""

    offline: Literal["loading", "ready", "interrupted", "impossible"]
    storage: Literal["lasting", "evictable", "none"]
    # "prompt": `install` opens the browser's own question. "ios" and "menu": the user must.
    home_screen: Literal["installed", "prompt", "ios", "menu"]
    update_waiting: bool

    def install(self) -> None: ...


class Platform(Protocol):
    installation: Installation | None  # only where the app runs inside a browser
    # Tags like "de-CH", best first, as far as they are known before the first draw.
    first_languages: list[str]

    async def languages(self) -> list[str]:
        """The device's language tags, best first."""

    def show_language(self, code: str) -> None:
        """Whatever the platform itself says is in this language from now on."""

    def prepare_window(self) -> None: ...

    async def run_blocking(self, function: Callable[[*Args], T], /, *args: *Args) -> T:
        """Run slow work while the screens stay alive. Screens start no threads of their own."""

    def describe(self) -> str:
        """For a bug report: the kind of device, and nothing that names its owner."""

    def connected(self) -> None:
        """The screen is there: at the start, and after each reload."""

    async def keep_copies(self) -> bool:
        """Whether the copies that were just made of the database will outlast the app."""

    async def lost_photo(self) -> bool:
        """Whether the device ended the app while its camera app or picker was open. Told once."""

    async def catch_back(self, caught: bool) -> None:
        """Whether the device's Back is for the app. If not, it leaves the app."""

    async def announce(self, words: str) -> None:
        """Has a screen reader say this, if one is running."""

    async def keep_awake(self, awake: bool) -> bool:
        """Whether the device did as asked. A browser also keeps an opened camera meanwhile."""

    async def reduces_motion(self) -> bool | None:
        """The device's accessibility setting, or None if it gives no answer."""

    async def load_sounds(self, names: Sequence[str]) -> None:
        """Makes these clips ready to play at once."""

    async def play(self, clips: Sequence[Clip]) -> None:
        """Stops what is playing, and plays these in turn. A device that cannot stays silent."""

    async def vibrate(self, *, strong: bool) -> None: ...

    def pick(self, then: OnPick, photo: bool = False) -> ft.ClientAction:
        """A button's action that opens the file picker. `then` runs as a tap does."""

    def camera_app(self, then: OnPick) -> ft.ClientAction | None:
        """As `pick`, but opens the phone's own camera app. None where that cannot be done."""

    async def fetch(self, file: ft.FilePickerFile, limit: int, progress: OnProgress) -> bytes:
        """The content of a picked file. One of more than `limit` bytes is refused."""

    async def save(self, name: str, content: bytes) -> bool | None:
        """False if the user cancelled, and None for a download, whose fate a page never learns."""

    def save_action(self, name: str, content: bytes, mime: str) -> ft.ClientAction | None:
        """A button's action to use in place of `save`, where a file can leave only within a tap."""

    async def share(self, name: str, content: bytes, mime: str) -> None: ...

    def share_action(self, name: str, content: bytes, mime: str) -> Do | ft.ClientAction:
        """A button's action. Prefer it to `share`, since Safari shares only within the tap."""

    def share_text_action(self, name: str, words: str) -> Do | ft.ClientAction:
        """`name` is the file's name, where text can be shared only as a file."""

    def share_link_action(self, link: str) -> Do | ft.ClientAction | None:
        """None but on a phone, as only that is sure to have a share sheet."""

    def camera(self, redraw: Callable[[], None], webcam: int | str) -> Camera:
        """`webcam` is OpenCV's name for the camera of a desktop window."""
