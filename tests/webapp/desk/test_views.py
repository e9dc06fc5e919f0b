from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from essays.models import Essay, Original
from kbqa.checking.report import Evidence, Mark
from tests.samples import SAMPLE_ESSAY, finding, report, span_of
from webapp.desk.actions import INTERACTIVE_CHECKS, submit_essay
from webapp.desk.models import EssayCheck

HTMX = {"hx-request": "true"}


def test_a_pasted_essay_is_followed_to_its_report(client, run_jobs):
    url = client.post("/", {"text": SAMPLE_ESSAY.replace("\n", "\r\n"), "topic": "1801–1825"}).url
    assert Essay.objects.get().text == SAMPLE_ESSAY
    assert "In the queue" in client.get(url, headers=HTMX).text
    run_jobs()
    assert client.get(url, headers=HTMX)["HX-Refresh"] == "true"
    page = client.get(url).text
    errors, doubts = page.split('id="errors"')[1].split('id="doubts"')
    for shown in ("Замечание о «1813»", "1803", "Факт о «1813»", "Учебник", 'href="https://example.org/reading"'):
        assert shown in errors
    assert "Замечание о «Суворов»" in doubts and "Замечание о «Суворов»" not in errors
    assert "Claims checked: 3 of 4" in page and "4 of 12 so far" in page


def test_a_refused_file_says_why_and_keeps_the_form(client):
    page = client.post("/", {"file": SimpleUploadedFile("a.doc", b"\xd0\xcf\x11\xe0"), "topic": "1700-1721"}).text
    assert "old Word file" in page and 'value="1700-1721"' in page
    assert not Essay.objects.exists()


@pytest.mark.parametrize("data, cause", [({}, "is empty"), ({"text": "Peter the Great"}, "not in Russian")])
def test_a_refused_text_says_why(client, data, cause):
    assert cause in client.post("/", {"topic": "", **data}).text


def test_a_file_and_a_text_together_are_refused(client):
    assert "not both" in client.post("/", {"text": "Текст", "file": SimpleUploadedFile("a.txt", "Файл".encode())}).text


def test_the_chosen_rubric_wins_over_the_topic(client):
    client.post("/", {"text": SAMPLE_ESSAY, "topic": "1801–1825", "rubric": "cause-effect"})
    assert Essay.objects.get().rubric.slug == "cause-effect"


@pytest.mark.parametrize("subject, slug", [("literature", "ege-literature"), ("russian", "ege-russian")])
def test_the_subject_told_from_the_text_chooses_the_rubric(client, run_jobs, monkeypatch, subject, slug):
    monkeypatch.setattr("webapp.desk.models.check_text", lambda text, *task: replace(report(text), subject=subject))
    url = client.post("/", {"text": SAMPLE_ESSAY}).url
    run_jobs()
    assert Essay.objects.get().score.rubric == slug and "told from the text" in client.get(url).text


def test_the_checker_gets_the_subject_and_the_set_passage(client, run_jobs, monkeypatch):
    tasks = []
    monkeypatch.setattr("webapp.desk.models.check_text", lambda text, *task: tasks.append(task) or report(text))
    url = client.post("/", {"text": SAMPLE_ESSAY, "subject": "russian", "task_text": "Отрывок.\r\nКонец."}).url
    run_jobs()
    client.post(url + "edit/", {"title": "Работа", "subject": "russian", "task_text": "Отрывок.\r\nКонец."})
    run_jobs()
    client.post(url + "edit/", {"title": "Работа", "subject": "literature", "topic": "Тема"})
    run_jobs()
    assert tasks == [("", "russian", "Отрывок.\nКонец."), ("Тема", "literature", "")]


