"""The pupil's copy as a Word document, with each remark as a comment on its words."""

import gc
import re
from io import BytesIO
from itertools import pairwise

import docx
from django.template.loader import render_to_string
from django.utils.timezone import now
from django.utils.translation import gettext as _
from docx.document import Document
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from docx.text.run import Run

from webapp.desk.handback.copies import Copy
from webapp.desk.presentation import Note, fact_line, lines_of

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def word_file(copy: Copy, teacher: str) -> bytes:
    content = _written(copy, teacher)
    gc.collect(1)  # A document is a cycle of a few objects that hold 5 MB of XML, so a class's would pile up.
    return content


def _written(copy: Copy, teacher: str) -> bytes:
    document, teacher = _blank_document(), _safe(teacher)
    properties = document.core_properties
    properties.author, properties.title, properties.comments = teacher, _safe(copy.title), ""
    properties.created = properties.modified = now()
    document.add_heading(_safe(copy.title), 1)
    if copy.topic:
        document.add_paragraph().add_run(_safe(copy.topic)).italic = True
    runs = _add_text(document, copy)
    for note in copy.notes:
        if covered := [run for start, run in runs.items() if note.finding.span.start <= start < note.finding.span.end]:
            document.add_comment(covered, _safe(_comment(note)), author=teacher, initials=teacher[:1])
    _add_score(document, copy)
    document.save(content := BytesIO())
    return content.getvalue()


def _blank_document() -> Document:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height, page.left_margin, page.right_margin = Mm(210), Mm(297), Mm(25), Mm(20)
    font = document.styles["Normal"].font
    font.name, font.size = "Times New Roman", Pt(13)
    for language in document.styles.element.iter(qn("w:lang")):  # Or Word underlines every word as misspelt.
        language.set(qn("w:val"), "ru-RU")
    return document


def _add_text(document: Document, copy: Copy) -> dict[int, Run]:
    """A comment holds whole runs, so one starts wherever a remark starts or ends. Returns them by offset."""
    cuts = {offset for note in copy.notes for offset in (note.finding.span.start, note.finding.span.end)}
    runs = {}
    for line in lines_of(copy.text):
        paragraph = document.add_paragraph()
        for start, end in pairwise(sorted({line.start, line.end, *(c for c in cuts if line.start < c < line.end)})):
            runs[start] = paragraph.add_run(_safe(copy.text[start:end]))
    return runs


def _comment(note: Note) -> str:
    lines = [f"{note.label}. {note.finding.message}"]
    if note.finding.correction:
        lines.append(f"{_('Correction')}: {note.finding.correction}")
    return "\n".join([*lines, *map(fact_line, note.finding.evidence)])


def _add_score(document: Document, copy: Copy) -> None:
    total = render_to_string("desk/_total.html", {"score": copy.score}).strip()
    document.add_heading(_safe(f"{copy.rubric.title}: {total}"), 2)
    table = document.add_table(0, 2, "Table Grid")
    table.columns[0].width, table.columns[1].width = Mm(135), Mm(30)
    for criterion, points in copy.criteria:
        name, value = table.add_row().cells
        name.text = _safe(f"{criterion.name}. {criterion.title}")
        value.text = f"{'—' if points.value is None else points.value} / {criterion.max_points}"
    if copy.comment:
        document.add_heading(_("From the teacher"), 2)
        document.add_paragraph(_safe(copy.comment))


def _safe(text: str) -> str:
    return _NOT_XML.sub(" ", text.replace("\r\n", "\n"))
