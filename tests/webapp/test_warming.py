import os
import subprocess
import sys
import threading
from unittest.mock import Mock

import pytest

from dialog.generation import wording
from kbqa.linking.names.meanings import Meanings
from kbqa.neural import entailment
from tests.small_base import SHIPPED, ship
from webapp import warming


def test_calls_do_not_wait_for_the_rarer_models(monkeypatch):
    loaded = threading.Event()
    monkeypatch.setattr(warming, "MEANWHILE", [lambda: 1 / 0, loaded.wait])

    meanwhile = warming.BEFORE_CALLS[-1]()

    assert meanwhile.is_alive()
    loaded.set()
    meanwhile.join()


@pytest.mark.parametrize("languages", [set(), {"en"}])
def test_what_a_rare_call_needs_is_loaded_meanwhile(db, monkeypatch, languages):
    ship(SHIPPED)
    judge, nearest = Mock(wraps=entailment._judge), Mock(side_effect=lambda names: [[] for _ in names])
    monkeypatch.setattr(entailment, "_judge", judge)
    monkeypatch.setattr(Meanings, "nearest", nearest)
    monkeypatch.setattr(wording, "LANGUAGES", languages)
    monkeypatch.setattr(wording, "worded", Mock())

    for step in warming.MEANWHILE:
        step()

    assert judge.called and nearest.called and wording.worded.called == bool(languages)


@pytest.mark.parametrize(("given", "threads"), [("", 1), ("3", 3)])
def test_a_worker_leaves_the_other_cores_to_the_other_workers(tmp_path, given, threads):
    script = (
        "import atexit, sys; from webapp.cli import main; assert 'numpy' not in sys.modules;"
        "atexit.register(lambda: print(sys.modules['kbqa.neural.settings'].THREADS)); main()"
    )
    environment = os.environ | {"OMP_NUM_THREADS": given, "SVOD_HOME": str(tmp_path)}

    printed = subprocess.check_output([sys.executable, "-c", script, "worker", "--help"], env=environment, text=True)

    assert printed.split()[-1] == str(threads)


def test_a_site_that_is_stopped_while_a_model_runs_ends_cleanly(tmp_path):
    script = """
import atexit, threading
from webapp import cli

def serve(arguments):
    from kbqa.neural.embedding import embed

    embed(["Loaded."])
    threading.Thread(target=embed, args=[["A passage."] * 10**5], daemon=True).start()
    atexit.register(print, "tidied")
    threading.Event().wait(0.2)

cli.execute_from_command_line = serve
cli.main()
"""
    environment = os.environ | {"SVOD_HOME": str(tmp_path)}

    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "tidied\n"
