from tests.ui.conftest import clock, join, live_camera, shared, table

__all__ = ["clock", "join", "live_camera", "shared", "table"]
