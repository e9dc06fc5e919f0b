"""What batch commands share: their start, their processes, and output that nobody reads to its end."""

import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError
from django.utils import translation

from essays.files.lines import BadRecord, Line
from tests.samples import ROOT
from tests.servers import running
from webapp.management.batch import BatchCommand, Result


class Describing(BatchCommand):
    most_processes = 2

    def prepare(self):
        self._is_prepared = True

    def describe(self, line):
        if line.id == "bad":
            raise BadRecord("It is bad.")
        if line.id == "killer":
            os._exit(1)
        if line.id == "fatal":
            raise CommandError("No such rubric.", returncode=2)
        return Result({"pid": os.getpid(), "lang": translation.get_language(), "ready": self._is_prepared}, [])


@pytest.fixture
def work_through(monkeypatch):
    monkeypatch.setattr("webapp.management.batch.CORES", 2)
    monkeypatch.setattr("webapp.management.batch._RECORDS_A_PROCESS", 3)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "webapp.settings")

    def run(ids):
        command = Describing(output := StringIO(), StringIO())
        with translation.override("en"), pytest.raises(CommandError) as stopped:
            command.work_through([Line(id, {}) for id in ids], command.describe, as_json=True)
        return [json.loads(line) for line in output.getvalue().splitlines()], stopped.value

    return run


def test_a_long_batch_runs_elsewhere_in_order_and_in_the_same_language(work_through):
    ids = [*range(5), "bad", *range(5, 20)]
    results, error = work_through(ids)
    assert [each["id"] for each in results] == ids
    assert (results.pop(5), error.returncode) == ({"id": "bad", "error": "It is bad."}, 2)
    assert all(each["pid"] != os.getpid() and each["lang"] == "en" and each["ready"] for each in results)


def test_a_process_that_dies_ends_the_batch_with_a_message(work_through):
    assert "was killed" in str(work_through([*range(9), "killer"])[1])


def test_a_short_batch_stays_in_this_process(work_through):
    results, _ = work_through([1, 2, 3, 4, "bad"])
    assert {each["pid"] for each in results[:4]} == {os.getpid()}


def test_what_stops_a_batch_stops_it_from_another_process(work_through):
    results, error = work_through([0, 1, "fatal", *range(3, 9)])
    assert ([each["id"] for each in results], str(error), error.returncode) == ([0, 1], "No such rubric.", 2)


def test_the_processes_end_with_a_killed_command():
    script = """
import time
from webapp.cli import set_up
from webapp.management.processes import map_in_processes
set_up("en")
for _ in map_in_processes(time.sleep, [0, 600, 600], 2):
    print(flush=True)
"""
    with running(
        [sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as command:
        command.stdout.readline()
        command.kill()
        assert command.stdout.read() == b""  # It returns once no process holds the pipe.


def test_a_closed_pipe_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, ROOT / "manage.py", "help"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_command_starts_without_what_only_some_of_its_work_needs():
    script = "import sys, webapp.cli; webapp.cli.set_up('en'); import webapp.management.batch; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split())
    assert "webapp.curation.models" in loaded
    assert not loaded & {"openpyxl", "unfold.admin", "natasha", "onnxruntime", "kbqa.linking.graph_linker"}
