"""A ruler's number that belongs to a namesake: «Александр III» in a story of the 1860s."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kbqa.checking.checks.check import TIME_PROPERTIES, evidence, evidence_from, verdict
from kbqa.checking.checks.kinship import degree_of, relatives
from kbqa.checking.checks.names import name_evidence
from kbqa.checking.checks.roles import has_role, tells_own_deed
from kbqa.checking.checks.timeline import reign_in_words, reigns, rule_years
from kbqa.checking.claims.arguments import can_be
from kbqa.checking.claims.viewpoint import AHEAD, BACK, is_commemorated, is_conclusion, looks_away
from kbqa.checking.context import Essay, Passage, Period
from kbqa.checking.report import Evidence, Finding, Mark
from kbqa.linking.curated.mentions import Mention
from kbqa.linking.personal_names import name_parts
from kbqa.store.records import Entity
from kbqa.store.times import Years
from kbqa.store.wording import when_in_words
from kbqa.text.russian.morphology import normalised, stem
from kbqa.text.russian.phrases import KIN
from kbqa.text.russian.tokens import DASHES, Token, vocabulary

_SHORT_EVENT = 30
_OTHER_AGE = 200
_NEXT_DOOR = 15
_HERO = 3  # Mentions that make a ruler the one whom the essay is about.
_CUE_REACH = 5
_POSSESSIVES = vocabulary("свой его ее он она")
_SOON = vocabulary("вскоре затем далее")
_COMPARISON = vocabulary("вместо подобно отличие сравнение сравнить сравнивать напоминать")


class WrongMonarch:
    wrong = (
        "Период 1855–1881 гг. был временем реформ. Александр II отменил крепостное право. "
        "Александр III поддержал и суд присяжных.",
        "Период 1689–1725 гг. изменил страну. Пётр I строил флот. Политика Петра III была жёсткой.",
        "Это время правления Василия III Тёмного.",
        "Павел I занял престол после смерти своей матери Екатерины I.",
        "Страной правил Павел I. Сыну Петра II не доверяла гвардия.",
        "Выход к морю дали Азовские походы Петра II.",
        "Опричнину ввёл Иван V Васильевич.",
        "Период 1825–1855 гг. был суровым. Николай I боялся революции. Николай II много сделал для будущего страны.",
        "Период 1796–1801 гг. был коротким. Павел I отменил вольности, полученные при Екатерине I.",
    )
    right = (
        "Период 1855–1881 гг. был временем реформ. Позже Александр III ограничил их.",
        "Период 1855–1881 гг. был временем реформ. Сын царя Александр III ограничил их.",
        "Период 1762–1796 гг. изменил страну. Екатерина II продолжила дело Петра I.",
        "Павел I занял престол после смерти своей матери Екатерины II.",
        "Страной правил Павел I. Сыну Петра III не доверяла гвардия.",
        "Период 1825–1855 гг. был суровым. Николай I боялся революции. Впоследствии её боялся и Николай II.",
        "Период 1796–1801 гг. был коротким. Павел I отменил порядок, установленный Петром I.",
        "Период 1533–1584 гг. был бурным. Иван III сверг ордынское иго. Иван IV покорил осколки Орды.",
        "Период 1894–1917 гг. был бурным. Николай I тоже боялся революции.",
        "Внук Ивана III Дмитрий был венчан на княжение.",
        "Период 1855–1881 гг. был временем реформ. Крепостное право в Прибалтике отменил ещё Александр I.",
        "Период 1761–1796 гг. украсил столицу. Пётр III правил недолго. Скульптор отлил памятник Петру I.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        rulers = [_Ruler.named(essay, p, m) for p in essay.passages for m in p.mentions if _has_number(m)]
        numbered = _Census(rulers)
        for ruler in rulers:
            if finding := _by_nickname(ruler) or _by_kinship(ruler) or _by_deed(ruler) or _by_time(ruler, numbered):
                yield finding


@dataclass(frozen=True, eq=False)
class _Ruler:
    """A mention with a number, and the `namesakes` who held one of the same offices under another."""

    essay: Essay
    passage: Passage
    mention: Mention
    namesakes: list[Entity]

    @classmethod
    def named(cls, essay: Essay, passage: Passage, mention: Mention) -> "_Ruler":
        base, person = essay.base, mention.entity
        holders = (other for office in base.values(person, "office") for other in base.subjects(office, "office"))
        name = name_parts(person).given[:1]
        others = [other for other in dict.fromkeys(holders) if other not in mention.readings]
        return cls(essay, passage, mention, [other for other in others if name_parts(other).given[:1] == name])

    @property
    def person(self) -> Entity:
        return self.mention.entity

    @property
    def years(self) -> Years:
        return _active_years(self.person)


class _Census:
    """How often each ruler is `named`, and how often `told_of` as if he belonged to the essay's period."""

    def __init__(self, rulers: list[_Ruler]) -> None:
        self._rulers = rulers
        self.named = Counter(ruler.person for ruler in rulers)

    @cached_property
    def told_of(self) -> Counter[Entity]:
        return Counter(
            ruler.person
            for ruler in self._rulers
            if (period := ruler.essay.period) and _is_out_of_time(ruler, period) and not _glances_away(ruler, period)
        )