def test_the_report_shows_quotes_in_context_and_the_works_without_text(client, run_jobs, monkeypatch):
    context = (Evidence("Строка до. По законам и по сердцу. Строка после.", "Манифест"),)
    quote = Mark(span_of(SAMPLE_ESSAY, "по законам"), "quote", None, "confirmed", evidence=context)
    checked = replace(report(SAMPLE_ESSAY, marks=[quote]), works_without_text=("Обломов",))
    monkeypatch.setattr("webapp.desk.models.check_text", lambda text, *task: checked)
    url = client.post("/", {"text": SAMPLE_ESSAY}).url
    run_jobs()
    assert "Строка после" in (page := client.get(url).text) and "No text to check quotes against: «Обломов»" in page


def test_the_original_comes_back_unchanged(client, essay):
    response = client.get(reverse("essay-original", args=[essay.pk]))
    assert response.getvalue() == SAMPLE_ESSAY.encode("cp1251")
    assert response["Content-Disposition"].startswith("attachment; filename*=utf-8''%D0%A0")


def test_deleting_leaves_nothing(client, essay):
    url = reverse("essay-delete", args=[essay.pk])
    assert "Работа 7" in client.get(url).text and Essay.objects.exists()
    client.post(url)
    assert not (Essay.objects.exists() or Original.objects.exists() or EssayCheck.objects.exists())


def test_a_recheck_follows_the_new_report_and_keeps_the_teachers_points(client, essay, run_jobs, monkeypatch):
    client.post(reverse("essay-points", args=[essay.pk]), {"К1": 2, "К2": 1, "К3": "", "К6": 2})
    errors = [finding(SAMPLE_ESSAY, "1813"), finding(SAMPLE_ESSAY, "Суворов")]
    monkeypatch.setattr("webapp.desk.models.check_text", lambda text, *task: report(text, errors))
    client.post(reverse("essay-recheck", args=[essay.pk]))
    run_jobs()
    criteria = Essay.objects.get().score.to_json()["criteria"]
    assert (criteria["К2"], criteria["К3"], criteria["К6"]) == (1, None, 1)


def test_unknown_names_are_counted_once_an_essay(client, run_jobs, monkeypatch):
    recorded = []
    monkeypatch.setattr("webapp.desk.models.record_missing_names", lambda *call: recorded.append(call))
    url = client.post(reverse("essay-sample")).url
    run_jobs()
    client.post(url + "recheck/")
    run_jobs()
    assert recorded == [("history", ("Тарутино",))]


def test_markup_stays_text(client, teacher, run_jobs, monkeypatch):
    markup = "<img src=x>"
    text = f"Пётр Первый основал город {markup} на Неве"
    remark = finding(text, markup, url="javascript:alert(1)")
    monkeypatch.setattr("webapp.desk.models.check_text", lambda text, *task: report(text, [remark]))
    essay = submit_essay(teacher, text, title=markup, topic=markup)
    run_jobs()
    for url in ("/", *(reverse(name, args=[essay.pk]) for name in ("essay", "essay-delete", "essay-print"))):
        page = client.get(url).text
        assert "&lt;img src=x&gt;" in page and markup not in page and "javascript:" not in page


def test_a_failed_check_offers_another_try(client, teacher):
    essay = submit_essay(teacher, SAMPLE_ESSAY)
    EssayCheck.objects.update(state="failed")
    page = client.get(reverse("essay", args=[essay.pk])).text
    assert "broke off" in page and "Check again" in page


def test_a_pile_of_essays_moves_to_the_batch_lane(teacher, rubrics):
    lanes = [submit_essay(teacher, SAMPLE_ESSAY).job.lane for _ in range(INTERACTIVE_CHECKS + 1)]
    assert lanes == ["interactive"] * INTERACTIVE_CHECKS + ["batch"]


def test_a_poll_after_signing_out_reloads_the_page(client):
    client.logout()
    assert client.get("/", headers=HTMX)["HX-Refresh"] == "true"


def test_signing_in_after_sending_a_form_leads_to_the_forms_page(client, essay):
    assert client.get(f"/essays/{essay.pk}/finish/").url == f"/essays/{essay.pk}/"
    assert client.get("/essays/sample/").url == "/"
