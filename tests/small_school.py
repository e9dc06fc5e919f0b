"""Rows of every kind that a page lists, with markup and a formula in each field that a user writes."""

import json
from io import BytesIO
from itertools import count

import msgspec
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.timezone import now

from dialog.scenarios.models import StoredScenario
from essays.models import Assignment, Rubric, SchoolClass
from kbqa.answers import Answer, Edge, Evidence, Item
from kbqa.graph.models import PatternSet
from kbqa.store.document import ARTICLE, FAQ, TEXT, Document
from kbqa.store.documents import write_documents
from kbqa.store.loading import current_base
from kbqa.store.missing import record_missing_names
from kbqa.store.models import KnowledgeBase, Revision
from kbqa.store.rdf.importing import import_file
from kbqa.store.rdf.vocabulary import entity_iri
from kbqa.store.records import Entity, Name, Ref, Statement
from kbqa.store.times import parse_time
from kbqa.store.writing import write
from tests.samples import SAMPLE_ESSAY, zipped
from webapp.accounts.models import ApiToken, User
from webapp.chat.models import Speaker
from webapp.chat.replying import EntityCard, Reply
from webapp.curation.models import KnowledgeImport, TextImport
from webapp.desk import actions, assignments, reviewing, suggesting
from webapp.desk.models import EssayCheck
from webapp.graphs.models import GraphJob
from webapp.jobs import queue
from webapp.jobs.models import Worker

MARKUP = """<xss>"xss'xss"""
SCRIPT_URL = "javascript:xss"
LONG_WORD = "длинношеее" * 4
HUB = "hub"


