"""Who does what to what in a clause."""

from kbqa.checking.context import Passage
from kbqa.linking.curated.mentions import PEOPLE, Mention
from kbqa.text.russian.clauses import Clause
from kbqa.text.russian.tokens import DASHES, Token, vocabulary

_UNFOLDS = vocabulary(
    "произойти происходить состояться длиться продлиться продолжаться начаться закончиться завершиться"
)
TO_BE = vocabulary("быть являться стать становиться")
_COPULAS = TO_BE | vocabulary("считаться оставаться приходиться")


def verb_of(passage: Passage, clause: Clause) -> Token | None:
    return None if clause.verb is None else passage.sentence.tokens[clause.verb]


def verb_means(passage: Passage, clause: Clause, words: frozenset[str]) -> bool:
    verb = verb_of(passage, clause)
    return verb is not None and (verb.means(words) or verb.lemma.removesuffix("ся") in words)


def has_word(passage: Passage, clause: Clause, words: frozenset[str]) -> bool:
    return any(passage.sentence.tokens[at].means(words) for at in clause.words)


def covers(mention: Mention, position: int) -> bool:
    """Whether the token is the mention, or the title or noun that heads its group."""
    return mention.position.start <= position <= mention.words[-1]


def follows_noun(passage: Passage, clause: Clause, start: int) -> bool:
    """Whether a phrase that starts here may describe the noun before it rather than the verb."""
    sentence = passage.sentence
    if start <= clause.words.start or sentence.in_date[start - 1] or sentence.tokens[start - 1].pos != "noun":
        return False
    return start - 1 not in sentence.subjects(clause)


def is_only_an_aim(passage: Passage, mention: Mention) -> bool:
    """«просили созвать собрание»: it hangs on an infinitive, not on the clause's own verb."""
    verb, tokens = mention.clause.verb, passage.sentence.tokens
    return verb is not None and any(tokens[at].pos == "infinitive" for at in range(verb + 1, mention.words[0]))


def understood(passage: Passage, clause: Clause) -> list[Mention]:
    """The mentions outside a clause that it speaks of: its inherited subject, or the noun that it describes."""
    sentence = passage.sentence
    outer = [mention for mention in passage.mentions if not mention.verbal and not passage.is_nested(mention)]
    if clause.subject_clause:
        if _is_impersonal(passage, clause, clause.subject_clause):
            return []
        subjects = sentence.subjects(clause.subject_clause)
        return [m for m in outer if m.clause is clause.subject_clause and any(covers(m, at) for at in subjects)]
    opening = sentence.tokens[clause.words.start]
    if clause.kind == "relative" and not (opening.lemma == "который" and opening.cases & {"nomn", "accs"}):
        return []
    outer = [mention for mention in outer if mention.entity.type != "office"] + outer  # «царь Пётр» is Пётр.
    hosts = [
        next((m for m in outer if at in m.words or (m.position.is_core and covers(m, at))), None) for at in clause.hosts
    ]
    if not hosts or hosts[0] is None:
        return []
    # Of «армия в войне, которая длилась» only the war can last.
    only_fit = hosts[0].group == "event" and verb_means(passage, clause, _UNFOLDS)
    return [hosts[0]] if only_fit or all(host is hosts[0] for host in hosts) else []


def _is_impersonal(passage: Passage, clause: Clause, earlier: Clause) -> bool:
    """In «царь умер, а через год отменили указ» the plural verb is not the tsar's."""
    own, other = verb_of(passage, clause), verb_of(passage, earlier)
    return own is not None and other is not None and own.pos == "verb" and own.has("plur") and other.has("sing")


def can_be(mention: Mention, case: str) -> bool:
    """Whether the name's form allows this case. «Александра» is no nominative for a man."""
    gender = "femn" if "ж" in mention.entity.texts("sex") else "masc"
    for token in (mention.sentence.tokens[at] for at in mention.words):
        if (
            token.parses
            and not token.is_initial
            and (mention.group in PEOPLE or token is mention.sentence.tokens[mention.head])
        ):
            if (
                mention.group in PEOPLE
                and token.text in mention.entity.label.split()
                and token.word.endswith(("ов", "ев", "ин", "ий", "ый", "ич"))
            ):
                if case != "nomn":  # The dictionary takes a surname that it lacks, «Паратов», for a genitive plural.
                    return False
                continue
            own = [
                p for p in token.parses if mention.group in PEOPLE and p.gender == gender and not p.plural
            ] or token.parses
            if not any(parse.case == case for parse in own) and not (
                gender == "femn" and token.word[-1] not in "аяуюйиые"
            ):
                return False
    return True


def _people(passage: Passage, clause: Clause, case: str) -> list[Mention]:
    people = passage.mentions_in(clause, *PEOPLE)
    return [m for m in people if m.position.is_core and not passage.is_nested(m) and can_be(m, case)]


def subjects(passage: Passage, clause: Clause) -> list[Mention]:
    """The people who are the grammatical subject."""
    outside = [
        m
        for m in understood(passage, clause)
        if m.group in PEOPLE and (clause.hosts or (not m.position.nouns and can_be(m, "nomn")))
    ]
    own = _people(passage, clause, "nomn")
    if clause.kind == "relative" and (own or passage.sentence.subjects(clause)):
        return own
    return own or outside


def agents(passage: Passage, clause: Clause) -> list[Mention]:
    """The people who do what the clause's verb says: «Пётр издал», «издан Петром»."""
    verb = verb_of(passage, clause)
    if verb is None:
        return []
    if verb.has("pssv"):
        return [m for m in _people(passage, clause, "ablt") if not can_be(m, "nomn")]
    return subjects(passage, clause)


def patients(passage: Passage, clause: Clause) -> list[Mention]:
    """The people to whom it is done: «убил Павла», «Павел был убит»."""
    verb = verb_of(passage, clause)
    if verb is None:
        return []
    if verb.has("pssv"):
        return subjects(passage, clause)
    return [m for m in _people(passage, clause, "accs") if not can_be(m, "nomn")]


def described(passage: Passage, clause: Clause, start: int, any_verb: bool = False) -> list[Mention]:
    """The people whom the phrase at `start` describes: «Блок был символистом», «Блок — символист»."""
    sentence = passage.sentence
    if clause.verb is not None:
        return subjects(passage, clause) if any_verb or verb_means(passage, clause, _COPULAS) else []
    while start > clause.words.start and (
        sentence.tokens[start - 1].pos in ("adj", "participle") or sentence.word(start - 1) == "это"
    ):
        start -= 1
    if start != clause.words.start or sentence.word(start - 1) not in DASHES:
        return []
    before = [m for m in passage.mentions if m.group in PEOPLE and m.words[-1] == start - 2]
    return [m for m in before if m.position.is_core and can_be(m, "nomn")]
