"""Someone or something from another age, told of as part of the story with no word of looking back or ahead."""

from collections.abc import Iterator

from kbqa.checking.checks.anachronisms import is_apart, lifetime, stand_ins
from kbqa.checking.checks.check import TIME_PROPERTIES, evidence, labels, verdict
from kbqa.checking.checks.frames import frame_in_words, frame_of, is_guessed
from kbqa.checking.checks.roles import tells_own_deed
from kbqa.checking.checks.timeline import reigns
from kbqa.checking.claims.arguments import agents, has_word, verb_means
from kbqa.checking.claims.causes import cause_claims
from kbqa.checking.claims.dating import clause_dates
from kbqa.checking.claims.happenings import COPULAS, happening_of, settings, told
from kbqa.checking.claims.roles import is_in_charge
from kbqa.checking.claims.viewpoint import (
    is_a_common_noun,
    is_cited,
    is_commentary,
    is_conclusion,
    is_given_as_name,
    looks_away,
)
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.linking.curated.mentions import Mention
from kbqa.store.times import Years
from kbqa.store.wording import when_in_words
from kbqa.text.russian.tokens import vocabulary

_NAMED_EVENTS = ("war", "battle", "campaign", "rising", "treaty", "congress")
_ROLE, _CAUSE = vocabulary("роль"), vocabulary("причина повод")
_SEQUEL = vocabulary("итог результат данный тогда затем вскоре роль")
_UNDOES = vocabulary("ABOLISH DISSOLVE")
_WHOLE_ESSAY = 8
_KNOWN = 3
_GROWN_UP = 16
_SLACK = {"person": 2, "term": 5, "event": 3, "side": 25}
_ANOTHER_AGE = 60
_PROVING_GAP = 12
_DRIFT = 5
_EARSHOT = 3
_WITNESSES = 2