class School:
    """One teacher, who is an administrator too, so that every page opens."""

    def __init__(self):
        self.fields, self._numbers = set(), count(1)
        self.teacher = User.objects.create_user("teacher", role="admin", full_name=self.typed("teacher"))
        self.rubric, self.speaker = self._rubric(), Speaker.objects.create(user=self.teacher)
        self.assignment = self._assignment(self._class())
        self.conversation = self._conversation()
        self.grow()
        self.essay = self.assignment.essays.exclude(link_token=None).earliest("created_at")

    def typed(self, field):
        self.fields.add(field)
        return f"={field}{MARKUP}{next(self._numbers)}{LONG_WORD}"

    def grow(self):
        """Adds a row to every list."""
        self._add_people()
        self._add_essays()
        self._add_talk()
        self._add_knowledge()
        self._add_jobs()

    def answer(self):
        subject, value = (Item(self.typed("item"), entity_iri("history", HUB), "history") for _ in range(2))
        fact = Evidence(self.typed("fact"), SCRIPT_URL, base="history", edge=Edge(subject, self.typed("edge"), value))
        passage = Evidence(self.typed("passage"), self.typed("source"), "text-0", heading=self.typed("heading"))
        sentence, query = self.typed("sentence"), self.typed("query")
        return Answer("list", "graph", 0.9, (value,), sentence, query, (fact, passage), namesakes=(subject,))

    def _rubric(self):
        words = {name: self.typed("rubric") for name in ("title_ru", "exam", "source")}
        return Rubric.objects.create(slug=f"own-{next(self._numbers)}", **words)

    def _class(self):
        return SchoolClass.objects.create(owner=self.teacher, name=self.typed("class"))

    def _assignment(self, school_class):
        words = {name: self.typed(name) for name in ("title", "topic", "task_text")}
        return Assignment.objects.create(school_class=school_class, rubric=self.rubric, **words)

    def _conversation(self):
        return self.speaker.conversations.create(title=self.typed("conversation"), bases=["history"])

    def _add_people(self):
        user = User.objects.create_user(f"user{next(self._numbers)}", full_name=self.typed("user"))
        for author in (user, self.teacher):
            LogEntry.objects.log_actions(author.pk, [self.teacher], CHANGE, self.typed("log"))
        ApiToken.issue(self.teacher, self.typed("token"))

    def _add_essays(self):
        name = f"-К{next(self._numbers)}"
        self.rubric.criteria.create(name=name, title_ru=self.typed("criterion"), max_points=2, rule="teacher")
        text = f"{SAMPLE_ESSAY}\n{self.typed('essay')}"
        in_moodle = f"{self.typed('pupil')}_{next(self._numbers)}_assignsubmission_file/эссе.txt"
        archive = SimpleUploadedFile("a.zip", zipped({in_moodle: text, f"{self.typed('scan')}.jpg": b"\xff\xd8"}))
        essays = assignments.upload(self.assignment, [archive]).essays
        for assignment in (None, self._assignment(self._class()), self._assignment(self.assignment.school_class)):
            file = SimpleUploadedFile(f"{self.typed('file')}.txt", text.encode())
            essays.append(actions.submit_essay(self.teacher, file=file, assignment=assignment, rubric=self._rubric()))
        for essay in essays:
            queue.run(EssayCheck, essay.job.pk)
        for essay in actions.essays_of(self.teacher).filter(assignment=self.assignment).exclude(text=""):
            start = len(essay.decisions.all())
            reviewing.add_remark(essay, self.typed("remark"), self.typed("correction"), start=start, end=start + 9)
            actions.change_essay(essay, comment=self.typed("comment"))
            suggesting.suggest(essay, self.typed("excerpt"), self.typed("suggestion"))
            reviewing.open_link(essay)

    def _add_talk(self):
        self._conversation()
        answer = self.answer()
        cards, offered = (EntityCard(answer.answers[0], self.typed("card")),), (self.typed("offered"),)
        reply = Reply(self.typed("reply"), "questions", answer.evidence, cards, offered, "ru", MARKUP, "", "", 0)
        exchanges, said = self.conversation.exchanges, self.typed("message")
        exchanges.create(number=exchanges.count() + 1, said=said, stored_reply=msgspec.to_builtins(reply))
        self.speaker.memories.create(subject="i", relation="has_hobby", object=self.typed("attribute"), negated=False)
        text = f'title: {self.typed("scenario")}\nwhen "слово" -> a\nstate a\n  say: {self.typed("line")}'
        StoredScenario.objects.create(name=f"own-{StoredScenario.objects.count()}", text=text)

    def _add_knowledge(self):
        """Each revision is larger than the last."""
        size, author = KnowledgeBase.objects.count() + 1, self.teacher.full_name
        base = KnowledgeBase.objects.create(name=f"own-{size}" if size > 1 else "history")
        PatternSet.objects.create(base=base, text=f"# {self.typed('pattern')}")
        cited = {"source": self.typed("source"), "checked_against": self.typed("check")}
        reversed_years = Statement("start", parse_time("1850")), Statement("end", parse_time("1840"))
        facts = (*reversed_years, Statement("effect", self.typed("value"), **cited), Statement("cause", Ref(HUB)))
        links = tuple(Statement("cause", Ref(f"event-{number}"), source=SCRIPT_URL) for number in range(size))
        entities = [self._entity(f"event-{number}", "event", facts) for number in range(size)]
        entities += [self._entity(HUB, "event", links), self._entity(f"work-{size}", "work", ())]
        revision = Revision(kind="edit", author=author, summary=self.typed("revision"))
        write("history", entities, revision, current_base("history").revision)
        documents = [
            Document(f"{kind}-{number}", *map(self.typed, (kind, "words", "author")), source=SCRIPT_URL, kind=kind)
            for kind in (TEXT, ARTICLE, FAQ)
            for number in range(size)
        ]
        write_documents("history", documents, Revision(author=author))
        record_missing_names("history", [self.typed("missing")])
        triple = f"<e:{size}> <e:in> <{entity_iri('history', HUB)}>; <e:says> {json.dumps(self.typed('literal'))} ."
        import_file("history", f"{self.typed('graph')}.ttl", BytesIO(triple.encode()), author)

    def _entity(self, id, type, facts):
        names = (Name("ru", self.typed("label")), Name("ru", self.typed("alias")))
        return Entity(id, type, names, facts, self.typed("description"), reading=SCRIPT_URL)

    def _add_jobs(self):
        sent = {"base": "history", "author": self.teacher.full_name, "language": "ru"}
        rows = "".join(f"Парад {self.typed('row')};1945\n" for _ in range(KnowledgeBase.objects.count()))
        table = KnowledgeImport.objects.create(file_name=f"{self.typed('table')}.csv", data=rows.encode(), **sent)
        queue.run(KnowledgeImport, table.pk)
        failed = sent | {"state": "failed", "finished_at": now(), "error": self.typed("failure")}
        TextImport.objects.create(file_name=self.typed("book"), **failed)
        GraphJob.objects.create(name=self.typed("dump"), kind="graph", **failed)
        Worker.objects.create(name=self.typed("worker"), queues=["batch"])
