"""Initials, a first name or a patronymic that are not the person's."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from kbqa.checking.checks.check import evidence, verdict
from kbqa.checking.claims.titles import WRITER_NOUNS
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Evidence, Finding, Mark
from kbqa.linking.curated.context import WELL_KNOWN
from kbqa.linking.curated.initials import is_own_name
from kbqa.linking.curated.mentions import Mention
from kbqa.linking.personal_names import name_parts
from kbqa.store.records import Entity
from kbqa.store.times import Years
from kbqa.store.wording import further_reading
from kbqa.text.russian.morphology import normalised, stem
from kbqa.text.russian.phrases import KIN
from kbqa.text.russian.tokens import OPENING_QUOTES, Token, vocabulary

_GROWN_UP = 20
_CLASSIC = 8
_PET_NAME = re.compile(r"(?:[шнчть]к|[ую]ш|[ую]н)(?:[аеиую]|[ое]й|я)$")
_INTRODUCTION = 4
_ACQUAINTANCES = KIN | vocabulary(
    "друг подруга приятель сосед соседка одноклассник одноклассница знакомый учитель учительница тренер прадед "
    "прадедушка прабабушка мама папа товарищ"
)
_OF_A_WRITER = WRITER_NOUNS | vocabulary(
    "герой героиня персонаж мастер художник гений лирик сатирик баснописец романист публицист реалист романтик "
    "создатель творец представитель человек современник психолог гуманист мыслитель знаток певец фронтовик лауреат "
    "соотечественник земляк читатель рассказчик повествователь фантаст сказочник символист футурист акмеист"
)
_RENOWNED = vocabulary("великий величайший гениальный знаменитый классик русский")
_OF_WRITING = WRITER_NOUNS | vocabulary(
    "написать писать создать произведение роман повесть рассказ поэма стихотворение пьеса творчество лирика текст"
)


class WrongName:
    wrong = (
        "Реформы готовил А. А. Сперанский.",
        "Аграрную реформу провёл Павел Аркадьевич Столыпин.",
        "Армией командовал Михаил Иванович Кутузов.",
    )
    right = (
        "Реформы готовил М. М. Сперанский.",
        "Аграрную реформу провёл Столыпин П.А.",
        "Командующим назначил Кутузова Александр.",
        "Мой сосед Андрей Столыпин работает врачом.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for mention in (m for passage in essay.passages for m in passage.mentions if m.misnamed):
            person = _nearest(mention)
            if _may_be_namesake(essay, mention) or _is_somebody_else(essay, mention) or _is_pet_name(mention):
                continue
            famous = len(essay.base.incoming(person)) >= WELL_KNOWN
            if _is_at_hand(essay, person) or (person.group == "person" and (famous or essay.period)):
                right, proved = full_name(person), _is_that_person(essay, mention, person, famous)
                message = f"Имя или инициалы не совпадают: в базе — {right}."
                yield Finding(mention.span, "name", verdict(proved), message, right, name_evidence(essay, person))
        for passage in essay.passages:
            yield from _wrong_patronymics(essay, passage)


def _wrong_patronymics(essay: Essay, passage: Passage) -> Iterator[Finding]:
    """«Антон Петрович Чехов», where the first two words were taken for somebody else's name."""
    sentence = passage.sentence
    for mention in (m for m in passage.mentions if len(m.words) == 1 and m.head > 1 and not m.refers_back):
        person, (given, patronymic) = mention.entity, sentence.tokens[mention.head - 2 : mention.head]
        if not (mention.sure and patronymic.capital and patronymic.has("Patr") and is_own_name(given, person)):
            continue
        own = [normalised(name)[:4] for reading in mention.readings for name in name_parts(reading).patronymics]
        well_known = person.group == "character" or len(essay.base.subjects(person, "author")) >= _CLASSIC
        in_one_case = patronymic.cases & given.cases & sentence.tokens[mention.head].cases
        differs = (
            bool(own) and patronymic.word[:4] not in own and stem(patronymic.word) not in normalised(essay.task_text)
        )
        if well_known and in_one_case and differs and not is_pupils_own(mention):
            right, span = full_name(person), given.span.joined(mention.span)
            message = f"Отчество не совпадает: в базе — {right}."
            yield Finding(span, "name", "error", message, right, name_evidence(essay, person))


