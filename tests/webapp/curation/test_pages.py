import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from kbqa.store.missing import record_missing_names
from kbqa.store.models import MissingName
from kbqa.store.records import Name, Ref, Statement
from kbqa.store.sources import curator_source
from kbqa.store.times import parse_time
from tests.small_base import base, dates, edit, replace_statement
from webapp.curation.admin import PAGES
from webapp.curation.models import KnowledgeImport
from webapp.desk.checking import check_text
from webapp.jobs.queue import submit

pytestmark = pytest.mark.usefixtures("history")


@pytest.fixture
def client(client_of, curator):
    return client_of(curator)


def url(name, *arguments):
    return reverse(f"admin:curation_{name}", args=["history", *arguments])


def form_of(client, id):
    """The fields as a browser would send them untouched."""
    context = client.get(url("entry", id)).context
    forms = [context["form"], context["statements"].management_form, *context["statements"]]
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def upload(client, run_jobs, text):
    address = client.post(url("imports"), {"file": SimpleUploadedFile("таблица.csv", text.encode())}).url
    run_jobs()
    return address


def every_address():
    arguments = {
        "<slug:id>": ["kutuzov"],
        "<int:number>": [base().revision],
        "<int:pk>": [KnowledgeImport.objects.first().pk],
    }
    for name, (route, _view) in PAGES.items():
        if name != "text":  # It needs a text; see test_texts.py.
            yield url(name, *next((given for mark, given in arguments.items() if mark in route), []))
    yield url("history") + "?entry=kutuzov"
    yield url("merge", "kutuzov") + "?into=golenishchev"


def test_an_edit_changes_the_next_essay_check(client):
    def errors():
        report = check_text("Бородинское сражение произошло в 1809 году.", "")
        return [finding for finding in report.findings if finding.verdict == "error"]

    assert len(errors()) == 1
    client.post(url("entry", "borodino"), form_of(client, "borodino") | {"form-0-value": "26 августа 1809 г."})
    assert errors() == []


def test_saving_an_untouched_form_changes_nothing(client):
    edit("peter-1", names=(Name("ru", "Наполеон I"), Name("ru", "Пётр", loose=True), Name("zh", "彼得")))
    replace_statement("borodino", "огромные потери", value="Северная война")
    for entity in base():
        assert client.post(url("entry", entity.id), form_of(client, entity.id)).status_code == 302
    assert base().revision == 3


def test_a_new_entry_with_a_fact_typed_as_people_type(client):
    fields = {"seen": 1, "label": "Ярмарка", "type": "event", "form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 0}
    fact = {"form-0-property": "date", "form-0-value": "5 марта 1901", "form-0-rank": "normal", "form-1-rank": "normal"}
    id = client.post(url("add"), fields | fact).url.split("/")[-2]
    assert base()[id].statements == (Statement("date", parse_time("05.03.1901"), source=curator_source("curator")),)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"form-0-value": "31.02.1812"}, "не дата"),
        ({"form-1-value": "Суворов"}, "нет такой записи"),
        ({"form-1-start": "1813", "form-1-end": "1812"}, "Конец раньше начала"),
    ],
)
def test_a_bad_value_is_explained_and_the_typing_kept(client, change, message):
    page = client.post(url("entry", "borodino"), form_of(client, "borodino") | change | {"description": "набрано"}).text
    assert message in page
    assert "набрано" in page
    assert base().revision == 1


def test_the_second_of_two_curators_does_not_overwrite_the_first(client):
    opened = form_of(client, "borodino")
    edit("borodino", description="первый")
    page = client.post(url("entry", "borodino"), opened | {"description": "второй"}).text
    assert "Мешают более поздние изменения" in page
    assert "второй" in page
    assert base()["borodino"].description == "первый"


def test_deletion_says_what_refers_to_the_entry_and_is_undone(client):
    assert "Бородинское сражение" in client.get(url("delete", "bagration")).text
    client.post(url("delete", "bagration"), {"seen": 1})
    assert "bagration" in base()
    revision = client.post(url("delete", "bagration"), {"seen": 1, "with_references": ""}).url
    assert "bagration" not in base()
    assert client.get(url("entry", "bagration")).url == revision
    assert "<del><span>участник</span><span>Пётр Иванович Багратион" in client.get(revision).text
    client.post(revision)
    assert base()["borodino"].refs("took_part") == ["bagration"]


