from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.utils.translation import gettext as _

from essays.files.limits import MAX_CHARACTERS
from essays.files.lines import BadRecord
from essays.files.records import Record, read_records
from essays.files.refusals import RefusedEssay
from essays.files.text import vet
from essays.models import SUBJECTS, Rubric
from essays.rubrics.builtin import default_rubric, named_rubric
from essays.rubrics.scoring import Score
from kbqa.checking.report import Report
from webapp.desk.checking import check_text
from webapp.desk.presentation import Tally, fact_line, titles
from webapp.management.batch import BatchCommand, Result

AUTOMATIC = "auto"


class Command(BatchCommand):
    help = "Check the facts in essays. Nothing is saved."
    most_processes = 4

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help=".txt, .docx, .odt, .rtf, .pdf or .jsonl")
        parser.add_argument("--subject", choices=[*SUBJECTS, AUTOMATIC], default="", help="default: told from the text")
        parser.add_argument("--topic", default="", help="the topic or period, for essays that give none")
        parser.add_argument("--task-text", metavar="FILE", help="the set passage, for essays that give none")
        parser.add_argument("--rubric", help="a rubric's code; default: the subject's own")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[str], as_json: bool, **options: Any) -> None:
        given = Record(None, "", options["subject"], options["topic"], _set_passage(options["task_text"]))
        records = (record for name in files for record in read_records(name))
        self.work_through(records, partial(self.check_essay, given, options["rubric"]), as_json)

    def check_essay(self, given: Record, rubric_code: str | None, record: Record) -> Result:
        """What the record lacks is taken from the options, which are `given`."""
        subject, topic = record.subject or given.subject, record.topic or given.topic
        if refusal := _refusal(record, subject):
            raise BadRecord(refusal)
        self.prepare()
        chosen = _named_rubric(rubric_code) if rubric_code else None
        report = check_text(
            record.text, topic, "" if subject == AUTOMATIC else subject, record.task_text or given.task_text
        )
        rubric = chosen or default_rubric(report.subject, topic)
        score = rubric.score(report)
        return Result({**report.to_json(), "score": score.to_json()}, _for_people(record, report, rubric, score))


def _set_passage(name: str | None) -> str:
    if name is None:
        return ""
    record = next(read_records(name))
    if error := record.error or _refusal(record, ""):
        raise CommandError(f"{name}: {error}", returncode=2)
    return record.text


def _refusal(record: Record, subject: str) -> str:
    if subject not in ("", AUTOMATIC, *SUBJECTS):
        return _("There is no subject %(name)s. Choose from: %(names)s") % {
            "name": subject,
            "names": ", ".join(SUBJECTS),
        }
    if len(record.task_text) > MAX_CHARACTERS:
        return _("The set passage is longer than %(limit)d characters.") % {"limit": MAX_CHARACTERS}
    try:
        vet(record.text)
    except RefusedEssay as refusal:
        return str(refusal)
    return ""


def _named_rubric(slug: str) -> Rubric:
    try:
        return named_rubric(slug)
    except ValidationError as error:
        raise CommandError(error.message, returncode=2) from error


def _for_people(record: Record, report: Report, rubric: Rubric, score: Score) -> Iterator[str]:
    yield f"== {record.id} ({SUBJECTS[report.subject]})"
    for finding in sorted(report.findings, key=lambda finding: (finding.verdict != "error", finding.span)):
        verdict = _("Error") if finding.verdict == "error" else _("Doubt")
        yield f"{verdict}: «{' '.join(finding.span.of(report.text).split())}». {finding.message}"
        if finding.correction:
            yield f"    {_('Correction')}: {finding.correction}"
        for fact in finding.evidence:
            yield f"    {fact_line(fact)}"
    if report.works_without_text:
        yield _("No text to check quotes against: %(works)s.") % {"works": titles(report.works_without_text)}
    tally = Tally.of(report)
    yield _("Errors: %(errors)d. Doubts: %(doubts)d. Claims checked: %(checked)d, not checked: %(unchecked)d.") % {
        "errors": tally.errors,
        "doubts": tally.doubts,
        "checked": tally.checked,
        "unchecked": tally.unchecked,
    }
    points = ", ".join(f"{each.scale.name} {'?' if each.value is None else each.value}" for each in score.criteria)
    yield f"{rubric.title}: {score.total}/{score.maximum} ({points})"
    if score.pending:
        yield _("Left for the teacher: %(names)s") % {"names": ", ".join(score.pending)}
    yield ""
