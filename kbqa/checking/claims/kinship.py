"""Finds who the essay says is whose son, wife or brother."""

from collections.abc import Iterator
from dataclasses import dataclass

from kbqa.checking.claims.arguments import TO_BE, can_be, subjects, verb_means
from kbqa.checking.context import Passage
from kbqa.linking.curated.mentions import PEOPLE, Mention
from kbqa.text.russian.phrases import KIN
from kbqa.text.russian.tokens import DASHES, vocabulary

_COPULAS = TO_BE | vocabulary("приходиться")
_NOT_BLOOD = vocabulary(
    "двоюродный троюродный приемный сводный крестный названый внучатый духовный якобы несостоявшийся будущий"
)


@dataclass(frozen=True)
class KinClaim:
    """`person` is the `word` (a token) of `relative`."""

    person: Mention
    word: int
    relative: Mention


def kin_claims(passage: Passage, nouns: frozenset[str] = KIN) -> Iterator[KinClaim]:
    """Other `nouns` find other ties that are worded alike: «Захар, слуга Обломова»."""
    sentence, tokens = passage.sentence, passage.sentence.tokens
    people = [m for m in passage.mentions if m.group in PEOPLE]
    for relative in people:
        if not relative.position.under(nouns) or not relative.clause.asserted or not can_be(relative, "gent"):
            continue
        if any(noun.means(KIN) for noun in relative.position.nouns[1:]):
            continue  # «брат жены царя»
        word = tokens.index(relative.position.nouns[0])
        if tokens[word].parses[0].plural or (word and tokens[word - 1].means(_NOT_BLOOD)):
            continue
        start = word
        while start > relative.clause.words.start and (
            tokens[start - 1].pos == "adj" or tokens[start - 1].word == "это"
        ):
            start -= 1
        clause, cases = relative.clause, tokens[word].cases
        others = [m for m in people if m is not relative]
        if verb_means(passage, clause, _COPULAS) and "ablt" in cases and not relative.position.preposition:
            named = [m for m in subjects(passage, clause) if m is not relative]
        else:
            # «Павел, сын Екатерины», «сын Екатерины Павел», «сын Екатерины — Павел»
            before = [m for m in others if m.words[-1] == start - 2 and sentence.word(start - 1) in (",", "(", *DASHES)]
            before = [m for m in before if clause.verb is None and not _is_listed(passage, m)]
            before = [m for m in before if sentence.word(start - 1) not in DASHES or can_be(m, "nomn")]
            before = [m for m in before if not _may_be_the_object(passage, m, word)]
            following = relative.words[-1] + 1
            following += sentence.word(following) in DASHES
            after = [
                m for m in others if m.words[0] == following or (m.position.start == following and m.position.is_core)
            ]
            named = [m for m in after if any(can_be(m, case) for case in cases)] or before
        for person in named[:1]:
            yield KinClaim(person, word, relative)
            joined = sentence.word(relative.words[-1] + 1) == "и" and tokens[word].lemma in ("сын", "дочь")
            for other in people if joined else ():  # «сын Петра III и Екатерины II»
                if other.words[0] == relative.words[-1] + 2 and other.entity.texts("sex") != relative.entity.texts(
                    "sex"
                ):
                    yield KinClaim(person, word, other)


def _may_be_the_object(passage: Passage, person: Mention, word: int) -> bool:
    """In «на свадьбе Василия II, сына Юрия оскорбили» the comma only closes the opening phrase."""
    tokens = passage.sentence.tokens
    verb = next((at for at, token in enumerate(tokens) if token.pos == "verb"), 0)
    opens = bool(person.position.preposition and person.position.nouns) and "accs" in tokens[word].cases
    has_an_object = any(token.case == "accs" and token.pos == "noun" for token in tokens[verb + 1 : verb + 4])
    return opens and verb > word and tokens[verb].has("tran") and not has_an_object


def _is_listed(passage: Passage, person: Mention) -> bool:
    """In «Пётр, сын Алексея и другие» the comma may only part the items of a list."""
    clauses = passage.sentence.clauses
    following = clauses[clauses.index(person.clause) + 1]
    joined = [at + 1 for at in following.words[:-1] if passage.sentence.word(at) == "и"]
    continues = any(
        passage.sentence.tokens[at].means(KIN) or "gent" in passage.sentence.tokens[at].cases for at in joined
    )
    return (bool(joined) and not continues) or person.position.under(KIN)
