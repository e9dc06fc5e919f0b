from collections import deque

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from essays.models import Assignment, Essay
from tests.samples import SAMPLE_ESSAY, zipped
from webapp.desk import assignments, reviewing
from webapp.desk.actions import submit_essay
from webapp.desk.models import EssayCheck
from webapp.desk.suggesting import suggest
from webapp.jobs import queue

HTMX = {"hx-request": "true"}


def class_of(size):
    return {f"Ученик {number}.txt": f"{SAMPLE_ESSAY}\nРабота {number}" for number in range(1, size + 1)}


def test_progress_is_live_and_a_bad_file_stops_nothing(client, assignment, upload, run_jobs):
    url = reverse("assignment", args=[assignment.pk])
    assert "checked 0 of 4" in upload(class_of(2) | {"Скан.jpg": b"\xff\xd8", "Архив.rar": b"Rar!"}).text
    queue.run(EssayCheck, EssayCheck.objects.first().pk)
    assert "checked 1 of 4" in client.get(url, headers=HTMX).text
    run_jobs()
    assert client.get(url, headers=HTMX)["HX-Refresh"] == "true"
    page = client.get(url).text
    assert "reviewed 0 of 2" in page and "Скан.jpg: This is a scan" in page and "This is an archive" in page
    assert page.count("Claims checked: 3 of 4") == 2
    assert {essay.score.rubric for essay in Essay.objects.exclude(text="")} == {"period-essay"}


def test_sending_the_archive_again_adds_only_what_is_new(upload, run_jobs):
    upload(class_of(2) | {"Скан.jpg": b"\xff\xd8"})
    run_jobs()
    assert "not added again: 2" in upload(class_of(3) | {"Скан.txt": SAMPLE_ESSAY}).text
    run_jobs()
    assert list(EssayCheck.objects.values_list("state", flat=True)) == ["done"] * 4


def test_a_typed_copy_of_a_scan_keeps_the_pupils_number_in_moodle(upload, run_jobs):
    upload({"Ян Ли_7_assignsubmission_file/a.jpg": b"\xff\xd8"})
    run_jobs()
    upload({"Ян Ли.txt": SAMPLE_ESSAY})
    assert list(Essay.objects.values_list("file_name", "moodle_participant")) == [("Ян Ли.txt", "7")]


def test_a_new_file_does_not_replace_a_namesakes(upload, run_jobs):
    upload({f"Ян Ли_{number}_assignsubmission_file/a.jpg": b"\xff\xd8" for number in (7, 8)})
    run_jobs()
    upload({"Ян Ли_8_assignsubmission_file/b.txt": SAMPLE_ESSAY, "Ян Ли.txt": SAMPLE_ESSAY})
    assert dict(Essay.objects.values_list("moodle_participant", "file_name")) == {
        "7": "a.jpg",
        "8": "b.txt",
        "": "Ян Ли.txt",
    }


def test_finishing_leads_through_the_register(client, assignment, upload, run_jobs):
    upload(class_of(11) | {"Ученик 3.jpg": b"\xff\xd8"})
    run_jobs()
    url, titles = reverse("essay", args=[Essay.objects.get(title="Ученик 9").pk]), []
    while url.startswith("/essays/"):
        titles.append(client.get(url).context["essay"].title.split()[1])
        url = client.post(url + "finish/").url
    assert " ".join(titles) == "9 10 11 1 2 3 4 5 6 7 8" and url == reverse("assignment", args=[assignment.pk])


def test_a_changed_task_reaches_the_essays(client, assignment, upload, run_jobs):
    upload(class_of(2))
    run_jobs()
    url = reverse("assignment-edit", args=[assignment.pk])
    client.post(url, {"title": "Другое название", "topic": assignment.topic})
    assert not EssayCheck.objects.filter(state="open").exists()
    client.post(url, {"title": "Другое название", "rubric": "oge-russian", "task_text": "Отрывок"})
    run_jobs()
    assert {(essay.score.rubric, essay.task_text) for essay in Essay.objects.all()} == {("oge-russian", "Отрывок")}
    assert '<option value="oge-russian" selected>' in client.get(url).text


