"""The demonstration's address."""

from companion.ui.gargon.demo import TITLE
from companion.ui.kit.frame import Frame
from companion.ui.shell.session import Session


def page(session: Session) -> Frame:
    return Frame(TITLE, [])