class Stranger:
    wrong = (
        "В 1480 году хан Ахмат пришёл на Угру. Иван III ждал. В итоге хан Мамай отступил в степь.",
        "В 1730 году на престол вступила Анна Иоанновна. Бирон стал её фаворитом. "
        "Императрица созвала Государственную думу.",
        "В 1606 году на юге вспыхнуло восстание казаков под предводительством Степана Разина.",
        "В 1825 году на престол вступил Николай I. Его правление вошло в историю как «бироновщина».",
        "Период 1762–1796 гг. был неспокойным. Причиной восстания Болотникова стал гнёт помещиков.",
    )
    right = (
        "В 1480 году хан Ахмат пришёл на Угру. Иван III ждал. Историк Карамзин высоко оценил его выдержку.",
        "В 1711 году Пётр I учредил Сенат, а коллегии стали прообразом будущих министерств.",
        "В 1480 году Иван III завершил дело, начатое Дмитрием Донским.",
        "В 1730 году на престол вступила Анна Иоанновна. Её правление вошло в историю как «бироновщина».",
        "Александра Невского канонизировали в 1547 году.",
        "Период 1801–1825 гг. был временем реформ. Коллегии создал Пётр I.",
        "Период 1132–1174 гг. был временем усобиц. Распри князей стали причиной поражения на Калке.",
        "Период 1533–1584 гг. был бурным. Появилось стрелецкое войско, которое упразднил Пётр I.",
        "Период 1941–1945 гг. был тяжёлым. В 1942 году учредили ордена Суворова, Кутузова и Александра Невского.",
        "В 1861 году освободили крестьян. В 1864 году появились земства. Страна менялась. В 1874 году изменилась "
        "армия. Росли и границы. По Пекинскому договору получено Приморье. В 1881 году царь погиб. Реформы встали.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for number, passage in enumerate(essay.passages):
            around = frame_of(essay, number)
            for mention in filter(_is_datable, passage.mentions):
                own = [date.years for date in clause_dates(passage, mention.clause)]
                is_dated = len(own) == 1 and _takes_part(passage, mention)
                frame = own[0] if is_dated else around
                if not (frame and _is_out_of(mention, frame) and _is_in_story(essay, passage, mention, frame)):
                    continue
                guessed = is_guessed(essay, number)
                if guessed and any(not is_apart(mention, years, slack=0) for years in _times_told(essay)):
                    continue  # The essay itself names that time, so the guess was too narrow.
                witnesses, companions = _votes(essay, number, mention, frame)
                if is_dated and mention.group == "person" and is_apart(mention, frame):
                    yield _finding(essay, mention, frame, proved=True)
                elif companions < max(witnesses, _WITNESSES) and not _is_a_true_aside(essay, passage, mention):
                    is_founded = not guessed or any(not years.gap(frame) for years in _dates_of(essay))
                    is_outvoted = is_founded and witnesses >= _WITNESSES * (1 + companions)
                    # Terms and events have namesakes and forerunners that the base lacks.
                    proved = is_outvoted and mention.group == "person" and _is_beyond_excuse(passage, mention, frame)
                    is_excused = _is_out_of_order(essay, mention) or _precedes_a_leap(passage, mention, frame)
                    if proved or is_dated or not is_excused:
                        yield _finding(essay, mention, frame, proved)


def _finding(essay: Essay, mention: Mention, frame: Years, proved: bool) -> Finding:
    entity = mention.entity
    message = f"{lifetime(entity).rstrip('.')}. Здесь же речь идёт о другом времени ({frame_in_words(frame)})."
    correction = labels(stand_ins(essay.base, entity, frame)) or when_in_words(entity)
    facts = evidence(essay.base, entity, *TIME_PROPERTIES)
    return Finding(mention.span, "anachronism", verdict(proved), message, correction, facts)


def _dates_of(essay: Essay) -> Iterator[Years]:
    return (date.years for passage in essay.passages for date in passage.dates if date.has_year)


def _times_told(essay: Essay) -> Iterator[Years]:
    """Its dates, and the years of the long process that it opens with."""
    opening = (m.entity for m in essay.passages[0].mentions if m.words[0] == 0 and m.entity.type in ("process", "term"))
    yield from (*_dates_of(essay), *(entity.years for entity in opening if entity.years))


def _is_a_true_aside(essay: Essay, passage: Passage, mention: Mention) -> bool:
    """«Коллегии создал Пётр I» is true in an essay on any age."""
    people = [mention] if mention.group == "person" else agents(passage, mention.clause)
    is_of_one_time = [m for m in people if m.entity.years and not is_apart(mention, m.entity.years, slack=0)]
    return not passage.dates_in(mention.clause) and any(tells_own_deed(essay.base, passage, m) for m in is_of_one_time)


def _meets_the_story(passage: Passage, mention: Mention, frame: Years) -> bool:
    """Whether the clause sets it beside something of the story's time that it cannot have met."""
    others = [m.entity.years for m in passage.mentions_in(mention.clause) if m is not mention]
    others += [date.years for date in passage.dates]
    return any(years and not years.gap(frame) and is_apart(mention, years, slack=0) for years in others)


def _goes_on(passage: Passage) -> bool:
    """«В итоге…», «в этом сражении…»: the sentence continues the story."""
    return any(token.means(_SEQUEL) for token in passage.sentence.tokens)


def _is_datable(mention: Mention) -> bool:
    entity = mention.entity
    is_plain = mention.sure and not mention.refers_back and not mention.verbal
    is_adjective = mention.group == "side" and mention.sentence.tokens[mention.head].pos == "adj"
    return (
        is_plain
        and not is_adjective
        and entity.years is not None
        and mention.group in _SLACK
        and entity.type != "office"
    )


def _is_later(mention: Mention, frame: Years) -> bool:
    return mention.entity.years is not None and mention.entity.years.first > frame.first


def _is_out_of(mention: Mention, frame: Years) -> bool:
    """A child has no part in events, unless on the throne."""
    if mention.group == "person" and _is_later(mention, frame) and not reigns(mention.entity):
        frame = Years(frame.first, frame.last - _GROWN_UP)
    return is_apart(mention, frame, _SLACK[mention.group])


def _is_in_story(essay: Essay, passage: Passage, mention: Mention, frame: Years) -> bool:
    later, clause = _is_later(mention, frame), mention.clause
    if passage.is_nested(mention) or _is_aside(essay, passage, mention, later) or _is_vague(essay, passage, mention):
        return False
    if later and mention.group != "side":
        return True
    is_far_argument = (
        mention.position.is_core and clause.kind != "participle" and is_apart(mention, frame, _ANOTHER_AGE)
    )
    return clause.kind != "relative" and (_takes_part(passage, mention) or is_far_argument)


def _is_aside(essay: Essay, passage: Passage, mention: Mention, later: bool) -> bool:
    """Supposed, quoted, or seen from afar."""
    is_supposed = any(token.word == "бы" for token in passage.sentence.tokens)
    return (
        is_supposed
        or (bool(passage.dates) and not mention.clause.asserted)
        or is_cited(passage, mention)
        or is_commentary(passage, mention)
        or looks_away(passage, mention, later)
        or (later and (is_conclusion(essay, passage) or _is_a_consequence(passage, mention)))
        or (later and _undoes_it(passage, mention))
    )


def _undoes_it(passage: Passage, mention: Mention) -> bool:
    """«войско, которое упразднил Пётр I»: what the story creates is ended in another age."""
    clause = mention.clause
    is_a_remark = clause.kind in ("relative", "participle") and verb_means(passage, clause, _UNDOES)
    return is_a_remark and mention in agents(passage, clause)


def _precedes_a_leap(passage: Passage, mention: Mention, frame: Years) -> bool:
    """«Пётр основал город, а в 1914 году…»: the sentence's only dates belong to a later time."""
    starts = [passage.clause_of(date).words.start for date in passage.dates]
    leaps = all(start > mention.head and passage.sentence.word(start) == "а" for start in starts)
    return bool(starts) and leaps and not _is_later(mention, frame)


def _is_out_of_order(essay: Essay, mention: Mention) -> bool:
    """A whole essay with no topic may tell the events of its years in any order."""
    if len(essay.passages) < _WHOLE_ESSAY or mention.group != "event" or essay.period is None:
        return False
    dates = _dates_of(essay)
    return not is_apart(mention, essay.period.years) or any(not is_apart(mention, years, slack=0) for years in dates)


def _is_a_consequence(passage: Passage, mention: Mention) -> bool:
    """«…стало причиной войны»: what the story led to may come any time later."""
    claim = cause_claims(passage).get(mention.clause)
    if claim is None or mention.group != "event":
        return False
    return mention.head in claim.effect.words and claim.cause.words.start < claim.effect.words.start


def _is_vague(essay: Essay, passage: Passage, mention: Mention) -> bool:
    """A deed such as «отмена крепостного права» may be hoped for in any age, and a little-known name be a
    namesake's.
    """
    if is_a_common_noun(mention):
        return True
    if mention.group == "event":
        return mention.entity.type not in _NAMED_EVENTS and not _is_called_so(passage, mention)
    is_obscure = len(mention.words) == 1 and len(essay.base.incoming(mention.entity)) < _KNOWN
    return mention.group == "person" and is_obscure and not has_word(passage, mention.clause, _ROLE)


def _is_called_so(passage: Passage, mention: Mention) -> bool:
    """It is given as the name of the story's own event, or that event's causes are being explained."""
    position = mention.position
    is_explained = position.under(_CAUSE) and len(position.nouns) == 1 and position.start == 0
    return is_given_as_name(passage, mention) or (is_explained and mention.entity.type in _NAMED_EVENTS)


def _takes_part(passage: Passage, mention: Mention) -> bool:
    """Whether the clause has it act, happen or be at work, rather than merely names it."""
    clause = mention.clause
    if mention.group == "person":
        return is_in_charge(passage, mention) or (clause.kind != "participle" and mention in agents(passage, clause))
    if mention.group == "side":
        return mention.head in passage.sentence.subjects(clause)
    happenings = (*told(passage, clause), *settings(passage, clause))
    happens = any(h.mention is mention and h.aspect != "end" for h in happenings) and clause.kind in ("main", "gerund")
    return happens or _is_called_so(passage, mention) or _is_at_work(passage, mention)


def _is_at_work(passage: Passage, mention: Mention) -> bool:
    clause = mention.clause
    has_action = (
        clause.kind == "main" and clause.verb is not None and not passage.sentence.tokens[clause.verb].means(COPULAS)
    )
    return has_action and mention.entity.type == "institution" and happening_of(mention).position.is_core


def _votes(essay: Essay, number: int, mention: Mention, frame: Years) -> tuple[int, int]:
    """How many dates and names around it hold the story in its years, and how many follow it into its own.

    One neighbouring date proves nothing, since that date may be the slip or the story may have moved on.
    """
    near = essay.passages[max(0, number - _EARSHOT) : number + _EARSHOT + 1]
    named = {m.entity for other in near for m in other.mentions if _is_datable(m) and not m.span.overlaps(mention.span)}
    times = [date.years for other in near for date in other.dates if date.has_year]
    times += [entity.years for entity in named - {mention.entity} if entity.years]
    if essay.period and (essay.period.stated or essay.period.from_topic):
        times += [essay.period.years] * _WITNESSES
    witnesses = sum(not years.gap(frame) and is_apart(mention, years, slack=0) for years in times)
    companions = sum(years.gap(frame) > 0 and not is_apart(mention, years, slack=_DRIFT) for years in times)
    return witnesses, companions


def _is_beyond_excuse(passage: Passage, person: Mention, frame: Years) -> bool:
    """Whether the person is too far off to be background, and can be no namesake."""
    if not is_apart(person, frame, _PROVING_GAP):
        return False
    names = [token for at in person.words if (token := passage.sentence.tokens[at]).capital or token.pos == "number"]
    is_bare_first_name = len(names) == 1 and names[0].has("Name") and len(person.words) > 1
    # Someone of an earlier age may be recalled with no word of warning.
    is_in_the_scene = is_in_charge(passage, person) or _meets_the_story(passage, person, frame) or _goes_on(passage)
    return not is_bare_first_name and (_is_later(person, frame) or (_takes_part(passage, person) and is_in_the_scene))
