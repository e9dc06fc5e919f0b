"""Keeps a worker's memory near what it uses. glibc gives each thread a heap, and what one frees no other can have."""

import ctypes
import platform

_IS_GLIBC = platform.libc_ver()[0] == "glibc"
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Before the threads start. Python runs one at a time, so they seldom wait for it."""
    if _IS_GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
