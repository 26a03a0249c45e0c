"""The workarounds for Flet. They rely on its internals, so they hold for one version.

The scripts in assets/ are those for its web client. Each workaround has a test in
tests/flet_workarounds that fails once Flet no longer needs it.
"""

import warnings

import flet as ft

WRITTEN_FOR = "1.0.5"

if ft.__version__ != WRITTEN_FOR:
    warnings.warn(f"Written for Flet {WRITTEN_FOR}, not {ft.__version__}.", stacklevel=1)