def _is_somebody_else(essay: Essay, mention: Mention) -> bool:
    """A person in the set passage, a woman who bears a man's surname, or one introduced as somebody else."""
    words = [mention.sentence.tokens[at] for at in mention.words]
    in_passage = re.search(r"\w*\s+".join(re.escape(stem(token.word)) for token in words), normalised(essay.task_text))
    if in_passage and len(words[0].word) > 1:
        return True
    is_woman = len(words[0].word) > 1 and all(parse.gender == "femn" for parse in words[0].parses)
    is_man = "ж" not in mention.entity.texts("sex")
    is_writer = mention.group == "person" and bool(essay.base.subjects(mention.entity, "author"))
    return is_pupils_own(mention) or (is_writer and ((is_woman and is_man) or _has_another_calling(mention)))


def _is_pet_name(mention: Mention) -> bool:
    """«Алёшка Карамазов»: no base lists every diminutive."""
    word = mention.sentence.tokens[mention.words[0]].word
    given = (normalised(name) for person in mention.readings for name in name_parts(person).given)
    return len(mention.words) == 2 and bool(_PET_NAME.search(word)) and any(name[:3] == word[:3] for name in given)


def _introduction(mention: Mention) -> list[Token]:
    """The nouns and their attributes just before a name: «мой дед,», «брат писателя»."""
    found: list[Token] = []
    for token in reversed(mention.sentence.tokens[max(0, mention.words[0] - _INTRODUCTION) : mention.words[0]]):
        if token.pos in ("noun", "adj") or token.lemma in ("мой", "наш"):
            found.append(token)
        elif found or token.word not in (",", "зовут"):
            break
    return found


def is_pupils_own(mention: Mention) -> bool:
    """Introduced as the pupil's friend or relative."""
    words = _introduction(mention)
    return any(token.lemma in ("мой", "наш") for token in words) and any(t.means(_ACQUAINTANCES) for t in words)


def _has_another_calling(mention: Mention) -> bool:
    """«актёр Михаил Чехов», «брат писателя Сергей Толстой», but not «герои Михаила Чехова»."""
    name = mention.sentence.tokens[mention.words[-1]]
    nouns = [t for t in _introduction(mention) if t.pos == "noun" and t.has("anim") and not t.has("Name", "Surn")]
    alike = [noun for noun in nouns if noun.case in name.cases and not noun.parses[0].plural]
    if any(noun.means(WRITER_NOUNS) for noun in alike) and not any(noun.means(KIN) for noun in alike):
        return False
    return any(not noun.means(_OF_A_WRITER) and noun.lemma not in mention.entity.description for noun in alike)


def _is_that_person(essay: Essay, mention: Mention, person: Entity, famous: bool) -> bool:
    if mention.typo:
        return False
    if person.group == "character":
        return _has_company(essay, mention, person)
    classic = len(essay.base.subjects(person, "author")) >= _CLASSIC
    only_bearer = len(mention.readings) == 1 and (famous or _is_named_rightly(essay, mention))
    if classic and (_may_be_relative(essay, mention) or _has_other_initials(essay, mention)):
        return False
    return _is_at_hand(essay, person) or classic or only_bearer


def _may_be_relative(essay: Essay, mention: Mention) -> bool:
    """Another first name, written out, with no word of fame or of writing to show that the classic is meant."""
    tokens = mention.sentence.tokens
    first = tokens[mention.words[0]]
    if essay.period or len(first.word) == 1 or is_own_name(first, mention.entity) or _is_swapped(mention):
        return False
    if len(mention.words) == 2 and not _is_at_hand(essay, mention.entity):
        return not any(token.means(_RENOWNED) for token in tokens)
    of_writing = any(token.means(_OF_WRITING) for token in tokens) or any(
        m.group == "work" and m.sentence is mention.sentence for passage in essay.passages for m in passage.mentions
    )
    return not of_writing and (any(token.means(KIN) for token in tokens) or not _is_at_hand(essay, mention.entity))


