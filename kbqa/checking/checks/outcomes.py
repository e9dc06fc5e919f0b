"""Who won, who fought whom, how a war ended and what its treaty gave."""

from collections.abc import Iterator

from kbqa.checking.checks.check import evidence, labels, verdict
from kbqa.checking.checks.places import says_where
from kbqa.checking.claims.arguments import can_be, has_word, understood, verb_means, verb_of
from kbqa.checking.claims.dating import clause_dates
from kbqa.checking.claims.happenings import AFTERWARDS, happening_of
from kbqa.checking.claims.roles import FORCES
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.linking.curated.mentions import Mention
from kbqa.store.base import Base
from kbqa.store.records import Entity
from kbqa.text.russian.clauses import Clause
from kbqa.text.russian.tokens import vocabulary

_WINS = vocabulary("выиграть выигрывать победить побеждать")
_LOSES = vocabulary("проиграть проигрывать")
_RESULT_VERBS = vocabulary("одержать одерживать потерпеть терпеть")
_RESULTS = {"победа": True, "поражение": False, "разгром": False, "проигрыш": False}
_PARTIAL = vocabulary("первый очередной моральный")
_ENDS = vocabulary("закончить заканчивать завершить завершать окончить кончиться")
_OUTCOME_NOUNS = vocabulary("итог результат окончание завершение")
_GAINS = vocabulary("получить получать приобрести приобретать ANNEX вернуть возвращать")
_RETURNS = vocabulary("вернуть возвращать")  # Said of taking back and of giving back alike.
_CEDES = vocabulary("потерять терять уступить уступать отдать отдавать лишиться лишаться")
HOME = ("russia", "soviet-union", "russian-sfsr")


def same_side(base: Base, one: Entity, other: Entity) -> bool:
    """Pupils say «Россия» for the USSR and «Польша» for the Commonwealth."""
    ones, others = ({e for e in (side, *base.wholes(side)) if e.group == "side"} for side in (one, other))
    return not ones.isdisjoint(others)


def _among(base: Base, side: Mention, entities: list[Entity]) -> bool:
    return any(same_side(base, reading, entity) for reading in side.readings for entity in entities)


def _contests(passage: Passage, clause: Clause) -> list[Mention]:
    mentions = [*passage.mentions_in(clause, "event"), *understood(passage, clause)]
    return [m for m in mentions if m.entity.type in ("war", "battle", "campaign") and not m.verbal]


def _forces(passage: Passage, clause: Clause) -> Iterator[tuple[Mention, int]]:
    """Each side that a clause names, with the noun that stands for it: «Россия», «русский флот», «армия Швеции»."""
    tokens = passage.sentence.tokens
    for side in passage.mentions_in(clause, "side"):
        after = side.words[-1] + 1
        if passage.is_nested(side):
            continue
        if tokens[side.head].has("ADJF") and after < len(tokens) and tokens[after].means(FORCES):
            yield side, after
        elif side.position.under(FORCES):
            yield side, side.words[0] - 1
        elif tokens[side.head].pos == "noun" or len(side.words) > 1:
            yield side, side.head


