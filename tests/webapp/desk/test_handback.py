import csv
import gc
import zipfile
from io import BytesIO, StringIO

import docx
import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from essays.models import Essay, Rubric
from essays.review import added_remark
from kbqa.checking.report import Finding
from kbqa.text.span import Span
from tests.samples import SAMPLE_ESSAY, finding, report
from webapp.desk import reviewing
from webapp.desk.handback.copies import Copy, copy_of
from webapp.desk.handback.word import word_file
from webapp.desk.presentation import notes_of

TEXT = "Пётр🙂 основал\tгород.\r\n\r\nЭто\x0bбыло в 1713 году."
spans = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2, unique=True).map(lambda ends: Span(*sorted(ends)))


def comments_in(content):
    """Each comment's text, with the letters between its two marks."""
    document, covered, inside = docx.Document(BytesIO(content)), {}, set()
    for element in document.element.iter("{*}commentRangeStart", "{*}commentRangeEnd", "{*}t"):
        if element.tag.endswith("}t"):
            for number in inside:
                covered[number] = covered.get(number, "") + "".join(element.text.split())
        else:
            inside ^= {int(element.values()[0])}
    return [(covered.get(comment.comment_id, ""), comment.text) for comment in document.comments]


@pytest.fixture
def reviewed(essay):
    """Its error is dismissed, its doubt undecided, and one remark is the teacher's."""
    reviewing.decide(essay, essay.review.remarks[0].key, "dismissed")
    reviewing.add_remark(essay, "Совет был позже.", "1 сентября", words="совет в Филях")
    return essay


def test_word_comments_lie_on_their_words_however_they_overlap(rubrics):
    rubric = Rubric.objects.prefetch_related("criteria").get(slug="fact-check")

    @given(st.lists(spans.filter(lambda span: span.of(TEXT).strip()), max_size=3))
    def check(found):
        notes = notes_of(TEXT, [added_remark(Finding(span, "date", "error", "", "", ())) for span in found])
        content = word_file(Copy("Работа", "", TEXT, notes, rubric, rubric.score(report(TEXT)), ""), "Учитель")
        assert [words for words, _ in comments_in(content)] == ["".join(span.of(TEXT).split()) for span in found]

    check()


def test_the_word_copy_has_only_the_remarks_that_count(client, reviewed):
    content = client.get(reverse("essay-docx", args=[reviewed.pk])).getvalue()
    assert comments_in(content) == [("советвФилях", "Factual error. Совет был позже.\nCorrection: 1 сентября")]


def test_the_link_shows_what_was_kept_and_nothing_else(client, reviewed, assignment, run_jobs, monkeypatch):
    Essay.objects.update(assignment=assignment, title="Ежова", comment="Перечитай параграф", task_text="Отрывок")
    client.post(manage := reverse("essay-link", args=[reviewed.pk]))
    link = reverse("pupil-copy", args=[Essay.objects.get().link_token])
    unseen = [finding(SAMPLE_ESSAY, words) for words in ("1813", "26 октября")]
    monkeypatch.setattr("webapp.desk.models.check_text", lambda text, *task: report(text, unseen))
    client.post(reverse("essay-recheck", args=[reviewed.pk]))
    run_jobs()

    response = Client().get(link)
    assert all(shown in response.text for shown in ("Ежова", "Совет был позже", "Перечитай параграф", "2 / 3"))
    hidden = ("Замечание о", "Работа 7", "teacher", "Девятый", "Эпоха", "Отрывок", str(reviewed.pk), "<form")
    assert [secret for secret in hidden if secret in response.text] == []
    assert "no-store" in response["Cache-Control"] and "noindex" in response["X-Robots-Tag"] and not response.cookies
    assert response["Referrer-Policy"] == "same-origin"

    client.post(manage, {"revoke": ""})
    assert Client().get(link).status_code == 404
    client.post(manage)
    assert Client().get(link).status_code == 404


def test_links_for_a_class_open_only_for_reviewed_essays(client, assignment, upload, run_jobs):
    upload({"Ежова.txt": SAMPLE_ESSAY, "Жукова.txt": SAMPLE_ESSAY})
    run_jobs()
    reviewing.finish(Essay.objects.get(title="Жукова"))
    client.post(url := reverse("assignment-links", args=[assignment.pk]))
    linked = Essay.objects.exclude(link_token=None)
    assert linked.get().title == "Жукова"
    assert linked.get().link_token.encode() in client.get(reverse("assignment-csv", args=[assignment.pk])).getvalue()
    client.post(url, {"revoke": ""})
    assert not linked.exists()


