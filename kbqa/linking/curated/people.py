"""Links the names of people, characters and places."""

from dataclasses import replace

from kbqa.linking.curated.candidates import Candidates, longest
from kbqa.linking.curated.context import NEAR_YEARS, WELL_KNOWN, Context
from kbqa.linking.curated.initials import fits, is_continued, words_beside
from kbqa.linking.curated.matching import Match
from kbqa.linking.curated.mentions import PEOPLE, Mention, mention_of
from kbqa.linking.personal_names import name_parts
from kbqa.store.records import Entity
from kbqa.text.russian.analysis import Sentence
from kbqa.text.russian.clauses import agree
from kbqa.text.russian.morphology import is_known

_OUTSHINES = 2


def name_groups(found: Candidates) -> list[list[Match]]:
    """The longest names of a sentence, each with the entities that go by it."""
    sentence = found.sentence
    groups = longest([match for match in found.names if _may_be(match, sentence)])
    return [[match for match in group if _shares_lemma(match, sentence)] or group for group in groups]


def link_names(found: Candidates, context: Context) -> list[Mention]:
    sentence, groups = found.sentence, name_groups(found)
    full_names = {at for group in groups if any(not match.pattern.loose for match in group) for at in group[0].words}
    mentions: list[Mention] = []
    # Surnames go first, so that a wrong first name beside one is not linked by itself.
    for group in sorted(groups, key=lambda group: all(match.pattern.loose for match in group)):
        if any(at in mention.words for mention in mentions for at in group[0].words):
            continue
        people = [match for match in group if match.pattern.entity.group in PEOPLE]
        places = [match for match in group if match.pattern.entity.group not in PEOPLE]
        person = _person(people, sentence, context, full_names - set(group[0].words)) if people else None
        if places and (not person or _reads_as_place(person)):
            readings = context.ranked((match.pattern.entity for match in places), sentence)
            mentions.append(mention_of(sentence, places[0], readings, sure=not person and not places[0].typo))
        elif person:
            mentions.append(replace(person, sure=False) if places and len(person.words) == 1 else person)
    return mentions


def _person(group: list[Match], sentence: Sentence, context: Context, taken: set[int]) -> Mention | None:
    match, words = group[0], group[0].words
    if is_continued(sentence, words, taken) and not any(_is_closed(each) for each in group):
        return None
    firm = {each.pattern.entity for each in group if not each.pattern.loose}
    people = list(dict.fromkeys(each.pattern.entity for each in group))
    misnamed = None
    if firm and (beside := words_beside(sentence, words, taken)):
        fitting = [person for person in people if fits(person, beside, sentence)]
        misnamed = None if fitting else sentence.span_of(range(beside.words[0], beside.words[-1] + 1))
        people, words = fitting or people, tuple(sorted((*words, *beside.words)))
    timely = [person for person in people if context.gap(person, sentence) <= NEAR_YEARS]
    named = [
        person for person in people if context.named[person.id] or (person in firm and context.wrote_a_work(person))
    ]
    leading, *others = sorted(map(context.prominence, people), reverse=True)
    famous = leading >= WELL_KNOWN and all(other * _OUTSHINES <= leading for other in others)
    if match.typo and not ((timely or people[0].group == "character") and (len(words) > 1 or named or famous)):
        return None
    # A ruler of that name may be meant even if only a namesake is named in full.
    likely = [
        p
        for p in timely
        if p in firm or context.goes_by_first_name(p) or (len(words) > 1 and p.having("office") and not (named or firm))
    ]
    if any(person.group == "character" for person in (*named, *likely)) and len(words) == 1:
        likely = [person for person in likely if person.group == "character"]
    readings = [*named, *likely] or [person for person in people if person in firm]
    token = sentence.tokens[match.head]
    stands_out = famous and (
        token.has("Surn", "Name") or not is_known(token.word)
    )  # «Господин» and «Рассказчик» do not.
    if not readings or (readings[0].group == "character" and len(words) == 1 and not (timely or stands_out)):
        return None
    readings = [person for person in readings if context.wrote_a_work(person)] or readings
    if readings[0].group == "character":  # «Базаров» is the son, not his father.
        best = max(readings, key=context.prominence)
        top = context.prominence(best)
        readings = [
            person
            for person in readings
            if context.prominence(person) * _OUTSHINES > top or person is best or person in named
        ]
    if firm:
        sure = not misnamed and (len(words) > 1 or famous or bool(named) or bool(timely))
    else:
        is_the_only_character = len(set(readings)) == 1 and readings[0].group == "character"
        placed = context.period is not None or readings[0].group == "character"
        sure = placed and all(person in timely for person in readings) and (bool(named) or is_the_only_character)
    return replace(
        mention_of(sentence, match, context.ranked(readings, sentence), sure), words=words, misnamed=misnamed
    )


