"""Pictures that Python makes, on their way to the client."""

from base64 import b64encode


def image_source(picture: bytes) -> str:
    """For `ft.Image`. Given bytes, Flutter tries to decode the whole socket message around them
    in a browser with no ImageDecoder: Safari, and any browser on plain HTTP."""
    return b64encode(picture).decode()