def _has_number(mention: Mention) -> bool:
    tokens = (mention.sentence.tokens[at] for at in mention.words)
    return mention.group == "person" and any(key.startswith("#") for token in tokens for key in token.keys)


def _words_of_names(person: Entity) -> set[str]:
    names = [name.text for name in person.names if name.language == "ru"] + list(name_parts(person).patronymics)
    return {stem(normalised(word)) for name in names for word in name.split()[name in person.label :]}


def _by_nickname(ruler: _Ruler) -> Finding | None:
    """«Пётр II Великий», «Иван V Васильевич»."""
    mention = ruler.mention
    tokens, after = mention.sentence.tokens, mention.words[-1] + 1
    if after >= len(tokens) or not tokens[after].capital or tokens[after].has("Name"):
        return None
    stems = {stem(tokens[after].lemma), stem(tokens[after].word)}
    owners = [other for other in ruler.namesakes if stems & _words_of_names(other)]
    if not owners or any(stems & _words_of_names(person) for person in mention.readings):
        return None
    period = ruler.essay.period
    owner = min(owners, key=lambda other: _active_years(other).gap(period.years) if period else 0)
    message = f"Так называют другого правителя: это {owner.label}, а не {ruler.person.label}."
    span = mention.span.joined(tokens[after].span)
    return Finding(span, "name", "error", message, owner.label, name_evidence(ruler.essay, owner))


def _by_kinship(ruler: _Ruler) -> Finding | None:
    """«своей матери Екатерины I», «сыну Петра II»: only a namesake is so related to anybody in the essay."""
    base, word = ruler.essay.base, _kin_word(ruler)
    degree = word and degree_of(word)
    if not word or not degree:
        return None
    named = ruler.essay.people
    tokens = ruler.mention.sentence.tokens
    is_possessed = word is not tokens[0] and tokens[tokens.index(word) - 1].means(_POSSESSIVES)

    after = ruler.mention.words[-1] + 1
    if any(m.words == (after,) and m.group == "person" and not m.sure for m in ruler.passage.mentions):
        return None  # «внук Ивана III Дмитрий» may be a Dmitry whom the base lacks.

    def tie(person: Entity) -> tuple[Entity, Entity] | None:
        """The relative, and whose relative it is. Only a possessive shows which of the two bears the number."""
        ties = [(person, other) for other in named if person in relatives(base, other, degree)]
        ties += [(other, person) for other in relatives(base, person, degree) if other in named and not is_possessed]
        return min(ties, key=lambda pair: (pair[0].id, pair[1].id), default=None)

    if any(tie(person) for person in ruler.mention.readings) or _is_at_home(ruler):
        return None
    ties = {other: found for other in ruler.namesakes if (found := tie(other)) and ruler.person not in found}
    if not ties:
        return None
    period = ruler.essay.period
    right = min(ties, key=lambda other: _active_years(other).gap(period.years) if period else 0)
    if period and not is_possessed and ruler.years.gap(period.years) <= _active_years(right).gap(period.years):
        return None  # The relative may be somebody whom the essay leaves unnamed.
    relative, whose = ties[right]
    message = (
        f"{whose.label}: {word.lemma} — {relative.label}. Здесь должно быть «{right.label}», "
        f"а не «{ruler.person.label}»."
    )
    facts = tuple(fact for each in (whose, relative) for fact in evidence(base, each, "father", "mother", "spouse"))
    return Finding(ruler.mention.span, "kinship", "error", message, right.label, facts)


