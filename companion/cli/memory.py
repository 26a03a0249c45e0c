"""Running under a cap on address space (`ulimit -v`)."""

import os
import sys


def spare_address_space() -> None:
    """What each thread reserves would leave too little for a large photo. Call it before any."""
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            import ctypes

            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
                mallopt(-8, 1)  # glibc's M_ARENA_MAX: each further arena reserves 64 MB
