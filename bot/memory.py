"""Keeping the process small after a large command, where the C library is glibc. Elsewhere this does nothing.

By default glibc gives each thread a heap of its own and keeps what is freed there, so every large import or
export would add to the last one's memory instead of using it again.
"""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call this before any thread starts. Buffers of 512 kB or more stay off the heap altogether."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)
        _glibc.mallopt(_M_MMAP_THRESHOLD, 2**19)
        _glibc.mallopt(_M_TRIM_THRESHOLD, 2**21)  # or each read of a socket would grow and shrink the heap


def release_unused() -> None:
    """Hand the heap's free pages back to the system, ahead of a large buffer that couldn't use them."""
    if _glibc:
        _glibc.malloc_trim(0)
