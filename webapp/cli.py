"""The `svod` command."""

import atexit
import gc
import io
import locale
import os
import sys
from contextlib import ExitStack

import django
from django.core.management import execute_from_command_line
from django.utils import translation

from kbqa.command import COMMAND


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a redirected stream in its ANSI code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    if arguments[0] == "worker":  # There is one for each core. The libraries read this as they are imported.
        os.environ["OMP_NUM_THREADS"] = os.environ.get("OMP_NUM_THREADS") or "1"
    atexit.register((last_of_all := ExitStack()).close)
    set_up(_terminal_language())
    try:
        execute_from_command_line([COMMAND, *arguments])
    except BrokenPipeError:  # As in `svod ask --file F | head`. Python would flush into the closed pipe once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    if arguments[0] in ("serve", "worker"):  # Python's own ending aborts if a thread is still inside a model.
        last_of_all.callback(os._exit, 0)


def set_up(language: str) -> None:
    # The bases and their indexes are millions of lasting objects. Walking them for garbage took 40% of loading them.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
    django.setup()
    translation.activate(language)


def _terminal_language() -> str:
    name = os.environ.get("SVOD_LANGUAGE") or locale.getlocale()[0] or ""  # ru_RU, or Russian_Russia on Windows
    return "ru" if name.lower().startswith("ru") else "en"