def _has_other_initials(essay: Essay, mention: Mention) -> bool:
    """«В. Л. Пушкин»: neither initial is the classic's, and the sentence names no work of his and no fame."""
    tokens, parts = mention.sentence.tokens, name_parts(mention.entity)
    initials = {tokens[at].word for at in mention.words if len(tokens[at].word) == 1}
    own = {normalised(name)[0] for name in (*parts.given[:1], *parts.patronymics[:1])}
    works = essay.base.subjects(mention.entity, "author")
    named = (m.entity for passage in essay.passages if passage.sentence is mention.sentence for m in passage.mentions)
    is_the_classic = any(entity in works for entity in named) or any(token.means(_RENOWNED) for token in tokens)
    return len(initials) == 2 and initials.isdisjoint(own) and not is_the_classic


def _has_company(essay: Essay, mention: Mention, character: Entity) -> bool:
    """A lone «Иван Соколов» may be anybody: the work, its writer or cast, or a right first name must point to him."""
    base = essay.base
    works = base.values(character, "appears_in")
    cast = (other for work in works for other in base.subjects(work, "appears_in"))
    company = {*works, *cast, *(author for work in works for author in base.values(work, "author"))}
    named = {*essay.about, *(m.entity for passage in essay.passages for m in passage.mentions if m is not mention)}
    half_right = any(is_own_name(mention.sentence.tokens[at], character) for at in mention.words[:-1])
    return half_right or not company.isdisjoint(named)


def _is_at_hand(essay: Essay, person: Entity) -> bool:
    """Whether the essay discusses a work that the person wrote or appears in."""
    return not essay.works.isdisjoint(
        (*essay.base.values(person, "appears_in"), *essay.base.subjects(person, "author"))
    )


def _nearest(mention: Mention) -> Entity:
    """Of several bearers of a surname, the one whose name is most like what is written."""
    written = " ".join(mention.sentence.tokens[at].text for at in mention.words)
    if len(written.split()[0]) == 1 or mention.group != "character":
        return mention.entity
    return min(
        mention.readings,
        key=lambda person: min(
            (OSA.distance(written.split()[0], name) for name in name_parts(person).given), default=99
        ),
    )


def _may_be_namesake(essay: Essay, mention: Mention) -> bool:
    """Somebody whom the base lacks: of another time, or with both first name and patronymic written out and
    different.
    """
    assert mention.misnamed
    person, sentence = mention.entity, mention.sentence
    known_as = {stem(normalised(word)) for word in re.split(r"[ -]", person.label)}
    if person.group == "person" and not any(stem(sentence.tokens[at].lemma) in known_as for at in mention.words[-2:]):
        return True  # Matched by a birth name or a pen name only.
    if sentence.word(mention.words[-1] + 1) in OPENING_QUOTES or (
        person.group == "character" and _is_at_hand(essay, person)
    ):
        return False
    years = mention.entity.years
    if essay.period and years and Years(years.first + _GROWN_UP, years.last).gap(essay.period.years) > 5:
        return True
    written = [
        token for token in mention.sentence.tokens if mention.misnamed.contains(token.span) and len(token.word) > 1
    ]
    return len(written) > 1 and not _is_swapped(mention) and not any(is_own_name(token, person) for token in written)


def _is_swapped(mention: Mention) -> bool:
    """«Михаил Фёдорович» for «Фёдор Михайлович»."""
    parts = name_parts(mention.entity)
    written = [mention.sentence.tokens[at].word[:4] for at in mention.words[:2]]
    return written == [normalised(names[0])[:4] for names in (parts.patronymics, parts.given) if names]


def full_name(person: Entity) -> str:
    parts = name_parts(person)
    return " ".join(part[0] for part in (parts.given, parts.patronymics, parts.surnames) if part) or person.label


def name_evidence(essay: Essay, person: Entity) -> tuple[Evidence, ...]:
    stored = evidence(essay.base, person, "given_name", "patronymic", "family_name")
    source = next((statement.source for statement in person.statements), "")
    return stored or (
        Evidence(f"{person.label} — {person.description or 'полное имя'}", source, further_reading(person), person.id),
    )


def _is_named_rightly(essay: Essay, mention: Mention) -> bool:
    return any(
        m.entity is mention.entity and len(m.words) > 1 and not m.misnamed for p in essay.passages for m in p.mentions
    )