def test_a_duplicate_is_listed_until_it_is_merged(client):
    edit("golenishchev", names=base()["kutuzov"].names)
    assert "то же название" in client.get(url("consistency")).text
    client.post(url("merge", "golenishchev") + "?into=kutuzov", {"seen": 2})
    assert "Противоречий не найдено" in client.get(url("consistency")).text


def test_the_consistency_list_speaks_english(client):
    replace_statement("borodino", "bagration", value=Ref("northern-war"))
    page = client.get(url("consistency"), headers={"Accept-Language": "en"}).text
    assert "“Северная война” does not fit as “" in page
    assert "участник" not in page


def test_a_merge_warns_that_it_would_accept_two_dates(client):
    assert "начало: 1768 / 1787" in client.get(url("merge", "turkish-1787"), {"into": "turkish-1768"}).text
    assert "Даты у записей разные" not in client.get(url("merge", "golenishchev"), {"into": "kutuzov"}).text


def test_suggestions_fit_the_property(client):
    edit("borodino", names=(Name("ru", "Бой Кутузова"),))

    def suggested(prop):
        return {each["id"] for each in client.get(url("suggest"), {"q": "Кутуз", "property": prop}).json()["options"]}

    assert (suggested("took_part"), suggested("cause")) == ({"kutuzov"}, {"kutuzov", "borodino"})


def test_the_queue_adds_and_dismisses(client):
    record_missing_names("history", ["Тильзит", "Таким Образом"])
    first, second = MissingName.objects.order_by("text")
    client.post(url("missing"), {"name": first.pk, "dismiss": ""})
    id = client.post(url("missing"), {"name": second.pk, "type": "town"}).url.split("/")[-2]
    assert base()[id].type == "town"
    assert "Очередь пуста" in client.get(url("missing")).text


def test_an_import_writes_only_what_its_preview_showed(client, run_jobs):
    address = upload(client, run_jobs, "Бородинская битва;1813")
    assert KnowledgeImport.objects.get().status == "unchanged"
    client.post(address, {"other_dates": "add"})
    run_jobs()
    assert "в базе 26.08.1812, в файле 1813" in client.get(address).text
    edit("borodino", description="правка после предпросмотра")
    client.post(address, {"apply": ""})
    run_jobs()
    assert "база изменилась" in client.get(address).text
    assert dates("borodino") == ["26.08.1812"]
    for choice in ({"other_dates": "replace"}, {"apply": ""}):
        client.post(address, choice)
        run_jobs()
    assert dates("borodino") == ["1813"]
    assert base()["borodino"].description == "правка после предпросмотра"


def test_a_worker_that_takes_over_a_written_import_does_not_write_it_again(client, run_jobs):
    address = upload(client, run_jobs, "Парад;1945")
    client.post(address, {"apply": ""})
    job = KnowledgeImport.objects.get()
    job.perform()  # The first worker dies after the write.
    submit(job)
    run_jobs()
    assert (KnowledgeImport.objects.get().revision, base().revision) == (2, 2)


def test_an_import_with_errors_cannot_be_applied(client, run_jobs):
    address = upload(client, run_jobs, "Парад;1945\nЯрмарка;когда-то")
    client.post(address, {"apply": ""})
    run_jobs()
    assert "строка 2" in client.get(address).text
    assert base().revision == 1


def test_only_curators_get_in(client, client_of, teacher, run_jobs):
    upload(client, run_jobs, "Парад;1945")
    outsider = client_of(teacher)
    for address in every_address():
        assert client.get(address).status_code == 200
        assert "/login/" in outsider.get(address).url
        assert "/login/" in outsider.post(address).url


@pytest.mark.django_db(transaction=True)
def test_in_a_browser_a_fact_is_added_from_the_suggestions(page, live_server, client):
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}]
    )
    page.goto(live_server.url + url("entries") + "?q=бородинской битве")
    page.get_by_role("link", name="Бородинское сражение").click()
    page.get_by_role("button", name="Добавить факт").click()
    row = page.locator(".statement").last
    row.get_by_label("Свойство").select_option("led")
    row.get_by_label("Значение").fill("багратиону")
    row.locator(".suggestions li").wait_for()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    row.get_by_label("список полон").uncheck()
    page.get_by_role("button", name="Сохранить").click()
    page.get_by_text("Сохранено").wait_for()
    assert base()["borodino"].refs("led") == ["kutuzov", "napoleon", "bagration"]
    assert not base()["borodino"].is_complete("led")
    assert faults == []
    connection.close()  # Inside Playwright's event loop Django opens a connection of its own.
