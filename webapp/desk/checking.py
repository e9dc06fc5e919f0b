"""This process's checker, kept in step with the knowledge store."""

from essays.models import SUBJECTS
from kbqa.checking.report import Report
from kbqa.passages.quotes.snapshots import current_library
from kbqa.store.loading import current_base
from webapp.desk.sample import SAMPLE_TOPIC, sample_text

HISTORY, LITERATURE = "history", "literature"
_ON_LITERATURE = (
    "В романе Пушкина «Евгений Онегин» Онегин убивает Ленскаго: «Мой дядя самых честных правил, когда не в шутку»."
)


def check_text(text: str, topic: str = "", subject: str = "", task_text: str = "") -> Report:
    from kbqa.checking.checker import Checker  # A heavy import, which a site with separate workers never needs.

    if subject == HISTORY:  # It need not wait while the other base loads or new texts are indexed.
        return Checker(current_base(HISTORY)).check(text, topic, subject, task_text)
    checker = Checker(current_base(HISTORY), current_base(LITERATURE), current_library(LITERATURE))
    return checker.check(text, topic, subject, task_text)


def base_of(subject: str) -> str:
    """The base whose curators hear of what an essay in this subject lacked."""
    return HISTORY if subject == "history" else LITERATURE


def warm_up() -> None:
    """Load the bases, the models and each subject's indexes now, so that the first essay does not wait for them."""
    for subject in SUBJECTS:
        check_text(f"{sample_text()}\n{_ON_LITERATURE}", SAMPLE_TOPIC, subject)