def _kin_word(ruler: _Ruler) -> Token | None:
    """The word of kinship that stands before the name, perhaps across a title, a dash or the other parent."""
    sentence, at = ruler.mention.sentence, ruler.mention.words[0] - 1
    if sentence.word(at) == "и":
        spouses = {e for other in ruler.namesakes for e in relatives(ruler.essay.base, other, "spouse")}
        at = next((m.words[0] - 1 for m in ruler.passage.mentions if m.words[-1] == at - 1 and m.entity in spouses), -1)
    titles = {word for m in ruler.passage.mentions if m.entity.type == "office" for word in m.words}
    while at in titles or sentence.word(at) in DASHES:
        at -= 1
    return sentence.tokens[at] if at >= 0 and sentence.tokens[at].means(KIN) else None


def _by_deed(ruler: _Ruler) -> Finding | None:
    """«судебная реформа Александра III»: the deed is a namesake's."""
    base, mention = ruler.essay.base, ruler.mention
    at = mention.words[0] - 1
    while at > 0 and (
        mention.sentence.in_date[at] or (mention.sentence.in_date[at + 1] and mention.sentence.word(at) == "в")
    ):
        at -= 1
    deeds = [m for m in ruler.passage.mentions_in(mention.clause, "event") if m.words[-1] == at and not m.verbal]
    is_doer = (can_be(mention, "gent") or can_be(mention, "ablt")) and not can_be(mention, "nomn")
    if not deeds or not is_doer or not (deeds[0].sure or deeds[0].fitting):
        return None
    deed = deeds[0].entity
    lives = [_active_years(person) for person in mention.readings]
    if any(not e.years or not e.years.gap(years) for e in deeds[0].readings for years in lives):
        return None
    doer = next((other for other in ruler.namesakes if deed.years and not deed.years.gap(_active_years(other))), None)
    if doer is None or any(has_role(base, person, deed) for person in mention.readings):
        return None
    message = f"{deed.label} — {when_in_words(deed).rstrip('.')}. {_other_reign(ruler.person, doer)}"
    facts = evidence(base, deed, *TIME_PROPERTIES) + _reigns_evidence(ruler, doer)
    return Finding(mention.span, "name", verdict(deeds[0].sure), message, doer.label, facts)


def _active_years(person: Entity) -> Years:
    return rule_years(person) or person.years or Years(0, 0)


def _inner(period: Years) -> Years:
    """Without its edge years, which it shares with the reigns before and after."""
    return period.widened(-1) if period.last - period.first > 1 else period


def _by_time(ruler: _Ruler, numbered: _Census) -> Finding | None:
    essay, period = ruler.essay, ruler.essay.period
    if period is None or not (period.stated or len(essay.passages) > 3) or not _is_out_of_time(ruler, period):
        return None
    timely = [other for other in ruler.namesakes if not _active_years(other).gap(_inner(period.years))]
    if not timely:
        return _for_the_reign_next_door(ruler, period, numbered)
    right = max(timely, key=lambda person: numbered.named[person])
    if any(m.entity is right and m.sure for m in ruler.passage.mentions_in(ruler.mention.clause)):
        return None
    proved = _is_a_slip(ruler, right, period, numbered)
    if proved is None:
        return None
    message = _other_reign(ruler.person, right)
    return Finding(ruler.mention.span, "name", verdict(proved), message, right.label, _reigns_evidence(ruler, right))