def test_the_class_page_counts_only_standing_errors_and_names_copiers(client, assignment, upload, run_jobs):
    upload(class_of(3))
    run_jobs()
    first = Essay.objects.get(title="Ученик 1")
    reviewing.decide(first, first.review.remarks[0].key, "dismissed")
    reviewing.add_remark(first, "Неверно", type="place", words="в Филях")
    response = client.get(reverse("class", args=[assignment.school_class_id]))
    overview = response.context["overview"]
    who = [(group.type, [essay.title[-1] for essay in group.essays]) for group in overview.types]
    assert who == [("date", ["2", "3"]), ("place", ["1"])]
    assert [group.fact for group in overview.repeated] == ["Факт о «1813»."]
    assert [len(copying.essays) for copying in overview.shared] == [3] and '<rect width="2"' in response.text


@pytest.mark.parametrize("deleted", ["essay", "assignment", "class"])
def test_deleting_leaves_nothing_derived(client, assignment, upload, run_jobs, deleted):
    upload(class_of(1))
    run_jobs()
    reviewing.open_link(essay := Essay.objects.get())
    suggest(essay, "Тарутинский манёвр")
    link = reverse("pupil-copy", args=[Essay.objects.get().link_token])
    row = {"essay": essay, "assignment": assignment, "class": assignment.school_class}[deleted]
    client.post(reverse(f"{deleted}-delete", args=[row.pk]))
    left = [repr(list(model._default_manager.values())) for model in apps.get_models()]
    assert not any(trace in rows for rows in left for trace in (str(essay.pk), "Ученик", "манёвр"))
    assert client.get(link).status_code == 404 and Assignment.objects.exists() == (deleted == "essay")


def test_a_pile_takes_turns_with_a_single_essay(assignment, make_user, monkeypatch, django_capture_on_commit_callbacks):
    """The batch lane has no worker here, as if a long import held it."""
    lane, order = deque(), []
    monkeypatch.setattr(queue, "wake", lambda job: job.lane == "interactive" and lane.append(job.pk))
    with django_capture_on_commit_callbacks(execute=True):
        assignments.upload(assignment, [SimpleUploadedFile("a.zip", zipped(class_of(20)))])
        single = submit_essay(make_user("other", "teacher"), SAMPLE_ESSAY).job.pk
    while lane:
        order.append(lane.popleft())
        with django_capture_on_commit_callbacks(execute=True):
            queue.run(EssayCheck, order[-1])
    assert order.index(single) == 2 and EssayCheck.objects.filter(state="done").count() == 21


def test_an_unreadable_file_is_replaced_on_its_own_page(client, assignment, upload, run_jobs):
    upload({"Ежова_7_assignsubmission_file/скан.jpg": b"\xff\xd8"})
    run_jobs()
    address = f"/essays/{assignment.essays.get().pk}/"
    assert f'href="{address}">Ежова</a>)' in client.get(f"/assignments/{assignment.pk}/").text
    assert f'action="{address}text/"' in client.get(address).text
    assert (
        "Not Russian at all, and kept."
        in client.post(f"{address}text/", {"text": "Not Russian at all, and kept."}).text
    )
    client.post(f"{address}text/", {"file": SimpleUploadedFile("эссе.txt", SAMPLE_ESSAY.encode())})
    run_jobs()
    assert "has its text already" in client.post(f"{address}text/", {"text": f"{SAMPLE_ESSAY} Ещё."}).text
    essay = assignment.essays.get()
    assert (essay.title, essay.moodle_participant, essay.job.state) == ("Ежова", "7", "done")
    assert essay.review.report.text == SAMPLE_ESSAY == bytes(essay.original.content).decode()


def test_an_essay_leads_to_its_neighbours_and_the_register_names_points_left(client, assignment, upload, run_jobs):
    upload({f"Ученик {number}.txt": SAMPLE_ESSAY for number in (10, 2, 1)})
    run_jobs()
    first, second, last = (f"/essays/{assignment.essays.get(title=f'Ученик {number}').pk}/" for number in (1, 2, 10))
    shown = client.get(second).text
    assert f'rel="prev" href="{first}"' in shown and f'rel="next" href="{last}"' in shown and "2 of 3" in shown
    assert 'rel="next"' not in client.get(last).text and assignment.title in client.get("/").text
    client.post(f"{second}finish/")
    assert f'given yet: <a href="{second}#score">Ученик 2</a></p>' in client.get(f"/assignments/{assignment.pk}/").text
