"""Who kills, fights, marries or loves whom, who is what, and who lives to the end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from kbqa.checking.checks.check import evidence, verdict
from kbqa.checking.checks.kinship import relatives
from kbqa.checking.checks.literature.people import leading_characters
from kbqa.checking.claims.arguments import agents, can_be, described, has_word, patients, subjects, verb_means
from kbqa.checking.claims.kinship import kin_claims
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.linking.curated.initials import is_own_name
from kbqa.linking.curated.mentions import PEOPLE, Mention
from kbqa.linking.curated.patterns import without_note
from kbqa.linking.personal_names import name_parts
from kbqa.store.base import Base
from kbqa.store.records import Entity
from kbqa.text.russian.clauses import Clause
from kbqa.text.russian.phrases import SERVANTS, position_of
from kbqa.text.russian.tokens import Token, vocabulary
from kbqa.text.span import Span

_KILLS = vocabulary("убить убивать застрелить зарезать отравить зарубить задушить")
_FIGURATIVE = vocabulary(
    "морально нравственно духовно душа словно фактически косвенно практически буквально почти мысленно "
    "внутренне заживо будто притворно якобы мечта мечтание греза сон воображение фантазия слух прежний "
    "медленно постепенно"
)
_HEDGES = vocabulary("суть сущность по-настоящему рождаться воскресать воскреснуть план замысел")
_EXPECTS = vocabulary(
    "ждать ожидать надеяться думать верить уверенный уверить решить решать узнать узнавать сообщать сообщить "
    "объявлять объявить известие новость слух письмо мечтать бояться подозревать казаться представлять"
)
_ARMS = vocabulary("топор обух нож кинжал шашка сабля шпага меч пистолет револьвер ружье выстрел пуля яд")
_WEAPONS = _ARMS | vocabulary("удар подушка пресс-папье ночь утро вечер день зима весна лето осень образ")
_OF_WITS = vocabulary(
    "словесный идейный идеологический психологический нравственный интеллектуальный любовный своеобразный "
    "философский моральный духовный спор секундант"
)
_DUEL = vocabulary("дуэль поединок стреляться")
_FIGHTS = vocabulary("вызвать вызывать стреляться драться")
_WEDS = vocabulary("жениться выйти выходить женатый")
_IN_A_WAY = vocabulary("как братски отечески своему тоже")
_KIN = ("parent", "child", "sibling", "spouse", "grandchild", "grandparent", "nephew", "uncle")
_DEATHS = frozenset({"умирает", "убит", "самоубийство", "казнён"})
_CAPTIONS = {
    "killed_by": "убийца",
    "duel": "противник на дуэли",
    "spouse": "брак",
    "loves": "любовь",
    "serves": "хозяин",
}
_MARRIES = vocabulary("жениться женатый замуж замужем")
_AHEAD = ("выйдет", "скоро", "завтра")
_FALLS_IN_LOVE = vocabulary("влюбиться влюбляться влюбить влюбленный")
_DIES = vocabulary("умереть умирать погибнуть погибать гибнуть скончаться")
_PASSES_AWAY = vocabulary("умереть умирать скончаться")
_BATTLE = vocabulary("дуэль поединок бой сражение битва")
_SUICIDE = vocabulary("самоубийство застрелиться повеситься утопиться отравиться")
# Callings of which a character has at most one, so that another is a slip. Each line holds the words for one calling.
_CALLINGS = tuple(
    vocabulary(words)
    for words in (
        "врач доктор лекарь медик",
        "купец купчиха торговец",
        "чиновник",
        "офицер военный капитан поручик прапорщик майор полковник генерал штабс-капитан",
        "крестьянин крестьянка крепостной",
        "помещик помещица",
        "студент студентка",
        "следователь пристав",
    )
)
_ANY_CALLING = frozenset().union(*_CALLINGS)

_COMMONERS, _GENTRY = vocabulary("купец купчиха"), vocabulary("помещик помещица дворянин дворянка")


@dataclass(frozen=True)
class Tie:
    """The essay says that `other` is the `property` of `owner`. A killing that `is_armed` is no figure of speech."""

    owner: Mention
    property: str
    other: Mention
    literal: bool = True
    is_armed: bool = False


class WrongPlot:
    wrong = (
        "В «Бесприданнице» Ларису убивает Паратов.",
        "В романе «Отцы и дети» Аркадий вызывает Базарова на дуэль.",
        "В романе «Война и мир» Наташа Ростова выходит замуж за Андрея Болконского.",
        "В финале романа «Евгений Онегин» Татьяна умирает.",
        "Ленский погибает от руки Зарецкого.",
        "В «Горе от ума» Чацкий любит Лизу.",
        "Осип, слуга Бобчинского, в «Ревизоре» вечно голоден.",
        "В романе «Евгений Онегин» Ленский убивает Онегина.",
        "В «Войне и мире» Пьер Безухов вызывает на дуэль Анатоля Курагина.",
        "В «Преступлении и наказании» Раскольников убивает Соню.",
        "В «Отцах и детях» Базаров убивает Павла Петровича на дуэли.",
        "В романе «Обломов» Захар — слуга Чичикова.",
        "Захар — слуга Чичикова.",
    )
    right = (
        "В «Бесприданнице» Ларису убивает Карандышев.",
        "В романе «Отцы и дети» Павел Петрович вызывает Базарова на дуэль.",
        "В романе «Война и мир» Наташа Ростова хочет выйти замуж за Андрея Болконского.",
        "Ленский погибает от руки Онегина.",
        "Николай Ростов любит Наташу Ростову.",
        "Осип, слуга Хлестакова, вечно голоден.",
        "В «Бесприданнице» Паратов морально убивает Ларису.",
        "Своим равнодушием Печорин убивает Бэлу.",
        "По сути, Ларису убивают Паратов и Кнуров.",
        "Раскольников узнаёт из письма, что Дуня выходит замуж за Лужина.",
        "В мечтах Обломов женится на Ольге Ильинской.",
        "Идейный поединок Базарова с Аркадием продолжается.",
        "После дуэли Печорина с Верой случается разрыв.",
        "Чичиков умирает со смеху.",
        "Дуня выходит замуж за Лужина ради брата, и Раскольников не принимает этой жертвы.",
        "Раскольников умирает и воскресает, как Лазарь.",
        "Болконский — отец Николеньки и сын старого князя.",
        "Швабрин насильно женится на Маше Мироновой, но Гринёв успевает её спасти.",
        "Пугачёв — посажёный отец Гринёва.",
        "Моя бабушка Наташа умерла в прошлом году. Она любила роман «Война и мир».",
        "Наташа Ростова отравилась мышьяком, но её спасли.",
        "В опере «Пиковая дама» Германн кончает с собой.",
        "Петрушка — слуга Чичикова.",
        "В «Ревизоре» есть и Мишка, слуга городничего, и рассуждения слуги Осипа.",
        "Признание Раскольникова убивает Соню.",
        "Этой новостью Раскольников убивает Дуню.",
        "Чацкий убивает Фамусова наповал своей речью.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for passage in essay.passages:
            for clause in passage.sentence.clauses:
                if _is_told_as_fact(passage, clause):
                    for tie in _ties(essay.base, passage, clause):
                        yield from _judged_tie(essay, tie)
                    yield from _fates(essay, passage, clause)


def _is_told_as_fact(passage: Passage, clause: Clause) -> bool:
    """No figure of speech, and nothing that a character only expects or hears."""
    tokens = passage.sentence.tokens
    before = tokens[: clause.words.start]
    expected = tokens[clause.words.start].word in ("что", "как") and any(token.means(_EXPECTS) for token in before)
    figurative = has_word(passage, clause, _FIGURATIVE) or any(token.means(_HEDGES) for token in tokens)
    return clause.asserted and not expected and not figurative


def _is_by_other_means(passage: Passage, clause: Clause) -> bool:
    """«убивает равнодушием», «руками Смердякова», «убил он, хотя стрелял другой»."""
    tokens = passage.sentence.tokens
    if any(token.word == "хотя" for token in tokens):
        return True
    means = (at for at in clause.words if tokens[at].pos == "noun" and tokens[at].case == "ablt")
    bare = (tokens[at] for at in means if not position_of(passage.sentence, at, at).preposition)
    return any(token.has("inan") and not token.capital and not token.means(_WEAPONS) for token in bare)


def _after(passage: Passage, clause: Clause, *prepositions: str) -> list[Mention]:
    people = passage.mentions_in(clause, *PEOPLE)
    return [m for m in people if m.position.preposition in prepositions and not m.position.nouns]


def _ties(base: Base, passage: Passage, clause: Clause) -> Iterator[Tie]:
    yield from _killings(passage, clause)
    yield from _duels(passage, clause)
    yield from _marriages(passage, clause)
    yield from _loves(base, passage, clause)
    yield from _services(base, passage, clause)


def _killings(passage: Passage, clause: Clause) -> Iterator[Tie]:
    if _is_by_other_means(passage, clause):
        return
    if verb_means(passage, clause, _KILLS) and not passage.sentence.word(clause.verb or 0).endswith(("ся", "сь")):
        victims, killers = patients(passage, clause), agents(passage, clause)
    elif verb_means(passage, clause, _DIES):
        hands = [m for m in passage.mentions_in(clause, *PEOPLE) if m.position.under(vocabulary("рука пуля"))]
        victims, killers = subjects(passage, clause), [m for m in hands if m.position.preposition == "от"]
    else:
        return
    is_armed = has_word(passage, clause, _ARMS | _DUEL) or not verb_means(passage, clause, vocabulary("убить убивать"))
    yield from (Tie(victim, "killed_by", killer, is_armed=is_armed) for victim in victims for killer in killers)


def _duels(passage: Passage, clause: Clause) -> Iterator[Tie]:
    sentence = passage.sentence
    if not has_word(passage, clause, _DUEL) or any(token.means(_OF_WITS) for token in sentence.tokens):
        return
    named = [m for m in passage.mentions_in(clause, *PEOPLE) if m.position.under(_DUEL)]
    partners = _after(passage, clause, "с", "со")
    on_the_field = any(sentence.word(at) == "на" and sentence.word(at + 1) in ("дуэли", "дуэль") for at in clause.words)
    fights = verb_means(passage, clause, _FIGHTS) and (on_the_field or not named)
    if fights or (on_the_field and verb_means(passage, clause, _KILLS)):
        fighters, literal = agents(passage, clause), True
        rivals = partners or [m for m in (*patients(passage, clause), *named) if m not in fighters]
    else:  # «дуэль Онегина с Ленским»; a «поединок» is as often one of wits.
        fighters, literal = named, has_word(passage, clause, vocabulary("дуэль"))
        rivals = [m for m in partners if named and m.position.start == named[0].words[-1] + 1]
    pairs = product(fighters[:1], rivals[:1])
    yield from (Tie(one, "duel", other, literal) for one, other in pairs if "ж" not in other.entity.texts("sex"))


def _is_ahead(passage: Passage, clause: Clause) -> bool:
    """«женится» is also the future tense."""
    words = {passage.sentence.word(at) for at in clause.words}
    return not words.isdisjoint(_AHEAD) or {"через", "женится"} <= words


def _is_undone(passage: Passage, clause: Clause) -> bool:
    """«женится, но невеста сбегает», «отравилась, но её спасли»."""
    opening = (passage.sentence.word(clause.words.stop + step) for step in (0, 1))
    return any(word in ("но", "однако", "хотя") for word in opening)


def _marriages(passage: Passage, clause: Clause) -> Iterator[Tie]:
    is_ahead = _is_ahead(passage, clause) or _is_undone(passage, clause)
    if has_word(passage, clause, _MARRIES) and verb_means(passage, clause, _WEDS) and not is_ahead:
        partners = _after(passage, clause, "на", "за")[:1]
        is_past = passage.sentence.tokens[clause.verb or 0].has("past")
        for one, other in product(subjects(passage, clause), partners):
            if is_past or not (_is_betrothed(one.entity, other.entity) or _is_betrothed(other.entity, one.entity)):
                yield Tie(one, "spouse", other)


def _is_betrothed(one: Entity, other: Entity) -> bool:
    """Of a bride, «выходит замуж» is true before a wedding that never comes."""
    engaged = re.search(r"(?:жених|невеста) (\w{3})", one.description)
    return engaged is not None and any(name.startswith(engaged[1]) for name in name_parts(other).given)


def _loves(base: Base, passage: Passage, clause: Clause) -> Iterator[Tie]:
    """Plain «любит» is also said of kin and friends."""
    lovers = subjects(passage, clause)
    if verb_means(passage, clause, _FALLS_IN_LOVE):
        beloved = [m for m in _after(passage, clause, "в", "во") if can_be(m, "accs")]
        yield from (Tie(one, "loves", other) for one in lovers for other in beloved)
    elif verb_means(passage, clause, vocabulary("любить полюбить")) and not has_word(passage, clause, _IN_A_WAY):
        for one, other in product(lovers, patients(passage, clause)):
            if _may_be_lovers(base, one.entity, other.entity):
                yield Tie(one, "loves", other, literal=False)


def _may_be_lovers(base: Base, one: Entity, other: Entity) -> bool:
    kin = (relative for degree in _KIN for relative in relatives(base, one, degree))
    close = {*kin, *base.values(one, "friend", "serves"), *base.subjects(one, "friend", "serves")}
    return ("ж" in one.texts("sex")) != ("ж" in other.texts("sex")) and other not in close


def _services(base: Base, passage: Passage, clause: Clause) -> Iterator[Tie]:
    """«Захар, слуга Обломова», «Захар служит у Обломова»."""
    if verb_means(passage, clause, vocabulary("служить")):
        masters = _after(passage, clause, "у")
        yield from (Tie(one, "serves", master) for one in subjects(passage, clause) for master in masters)
    for claim in kin_claims(_with_famous_servants(base, passage), SERVANTS):
        if claim.relative.clause is clause and claim.relative.group == "character":
            yield Tie(claim.person, "serves", claim.relative)


def _with_famous_servants(base: Base, passage: Passage) -> Passage:
    """A bare «Захар» is not linked in an essay on another book, but as somebody's servant he is likely Oblomov's."""
    sentence, linked = passage.sentence, {at for mention in passage.mentions for at in mention.words}
    if not any(token.means(SERVANTS) for token in sentence.tokens):
        return passage
    servants = [character for character in leading_characters(base) if character.is_complete("serves")]
    guesses = (
        Mention(sentence, (at,), at, readings, sure=False)
        for at, token in enumerate(sentence.tokens)
        if token.capital and at not in linked
        if (readings := tuple(servant for servant in servants if is_own_name(token, servant)))
    )
    return replace(passage, mentions=(*passage.mentions, *guesses))


def _tied(base: Base, owner: Entity, property: str) -> list[Entity]:
    if property == "spouse":
        return relatives(base, owner, "spouse")
    return base.values(owner, property) + (base.subjects(owner, property) if property == "duel" else [])


def _judged_tie(essay: Essay, tie: Tie) -> Iterator[Finding | Mark]:
    base, span = essay.base, tie.owner.span.joined(tie.other.span)
    if not set(tie.owner.readings).isdisjoint(tie.other.readings):
        return
    if any(other in _tied(base, owner, tie.property) for owner in tie.owner.readings for other in tie.other.readings):
        yield Mark(span, "fact", tie.owner.entity.id, "confirmed")
        return
    sides = [(tie.owner, tie.other)] + [(tie.other, tie.owner)] * (tie.property in ("duel", "spouse"))
    closed = [
        (one, other) for one, other in sides if all(reading.is_complete(tie.property) for reading in one.readings)
    ]
    if tie.property == "killed_by" and tie.owner.entity in _tied(base, tie.other.entity, "killed_by") and not closed:
        yield from _reversed_killing(base, tie)
        return
    guessed = any(mention.refers_back and not mention.sure for mention in (tie.owner, tie.other))
    if tie.property == "killed_by" and not guessed and all(map(_survives, tie.owner.readings)):
        yield _wrong_fate(base, tie.owner, span, tie.is_armed and tie.owner.sure)
        yield Mark(span, "fact", tie.owner.entity.id, "contradicted")
        return
    vague = not tie.literal and (tie.property == "duel" or tie.other.refers_back or tie.other.group != "character")
    if not closed or guessed or vague:
        yield Mark(span, "fact", tie.owner.entity.id, "unchecked")
        return
    owner, other = closed[0]
    right = ", ".join(without_note(entity.label) for entity in dict.fromkeys(_tied(base, owner.entity, tie.property)))
    name, said = without_note(owner.entity.label), without_note(other.entity.label)
    message = f"{name}: {_CAPTIONS[tie.property]} — {right}, а не {said}."
    proved = tie.literal and owner.sure and other.sure
    yield Finding(other.span, "plot", verdict(proved), message, right, evidence(base, owner.entity, tie.property))
    yield Mark(span, "fact", owner.entity.id, "contradicted")


def _reversed_killing(base: Base, tie: Tie) -> Iterator[Finding]:
    killer, victim = tie.owner, tie.other
    if killer.sure and victim.sure and not (killer.refers_back or victim.refers_back):
        right = without_note(killer.entity.label)
        message = f"Всё наоборот. {without_note(victim.entity.label)}: убийца — {right}."
        proved = _survives(killer.entity)
        yield Finding(victim.span, "plot", verdict(proved), message, right, evidence(base, victim.entity, "killed_by"))


def _tells_of_suicide(passage: Passage, clause: Clause) -> bool:
    ends = verb_means(passage, clause, vocabulary("совершить совершать кончать заканчивать покончить"))
    with_self = any(passage.sentence.word(at) == "собой" for at in clause.words)
    return verb_means(passage, clause, _SUICIDE) or (ends and (with_self or has_word(passage, clause, _SUICIDE)))


def _fates(essay: Essay, passage: Passage, clause: Clause) -> Iterator[Finding | Mark]:
    suicide = _tells_of_suicide(passage, clause)
    if clause.verb is None or clause.kind != "main" or not (suicide or verb_means(passage, clause, _DIES)):
        return
    if any(passage.sentence.word(at) in ("от", "со", "как", "для", "голоду", "глазах") for at in clause.words):
        return  # «умирает от скуки», «погибает как личность»
    if suicide and _is_undone(passage, clause):
        return
    wanted = {"самоубийство"} if suicide else _DEATHS
    bodily = suicide or verb_means(passage, clause, _PASSES_AWAY) or has_word(passage, clause, _BATTLE)
    for character in (m for m in subjects(passage, clause) if m.group == "character" and not m.refers_back):
        span = character.span.joined(passage.sentence.tokens[clause.verb].span)
        if any(wanted & set(reading.texts("fate")) for reading in character.readings):
            yield Mark(span, "fact", character.entity.id, "confirmed")
        elif all(reading.is_complete("fate") for reading in character.readings):
            yield _wrong_fate(essay.base, character, span, character.sure and bodily)


def _survives(character: Entity) -> bool:
    fate = character.texts("fate")
    return (character.is_complete("fate") or "выживает" in fate) and _DEATHS.isdisjoint(fate)


def _wrong_fate(base: Base, character: Mention, span: Span, proved: bool) -> Finding:
    right = ", ".join(character.entity.texts("fate"))
    message = f"{without_note(character.entity.label)}: судьба в произведении — {right}."
    return Finding(span, "plot", verdict(proved), message, right, evidence(base, character.entity, "fate"))


class WrongCalling:
    wrong = (
        "В романе «Преступление и наказание» купец Раскольников решается на убийство.",
        "В «Мёртвых душах» купцы Манилов и Собакевич продают крестьян.",
    )
    right = ("В романе «Преступление и наказание» студент Раскольников решается на убийство.",)

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for passage in essay.passages:
            for at, token in enumerate(passage.sentence.tokens):
                if token.pos == "noun" and token.means(_ANY_CALLING):
                    for character in _called(passage, at):
                        yield from _judged_calling(essay.base, token, character)


def _called(passage: Passage, at: int) -> list[Mention]:
    tokens, clause = passage.sentence.tokens, passage.sentence.clause_at(at)
    if not clause.asserted or (at and tokens[at - 1].pos == "noun"):
        return []
    beside = [m for m in passage.mentions if m.words[0] == at + 1 and any(can_be(m, case) for case in tokens[at].cases)]
    if tokens[at].parses[0].plural:  # «купцы Бобчинский и Добчинский», but not «крестьян Обломова».
        beside = [m for m in beside if "nomn" in tokens[at].cases and can_be(m, "nomn")]
    elif not beside:
        beside = described(passage, clause, at)
    return [m for m in beside if m.group == "character" and m.sure]


def _judged_calling(base: Base, word: Token, character: Mention) -> Iterator[Finding | Mark]:
    calling = next(words for words in _CALLINGS if word.means(words))
    stored = [text for reading in character.readings for text in reading.texts("occupation")]
    if calling & {text.replace("ё", "е") for text in stored}:
        yield Mark(word.span.joined(character.span), "fact", character.entity.id, "confirmed")
    elif all(reading.is_complete("occupation") for reading in character.readings):
        message = f"{without_note(character.entity.label)}: занятие — {', '.join(stored[:3])}."
        # A man may have several trades, but is of one estate.
        proved = word.means(_COMMONERS) and not _GENTRY.isdisjoint(stored) and word.span.end + 1 == character.span.start
        yield Finding(
            word.span, "plot", verdict(proved), message, stored[0], evidence(base, character.entity, "occupation")
        )