def _is_out_of_time(ruler: _Ruler, period: Period) -> bool:
    others = (_active_years(other) for other in ruler.mention.readings[1:])
    is_ambiguous = any(years.gap(period.years) < _OTHER_AGE for years in others)
    return bool(ruler.years.gap(_inner(period.years))) and not is_ambiguous and not _is_at_home(ruler)


def _is_a_slip(ruler: _Ruler, right: Entity, period: Period, numbered: _Census) -> bool | None:
    """True if the period's own ruler must be meant, False if he may be, None if the name is in its place."""
    if _glances_away(ruler, period):
        return None
    if _is_anchored(ruler, right):
        return True
    is_compared = ruler.mention.sentence.word(ruler.mention.words[-1] + 1) == "тоже"
    if is_compared or tells_own_deed(ruler.essay.base, ruler.passage, ruler.mention):
        return None
    base, right_count = ruler.essay.base, numbered.named[right]
    count, told_of = numbered.named[ruler.person], numbered.told_of[ruler.person]
    is_better_known = len(base.incoming(ruler.person)) > 3 * len(base.incoming(right)) and right_count < 2
    # The reign next door has its place in an essay's conclusion.
    is_expected = _adjoins(ruler, period) and _is_later(ruler, period) and is_conclusion(ruler.essay, ruler.passage)
    is_named = right in ruler.essay.people
    if (
        is_better_known
        or (is_expected and right_count < _HERO)
        or (_adjoins(ruler, period) and not (told_of == 1 and is_named))
    ):
        return None
    is_settled = period.stated or right_count >= _HERO
    is_outnumbered = count == 1 or right_count >= max(_HERO, count)
    stands_alone = told_of == 1 and is_outnumbered and not _is_hinted(ruler, period) and not _surveys_reigns(ruler)
    # Real essays speak of the reigns just before and after theirs with no word of warning.
    return is_settled and stands_alone and not _adjoins(ruler, period)


def _surveys_reigns(ruler: _Ruler) -> bool:
    """Whether the sentence also names another ruler from outside the period, a relative, or what is still to come."""
    others = (m.entity for m in ruler.passage.mentions if m.group == "person" and m is not ruler.mention)
    period = ruler.essay.period
    outside = period is not None and any(
        reigns(other) and _active_years(other).gap(_inner(period.years)) for other in others
    )
    before = ruler.mention.sentence.tokens[: ruler.mention.head]
    return outside or any(
        token.means(KIN) or (token.pos == "verb" and "futr" in token.parses[0].tags) for token in before
    )


def _for_the_reign_next_door(ruler: _Ruler, period: Period, numbered: _Census) -> Finding | None:
    """An essay glances at the reigns around its period sooner than at a distant and obscure one."""
    base, person = ruler.essay.base, ruler.person
    near = [other for other in ruler.namesakes if _active_years(other).gap(period.years) <= _NEXT_DOOR]
    right = max(near, key=lambda other: len(base.incoming(other)), default=None)
    if right is None or ruler.years.gap(period.years) <= _NEXT_DOOR or numbered.named[person] > 1:
        return None
    if len(base.incoming(right)) < 2 * len(base.incoming(person)) or ruler.mention.position.under(KIN):
        return None
    message = (
        f"{_reign(person)} Возможно, имеется в виду {right.label} ({reign_in_words(right)}): "
        "это правление ближе к периоду сочинения."
    )
    return Finding(ruler.mention.span, "name", "doubt", message, right.label, _reigns_evidence(ruler, right))


