import gzip
import json
import pickle

from hypothesis import given
from hypothesis import strategies as st

from essays.files.lines import read_lines
from essays.files.records import Record, read_records
from tests.oversized import gzipped
from webapp.asking.management.commands import ask


@given(st.text(st.characters(codec="utf-8")), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_the_text_is_kept_unchanged(tmp_path_factory, text, encoding):
    path = tmp_path_factory.mktemp("records") / "a.jsonl"
    path.write_bytes(json.dumps({"id": 1, "text": text, "topic": None}, ensure_ascii=False).encode(encoding))
    assert list(read_records(str(path))) == [Record(1, text)]


def test_a_line_in_another_encoding_spoils_only_itself(tmp_path):
    line = '{"id": 1, "text": "Пётр"}\n'
    (path := tmp_path / "a.jsonl").write_bytes(line.encode("cp1251") + line.encode())
    bad, good = read_records(str(path))
    assert "UTF-8" in bad.error and good == Record(1, "Пётр")


def test_an_endless_line_spoils_only_itself(tmp_path):
    (path := tmp_path / "a.jsonl.gz").write_bytes(gzipped(50, b"a") + gzip.compress(b'\n{"id": 2}'))
    bad, good = read_lines(str(path))
    assert bad.id.endswith(":1") and "20 МБ" in bad.error
    assert (good.id, good.error) == (2, "")


def test_a_line_too_deep_to_send_to_another_process_spoils_only_itself(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"id": 1, "x": ' + "[" * 700 + "]" * 700 + '}\n{"id": 2, "x": [[1]]}')
    bad, good = pickle.loads(pickle.dumps(list(read_lines(str(path)))))
    assert bad.error and good.fields == {"id": 2, "x": [[1]]}


def test_a_list_of_questions_may_be_longer_than_an_essay(tmp_path):
    (path := tmp_path / "a.txt").write_text("Кто основал Петербург?\n" * 20_000, encoding="utf-8")
    assert next(read_records(str(path))).error
    assert len(list(ask._read(str(path)))) == 20_000