class WrongWinner:
    wrong = (
        "Цусимское сражение выиграл русский флот.",
        "Крымская война завершилась победой России.",
        "Россия потерпела поражение в Северной войне.",
    )
    right = (
        "Цусимское сражение проиграл русский флот.",
        "Поражение России в Крымской войне показало её отсталость.",
        "В начале Северной войны Россия потерпела поражение под Нарвой.",
        "Япония победила Россию в русско-японской войне.",
        "В Северной войне Россия поначалу проигрывала.",
        "В Крымской войне русский флот одержал блестящую победу над турками.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        base = essay.base
        for passage in essay.passages:
            for clause in (clause for clause in passage.sentence.clauses if clause.asserted):
                for contest, side, word, won in _result_claims(passage, clause):
                    events = [
                        e for e in contest.readings if e.refs("winner") and _among(base, side, base.values(e, "side"))
                    ]
                    span = contest.span.joined(side.span)
                    if len(events) < len(contest.readings):
                        yield Mark(span, "fact", contest.entity.id, "unchecked")
                    elif any(_among(base, side, base.values(event, "winner")) == won for event in events):
                        yield Mark(span, "fact", contest.entity.id, "confirmed")
                    else:
                        winners = labels(base.values(events[0], "winner"))
                        proved = contest.sure and side.sure and events[0].is_complete("winner")
                        blamed = passage.sentence.tokens[word].span.joined(side.span)
                        message = f"{events[0].label}: победитель — {winners}."
                        facts = evidence(base, events[0], "side", "winner")
                        yield Finding(blamed, "outcome", verdict(proved), message, f"Победитель — {winners}", facts)
                        yield Mark(span, "fact", events[0].id, "contradicted")


def _result_claims(passage: Passage, clause: Clause) -> Iterator[tuple[Mention, Mention, int, bool]]:
    """The contest, the side, the word that tells the result, and whether the side won."""
    sentence, tokens = passage.sentence, passage.sentence.tokens
    contests = _contests(passage, clause)
    noun = next((at for at in clause.words if tokens[at].lemma in _RESULTS and not tokens[at].parses[0].plural), None)
    if len(contests) != 1:
        return
    contest = contests[0]
    within = contest.position.preposition in ("в", "во") and not contest.position.nouns
    # «потерпела поражение под Нарвой» is about a battle within the war.
    narrower = any(
        m.position.preposition in ("под", "при", "у", "на")
        for m in passage.mentions_in(clause, "place")
        if not passage.is_nested(m)
    )
    is_partial = noun is not None and tokens[noun - 1].means(_PARTIAL)
    if narrower or is_partial or (contest.entity.type == "war" and _is_an_episode(passage, clause, contest)):
        return
    for side, head in _forces(passage, clause):
        first = min(side.words[0], head)
        unmarked = side.position.preposition == "" and all(n.means(FORCES) for n in side.position.nouns)
        subjects = sentence.subjects(clause)
        acts = (
            unmarked
            and "nomn" in tokens[head].cases
            and (head in subjects or all(at in contest.words for at in subjects))
        )
        if clause.verb is not None and not clause.passive and acts:
            if verb_means(passage, clause, _WINS | _LOSES) and (within or contest.position.is_core):
                yield contest, side, clause.verb, verb_means(passage, clause, _WINS)
            elif verb_means(passage, clause, _RESULT_VERBS) and noun is not None and within:
                yield contest, side, noun, _RESULTS[tokens[noun].lemma]
        elif noun is not None and first == noun + 1 and "gent" in tokens[head].cases:
            ended = verb_means(passage, clause, _ENDS) and (contest.position.is_core or contest.clause is not clause)
            if ended or (within and contest.position.start == max(head, side.words[-1]) + 1):
                yield contest, side, noun, _RESULTS[tokens[noun].lemma]


def _is_an_episode(passage: Passage, clause: Clause, war: Mention) -> bool:
    """«Россия поначалу проигрывала», «в этой войне флот одержал победу»: not how the war ended."""
    verb, end = verb_of(passage, clause), war.entity.years
    is_unfinished = (
        verb is not None and verb.has("impf") and verb.has("past") and not verb_means(passage, clause, _ENDS)
    )
    is_setting = war.position.preposition in ("в", "во") and clause.verb is not None and war.head < clause.verb
    is_earlier = any(end and date.years.last < end.last for date in clause_dates(passage, clause) if not date.end)
    is_local = any(says_where(place) and not passage.is_nested(place) for place in passage.mentions_in(clause, "place"))
    return is_unfinished or is_earlier or is_local or (is_setting and has_word(passage, clause, FORCES))


class WrongTreaty:
    wrong = (
        "Первая русско-турецкая война при Екатерине II завершилась Адрианопольским миром.",
        "Итогом Северной войны стал Столбовский мир.",
    )
    right = (
        "Первая русско-турецкая война при Екатерине II завершилась Кючук-Кайнарджийским миром.",
        "Результаты Крымской войны отменила Лондонская конвенция.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for passage in essay.passages:
            for clause in (clause for clause in passage.sentence.clauses if clause.asserted):
                for war, treaty in _endings(passage, clause):
                    yield from _judge_ending(essay, war, treaty)


def _endings(passage: Passage, clause: Clause) -> Iterator[tuple[Mention, Mention]]:
    treaties = [m for m in (*passage.mentions_in(clause), *understood(passage, clause)) if m.entity.type == "treaty"]
    for war in (m for m in _contests(passage, clause) if m.entity.type == "war"):
        ends = verb_means(passage, clause, _ENDS) and (war.position.is_core or war.clause is not clause)
        is_its_outcome = war.position.under(_OUTCOME_NOUNS) and war.position.preposition != "после"
        if ends or (is_its_outcome and not verb_means(passage, clause, AFTERWARDS)):
            for treaty in treaties:
                position = happening_of(treaty).position
                if position.preposition in ("", "по") and all(noun.lemma == "условие" for noun in position.nouns):
                    yield war, treaty


def _judge_ending(essay: Essay, war: Mention, treaty: Mention) -> Iterator[Finding | Mark]:
    base, span = essay.base, war.span.joined(treaty.span)
    if any(reading.id in event.refs("ended_by") for event in war.readings for reading in treaty.readings):
        yield Mark(span, "fact", war.entity.id, "confirmed")
        return
    pairs = [(event, reading) for event in war.readings for reading in treaty.readings]
    if all(e.refs("ended_by") and e.years and t.years and e.years.gap(t.years) > 1 for e, t in pairs):
        right = labels(base.values(war.entity, "ended_by"))
        message = f"{war.entity.label}: итог — {right}, а не {treaty.entity.label}."
        facts = evidence(base, war.entity, "start", "end", "ended_by") + evidence(base, treaty.entity, "date")
        yield Finding(treaty.span, "outcome", verdict(war.sure and treaty.sure), message, right, facts)
        yield Mark(span, "fact", war.entity.id, "contradicted")


class WrongSide:
    wrong = ("Ништадтский мир с Турцией дал России выход к морю.", "Бородинское сражение со шведами длилось весь день.")
    right = ("Ништадтский мир со Швецией дал России выход к морю.", "Россия вела Северную войну в союзе с Данией.")

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        base = essay.base
        for passage in essay.passages:
            contests = [m for m in passage.mentions if m.entity.type in ("war", "battle", "treaty", "campaign")]
            for event in (m for m in contests if m.clause.asserted):
                for side in passage.mentions_in(event.clause, "side"):
                    if _is_other_party(passage, event, side):
                        yield from _judge_party(base, event, side)


def _is_other_party(passage: Passage, event: Mention, side: Mention) -> bool:
    """«мир со Швецией», «война 1812 года против Франции»."""
    sentence, position = passage.sentence, side.position
    prepositions = ("с", "со") if event.entity.type == "treaty" else ("с", "со", "против")
    between = range(event.words[-1] + 1, position.start)
    adjoins = position.start > event.words[-1] and all(
        sentence.in_date[at] or sentence.tokens[at].pos in ("punct", "prep") for at in between
    )
    is_noun = sentence.tokens[side.head].pos == "noun" or len(side.words) > 1
    return position.preposition in prepositions and not position.nouns and adjoins and is_noun


def _judge_party(base: Base, event: Mention, side: Mention) -> Iterator[Finding | Mark]:
    span = event.span.joined(side.span)
    if any(_among(base, side, base.values(reading, "side")) for reading in event.readings):
        yield Mark(span, "fact", event.entity.id, "confirmed")
    elif all(reading.is_complete("side") for reading in event.readings):
        sides = base.values(event.entity, "side")
        right = labels(other for other in sides if other.id not in HOME)
        message = f"{event.entity.label}: стороны — {labels(sides)}."
        proved = event.sure and side.sure and not event.refers_back
        yield Finding(side.span, "outcome", verdict(proved), message, right, evidence(base, event.entity, "side"))
        yield Mark(span, "fact", event.entity.id, "contradicted")


class WrongProvision:
    wrong = ("По Ништадтскому миру Россия потеряла Лифляндию.", "По Портсмутскому миру Россия получила Порт-Артур.")
    right = ("По Ништадтскому миру Россия получила Лифляндию.", "По Ништадтскому миру Швеция потеряла Лифляндию.")

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for passage in essay.passages:
            for treaty, place, gains in _transfers(passage):
                yield from _judge_transfer(essay.base, passage, treaty, place, gains)


def _transfers(passage: Passage) -> Iterator[tuple[Mention, Mention, bool]]:
    """The treaty, the land, and whether Russia is said to have gained it."""
    treaties = [m for m in passage.mentions if m.entity.type == "treaty"]
    for clause in passage.sentence.clauses if len(treaties) == 1 else ():
        gains = verb_means(passage, clause, _GAINS)
        transfers = clause.asserted and (gains or verb_means(passage, clause, _CEDES))
        if transfers and _is_about_home(passage, clause, treaties[0]):
            places = passage.mentions_in(clause, "place")
            yield from ((treaties[0], m, gains) for m in places if m.position.is_core and not passage.is_nested(m))


def _judge_transfer(
    base: Base, passage: Passage, treaty: Mention, place: Mention, gains: bool
) -> Iterator[Finding | Mark]:
    said, opposite = ("gained", "ceded") if gains else ("ceded", "gained")
    is_reversed = all(place.entity.id in reading.refs(opposite) for reading in treaty.readings)
    if any(place.entity.id in reading.refs(said) for reading in treaty.readings):
        yield Mark(place.span, "fact", treaty.entity.id, "confirmed")
    elif is_reversed and not verb_means(passage, place.clause, _RETURNS):
        right = f"Россия {'уступила' if gains else 'получила'} эту территорию"
        message = f"{treaty.entity.label}: {right} ({place.entity.label})."
        facts = evidence(base, treaty.entity, "gained", "ceded")
        yield Finding(place.span, "outcome", verdict(treaty.sure and place.sure), message, right, facts)
        yield Mark(place.span, "fact", treaty.entity.id, "contradicted")


def _is_about_home(passage: Passage, clause: Clause, treaty: Mention) -> bool:
    under_treaty = treaty.position.preposition in ("по", "согласно") or (
        clause.kind == "relative" and treaty.head in clause.hosts
    )
    sides = [m for m in (*passage.mentions_in(clause, "side"), *understood(passage, clause)) if m.position.is_core]
    home = any(side.entity.id in HOME and can_be(side, "nomn") for side in sides)
    return under_treaty and home and not clause.passive and not has_word(passage, clause, vocabulary("ранее прежде"))