def _is_later(ruler: _Ruler, period: Period) -> bool:
    return ruler.years.first >= _inner(period.years).last


def _adjoins(ruler: _Ruler, period: Period) -> bool:
    return ruler.years.gap(period.years) <= 1


def _glances_away(ruler: _Ruler, period: Period) -> bool:
    """Any hint brings in the reign next door, but a distant one has to be introduced before it is named."""
    mention, later = ruler.mention, _is_later(ruler, period)
    if _adjoins(ruler, period):
        return looks_away(ruler.passage, mention, later)
    if not looks_away(ruler.passage, mention, later, plainly=True):
        return False
    tokens, first, verb = mention.sentence.tokens, mention.words[0], mention.clause.verb
    reach = _CUE_REACH * (2 if verb is None else 1)  # A verbless clause leans on the one before it.
    start = min(mention.clause.words.start, max(0, first - reach))
    cues = (AHEAD if later else BACK) | _COMPARISON
    is_foretold = later and verb is not None and "futr" in tokens[verb].parses[0].tags
    is_introduced = any(token.means(cues) for token in (*tokens[:2], *tokens[start:first]))
    is_a_bound = mention.position.preposition == ("до" if later else "после")
    is_kin = _kin_word(ruler) is not None or (mention.sentence.word(first - 1) == "," and tokens[first - 2].means(KIN))
    is_honoured = not later and is_commemorated(ruler.passage)
    return is_foretold or is_introduced or is_a_bound or is_honoured or is_kin


def _is_hinted(ruler: _Ruler, period: Period) -> bool:
    """Whether the sentence has so far said anything of another time. «Вскоре» does not reach a distant reign."""
    cues = AHEAD if _is_later(ruler, period) else BACK | {"после"}
    if not _adjoins(ruler, period):
        cues -= _SOON
    return any(token.means(cues) for token in ruler.mention.sentence.tokens[: ruler.mention.head])


def _is_anchored(ruler: _Ruler, right: Entity) -> bool:
    """Whether the clause itself has a date or an event of the other reign."""
    passage, clause = ruler.passage, ruler.mention.clause
    times = [date.years for date in passage.dates_in(clause) if date.has_year]
    if not ruler.mention.position.nouns:  # One reign's events may well undo «реформы Александра II».
        times += [m.entity.years for m in passage.mentions_in(clause, "event") if m.sure and m.entity.years]
    return any(not _active_years(right).gap(time) and ruler.years.gap(Years(time.first, time.first)) for time in times)


def _is_at_home(ruler: _Ruler) -> bool:
    """Whether something in the sentence is of this ruler's own time, and not just as much of the essay's."""
    period, passage = ruler.essay.period, ruler.passage
    named = [m.entity for m in passage.mentions if m.group in ("event", "term") and m.sure]
    if period:
        named = [e for e in named if not e.years or e.years.gap(_inner(period.years))]
    times = [e.years for e in named if e.group == "event" and e.years and e.years.last - e.years.first < _SHORT_EVENT]
    times += [date.years for date in passage.dates if date.has_year and not date.end]
    has_a_deed = any(has_role(ruler.essay.base, ruler.person, entity) for entity in named)
    return has_a_deed or any(not ruler.years.gap(time) for time in times)


def _ruled(person: Entity) -> str:
    return "правила" if "ж" in person.texts("sex") else "правил"


def _reign(person: Entity) -> str:
    return f"{person.label} {_ruled(person)} в другое время ({reign_in_words(person)})."


def _other_reign(person: Entity, right: Entity) -> str:
    return f"{_reign(person)} В эти годы {_ruled(right)} {right.label} ({reign_in_words(right)})."


def _reigns_evidence(ruler: _Ruler, right: Entity) -> tuple[Evidence, ...]:
    base, people = ruler.essay.base, (ruler.person, right)
    return tuple(fact for each in people for fact in evidence_from(base, each, reigns(each) or each.having("office")))
