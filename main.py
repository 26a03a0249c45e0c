"""The entry point of `flet build`."""

from companion.native import Window

if __name__ == "__main__":
    Window().run()
