"""Whether a passage speaks of everything that a question asks."""

from kbqa.graph.language.lexicon import relation_phrases
from kbqa.graph.language.phrases import Mask, mask_of, union, units_of
from kbqa.graph.language.verbs import verbs_in
from kbqa.graph.language.wording import Wording, read

_OF_ANY_DEED = ("date", "location")  # Their words are no synonyms: «написать» and «состояться» are both among them.


def covers(passage: str, question: str, language: str, sentence: str = "") -> bool:
    """Each word is there, and each verb in the answer's own `sentence`. Names are left out: a passage says "he"."""
    wording = read(question, language)
    verbs = verbs_in(wording, 0)
    needless = (
        wording.capitals | wording.quoted | wording.marked("kinds") & ~verbs | wording.marked("operators", "check")
    )
    needless |= wording.marked("asking") | wording.marked("idle")
    missing = wording.content & ~_met(wording, passage, verbs) & ~needless
    return not missing and not (sentence and verbs & ~_met(wording, sentence, verbs))


def _met(wording: Wording, text: str, verbs: Mask) -> Mask:
    """The words that the text has, or has another word for the same relation."""
    units = units_of(text)
    forms = {form for unit in units for form in unit.forms}
    told = {relation for _, (relation, _) in relation_phrases().find(units)}
    met = mask_of(at for at, unit in enumerate(wording.units) if not forms.isdisjoint(unit.forms))
    particular = union(mask for mask, (relation, _) in wording.relations if relation.name not in _OF_ANY_DEED)
    for mask, (relation, role) in wording.relations:
        is_vague = relation.name in _OF_ANY_DEED and mask & particular
        if relation in told and not is_vague and not (role == "subject_is" and mask & verbs):  # "Filmed" is no film.
            met |= mask
    return met