def test_moodle_can_tell_whose_each_feedback_file_is(client, assignment, upload, run_jobs):
    folder = "Ян Ли_7_assignsubmission_file/"
    upload({folder + "a.txt": SAMPLE_ESSAY, folder + "b.txt": SAMPLE_ESSAY + ".", "Не из курса.txt": SAMPLE_ESSAY})
    run_jobs()
    Essay.objects.filter(file_name="b.txt").update(title="~Ли_2/Ян")
    question = client.get(url := reverse("assignment-moodle", args=[assignment.pk]))
    assert (question.context["recipients"], question.context["left_out"]) == (["~Ли_2/Ян", "Ян Ли"], ["Не из курса"])
    archive = zipfile.ZipFile(BytesIO(client.get(url, {"individual": "true"}).getvalue()))
    assert sorted(name.split("_", 4) for name in archive.namelist()) == [
        ["Ли 2 Ян", "7", "assignsubmission", "file", "Feedback.docx"],
        ["Ян Ли", "7", "assignsubmission", "file", "Feedback.docx"],
    ]
    assert comments_in(archive.read(archive.namelist()[0]))[0][0] == "1813"


@pytest.mark.parametrize(("name", "status"), [("Группа 2", 400), ("Team1", 400), ("Командарова Анна", 200)])
def test_a_groups_feedback_is_refused_for_moodle(client, assignment, upload, run_jobs, name, status):
    upload({f"{name}_7_assignsubmission_file/a.txt": SAMPLE_ESSAY})
    run_jobs()
    assert client.get(reverse("assignment-moodle", args=[assignment.pk]), {"individual": "true"}).status_code == status


def test_namesakes_get_a_file_each(client, assignment, upload, run_jobs):
    upload({"Ли.txt": SAMPLE_ESSAY, "ЛИ.TXT": SAMPLE_ESSAY + "."})
    run_jobs()
    archive = zipfile.ZipFile(BytesIO(client.get(reverse("assignment-docx", args=[assignment.pk])).getvalue()))
    assert archive.namelist() == ["Ли.docx", "ЛИ (2).docx"]
    assert client.get(reverse("assignment-moodle", args=[assignment.pk])).status_code == 400


def test_marks_keep_formulas_as_text_and_undecided_points_empty(client, assignment, upload, run_jobs):
    upload({"=1+1;2.txt": SAMPLE_ESSAY, "Скан.jpg": b"\xff\xd8"})
    run_jobs()
    book = load_workbook(BytesIO(client.get(reverse("assignment-xlsx", args=[assignment.pk])).getvalue()))
    heading, pupil, scan = book.active.iter_rows(values_only=True)
    marks = dict(zip(heading, pupil, strict=True))
    assert [marks[name] for name in ("Pupil", "Total", "Out of", "К1", "К2", "Errors")] == ["=1+1;2", 4, 12, 2, None, 1]
    assert book.active["A2"].data_type == "s" and scan[2] is None and "scan" in scan[heading.index("State")]

    content = client.get(reverse("class-csv", args=[assignment.school_class_id])).getvalue()
    rows = list(csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=";"))
    assert content.startswith(b"\xef\xbb\xbfPupil;") and rows[1][:4] == ["'=1+1;2", "Эпоха Александра", "4", "12"]


def test_a_word_comment_links_its_fact_to_further_reading(client, essay):
    [(_, comment)] = comments_in(client.get(reverse("essay-docx", args=[essay.pk])).getvalue())
    assert comment.endswith("(Учебник) https://example.org/reading")


@pytest.mark.parametrize(("site", "is_warned"), [("", True), ("http://svod.school.example", False)])
def test_a_link_that_no_pupil_can_open_says_so(client, essay, assignment, settings, site, is_warned):
    settings.SITE_URL = site
    Essay.objects.update(assignment=assignment)
    reviewing.open_link(essay)
    for url in (reverse("essay", args=[essay.pk]), reverse("assignment", args=[assignment.pk])):
        assert ("only on this computer" in client.get(url, headers={"host": "127.0.0.1:8000"}).text) == is_warned


def test_a_word_copy_leaves_no_document_in_memory(essay):
    gc.collect()
    gc.disable()  # As the site's process nearly does.
    try:
        word_file(copy_of(essay), "Учитель")
        assert not any(type(each) is docx.package.Package for each in gc.get_objects())
    finally:
        gc.enable()
