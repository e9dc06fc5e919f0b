"""Decoding, tidying and vetting the text of an essay."""

import re
import unicodedata

from django.utils.translation import gettext as _

from essays.files.limits import MAX_CHARACTERS
from essays.files.refusals import RefusedEssay
from kbqa.text.encodings import decoded

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x1f\x7f\xad\u200b-\u200f\u2060\ufeff\ufffc\ufffe\uffff\ud800-\udfff]"
    "(?<![\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]\u200d)"  # This joiner makes one emoji of two.
)
_RUSSIAN = re.compile("[а-яё]", re.IGNORECASE)
_CYRILLIC = re.compile("[\u0400-\u052f]")


def decode(data: bytes) -> str:
    if (text := decoded(data)) is None:
        raise RefusedEssay(_("The file is not text in a known encoding. Save it as UTF-8 text or as .docx."))
    return text


def tidy(text: str) -> str:
    """One paragraph a line, however the editor saved it."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\u2011", "-")
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))


def one_line(text: str) -> str:
    return tidy(text).replace("\n", " ")


def vet(text: str) -> None:
    """Refuse a text that cannot be checked."""
    if len(text) > MAX_CHARACTERS:
        raise RefusedEssay(
            _("The text has %(count)d characters, and the limit is %(limit)d. Send one essay at a time.")
            % {"count": len(text), "limit": MAX_CHARACTERS}
        )
    if not text.strip():
        raise RefusedEssay(_("The essay is empty. Choose another file or paste the text."))
    russian, cyrillic = len(_RUSSIAN.findall(text)), len(_CYRILLIC.findall(text))
    # Ukrainian, Belarusian and Kazakh have 6% or more of Cyrillic letters that Russian lacks.
    if russian <= sum(map(str.isalpha, text)) / 2 or russian < 0.97 * cyrillic:
        raise RefusedEssay(
            _(
                "The text is not in Russian, and Svod checks only Russian essays. "
                "If it is Russian, the file's encoding is broken: paste the text instead."
            )
        )
