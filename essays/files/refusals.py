"""Why an essay is not accepted."""

from django.utils.translation import gettext as _


class RefusedEssay(ValueError):
    """The message names the cause and the way out, in the reader's language."""


def encrypted() -> RefusedEssay:
    return RefusedEssay(_("The file is protected by a password. Open it, save a copy without one and send the copy."))


def scanned() -> RefusedEssay:
    return RefusedEssay(
        _("This is a scan or a photo: it holds a picture, not text. Recognise the text (OCR) or type it, then send it.")
    )


def too_intricate() -> RefusedEssay:
    return RefusedEssay(_("The document has far more formatting than an essay needs. Paste its text instead."))


def too_long(limit: int) -> RefusedEssay:
    return RefusedEssay(_("The text is far longer than the limit of %d characters. Split it.") % limit)


def unsupported() -> RefusedEssay:
    return RefusedEssay(_("Svod does not read this kind of file. Send one essay as .docx, .odt, .rtf, .txt or PDF."))


def damaged() -> RefusedEssay:
    return RefusedEssay(_("The file is damaged. Open it and save it again, or paste the text instead."))