def _may_be(match: Match, sentence: Sentence) -> bool:
    person, at = match.pattern.entity, match.words[0]
    token = sentence.tokens[at]
    if person.group not in PEOPLE:
        return True
    if len(match.words) > 1:
        # «из династии Романовых Пётр I» has no «Романов Пётр», and «император Павел I» no «император Павел».
        after = match.words[-1] + 1
        cut_short = (
            after < len(sentence.tokens) and sentence.tokens[after].pos == "number" and not sentence.in_date[after]
        )
        return not token.word.endswith(("овых", "евых", "иных")) and not (cut_short and not token.capital)
    opens_with_common_word = (
        at == 0 and is_known(token.word) and token.parses and not token.parses[0].tags & {"Name", "Surn"}
    )
    if token.has("NPRO", "Apro") or (opens_with_common_word and token.pos != "noun"):
        return False  # «Ней» and «Того» are also pronouns.
    if opens_with_common_word and _is_an_object(sentence):
        return False
    following = sentence.tokens[at + 1] if at + 1 < len(sentence.tokens) else None
    if (
        following
        and following.pos == "noun"
        and token.pos == "adj"
        and not following.capital
        and agree(token, following)
    ):
        return False  # «Невская битва»
    return not _has_other_gender(person, sentence, at)


def _is_an_object(sentence: Sentence) -> bool:
    """«Казаков возмущали запреты»: the first word is a name only in the nominative, and the verb is another's."""
    first, clause = sentence.tokens[0], sentence.clauses[0]
    is_listed = sentence.word(1) in (",", "и", "с", "со")
    if clause.verb is None or is_listed or first.parses[0].case == "nomn":
        return False
    as_name = [parse for parse in first.parses if parse.tags & {"Name", "Surn"}]
    if not as_name or any(parse.case != "nomn" for parse in as_name):
        return False
    verb, subjects = sentence.tokens[clause.verb].parses[0], sentence.tokens[clause.verb + 1 : clause.words.stop]
    has_another = any(token.capital and token.cases == {"nomn"} for token in subjects[:2])
    return verb.plural or verb.gender not in ("", as_name[0].gender) or has_another


def _has_other_gender(person: Entity, sentence: Sentence, at: int) -> bool:
    token = sentence.tokens[at]
    other = "masc" if "ж" in person.texts("sex") else "femn"
    gendered = token.word.endswith(("ая", "ую", "ой", "ый", "ий", "ов", "ев", "ин"))
    return gendered and all(parse.gender == other for parse in token.parses) and token.text not in person.label.split()


def _shares_lemma(match: Match, sentence: Sentence) -> bool:
    """«Россия» and «Росси» have only a stem in common."""
    shared = match.pattern.slots[-1].keys & sentence.tokens[match.words[-1]].keys
    return any(not key.endswith("*") for key in shared)


def _is_closed(match: Match) -> bool:
    """A name that ends with a surname or holds a number is whole, whatever follows it."""
    pattern = match.pattern
    has_number = any(slot.token.pos == "number" for slot in pattern.slots)
    return has_number or any(pattern.text.endswith(surname) for surname in name_parts(pattern.entity).surnames)


def _reads_as_place(person: Mention) -> bool:
    """«во Владимире», «взял Владимир», against «князь Владимир»."""
    token = person.sentence.tokens[person.head]
    before = person.sentence.word(person.words[0] - 1)
    if (len(person.words) > 1 and token.has("Name")) or before.startswith(("княз", "цар")):
        return False
    return before in ("в", "во", "из", "под", "город", "города", "городе") or not token.has("Name", "Surn")
