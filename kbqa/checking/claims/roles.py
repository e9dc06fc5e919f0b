"""Finds who the essay says led, issued, made or took part in something."""

from collections.abc import Iterator
from dataclasses import dataclass

from kbqa.checking.claims.arguments import TO_BE, agents, can_be, has_word, understood, verb_means, verb_of
from kbqa.checking.claims.happenings import happening_of
from kbqa.checking.context import Passage
from kbqa.linking.curated.mentions import Mention
from kbqa.text.russian.clauses import Clause
from kbqa.text.russian.tokens import vocabulary

_ANY_HAND = ("led", "issued", "founded", "author", "signed")
FORCES = vocabulary("войско армия флот эскадра дружина рать сторона сила")
_LEADS = vocabulary("возглавить возглавлять руководить командовать поднять поднимать")
_PUTS_DOWN = vocabulary("подавить подавлять")
_WINS, _LOSES = vocabulary("выиграть победа победить"), vocabulary("проиграть поражение")
# The verb, the roles that it asserts, and whether nobody outside a complete list could be said to have done it.
_VERBS: tuple[tuple[frozenset[str], tuple[str, ...], bool], ...] = (
    (_LEADS, ("led",), True),
    (vocabulary("издать издавать выпустить даровать утвердить"), ("issued", "author"), True),
    (vocabulary("подписать подписывать заключить заключать"), ("signed", "issued"), True),
    (vocabulary("написать писать нарисовать сочинить"), ("author",), True),
    (vocabulary("основать основывать учредить учреждать"), ("founded",), True),
    (
        vocabulary(
            "провести проводить осуществить осуществлять совершить совершать предпринять предпринимать начать начинать "
            "выиграть проиграть разработать разрабатывать составить подготовить ADOPT INTRODUCE FOUND BUILD CONVENE"
        ),
        _ANY_HAND,
        False,
    ),
    (_PUTS_DOWN, (), False),
)
_UNDER_COMMAND = vocabulary("руководство командование предводительство начало")
_COMMANDED = vocabulary("глава армия войско отряд дивизия корпус эскадра экипаж экспедиция проект инициатива")
_HEADS = {
    **dict.fromkeys(("руководитель", "предводитель", "лидер", "вождь"), ("led",)),
    **dict.fromkeys(("автор", "создатель"), ("author", "issued", "founded")),
    "основатель": ("founded",),
    **dict.fromkeys(("участник", "герой", "инициатор", "организатор", "разработчик"), ()),
}
_COPULAS = TO_BE | vocabulary("явиться")
_TAKES_PART = vocabulary("участвовать участие роль отличиться проявить победа поражение DEFEAT сражаться командовать")
_MADE = ("event", "work", "term")


@dataclass(frozen=True)
class RoleClaim:
    """With no `roles`, the person only took part. `exclusive`: the wording names the one in charge, not a helper.

    `against`: the person put it down. `won`: the person is said to have won or lost it. `side`: whose forces the person
    is said to have led or joined.
    """

    person: Mention
    target: Mention
    roles: tuple[str, ...]
    exclusive: bool = False
    against: bool = False
    won: bool | None = None
    side: Mention | None = None


def role_claims(passage: Passage) -> Iterator[RoleClaim]:
    for clause in passage.sentence.clauses:
        if clause.asserted:
            yield from _by_verb(passage, clause)
            yield from _by_noun(passage, clause)


def is_in_charge(passage: Passage, person: Mention) -> bool:
    """«под командованием Суворова», «во главе с Мининым», «войско Батыя»."""
    position = person.position
    return position.under(_UNDER_COMMAND | _COMMANDED) or passage.sentence.word(position.start - 1) == "главе"


def _targets(passage: Passage, clause: Clause) -> list[Mention]:
    mentions = passage.mentions_in(clause, *_MADE)
    return [m for m in mentions if m.entity.type != "office" and not passage.is_nested(m)]


def _by_verb(passage: Passage, clause: Clause) -> Iterator[RoleClaim]:
    doers = [m for m in agents(passage, clause) if m.group == "person"]
    roles, exclusive = next(((r, e) for words, r, e in _VERBS if verb_means(passage, clause, words)), (None, False))
    verb = verb_of(passage, clause)
    outside = [m for m in understood(passage, clause) if m.group in _MADE and m.entity.type != "office"]
    takes_object = verb is not None and (verb.has("pssv") or (clause.kind == "relative" and not clause.passive))
    won, side = _result(passage, clause), _own_side(passage, clause)
    for target in _targets(passage, clause) + (outside if takes_object else []):
        position = target.position
        for person in doers:
            if target.verbal:
                if target.head == clause.verb:
                    yield RoleClaim(person, target, _ANY_HAND)
            elif roles is not None and (position.is_core or (target in outside and not position.nouns)):
                yield RoleClaim(person, target, roles, exclusive, verb_means(passage, clause, _PUTS_DOWN), won, side)
            elif (
                target.group == "event"
                and position.preposition in ("в", "во")
                and can_be(target, "loct")
                and not position.nouns
            ) and has_word(passage, clause, _TAKES_PART):
                yield RoleClaim(person, target, (), won=won, side=side)


def _result(passage: Passage, clause: Clause) -> bool | None:
    if has_word(passage, clause, _LOSES):
        return has_word(passage, clause, vocabulary("нанести наносить"))
    return True if has_word(passage, clause, _WINS) else None


def _own_side(passage: Passage, clause: Clause) -> Mention | None:
    """«командовал французской армией», «сражался на стороне Швеции»."""
    tokens, commands = passage.sentence.tokens, verb_means(passage, clause, _LEADS)
    for side in passage.mentions_in(clause, "side"):
        noun = tokens[side.words[-1] + 1 : side.words[-1] + 2]
        is_a_force = side.position.under(FORCES) or any(token.means(FORCES) for token in noun)
        is_joined = side.position.preposition == "на" and any(
            t.lemma == "сторона" for t in (*side.position.nouns, *noun)
        )
        is_opposed = side.position.preposition in ("против", "с", "со", "над")
        if not passage.is_nested(side) and (is_joined or (commands and is_a_force and not is_opposed)):
            return side
    return None


def _by_noun(passage: Passage, clause: Clause) -> Iterator[RoleClaim]:
    people = [m for m in passage.mentions_in(clause, "person") if not (passage.is_nested(m) or m.refers_back)]
    for person in people:
        for target in (m for m in _targets(passage, clause) if not m.verbal):
            if target.group == "event" and _is_led_by(passage, target, person):
                yield RoleClaim(person, target, ("led",), exclusive=True)
            elif _is_named_after(passage, target, person):
                yield RoleClaim(person, target, _ANY_HAND)
            elif (roles := _roles_by_title(passage, target, person)) is not None:
                yield RoleClaim(person, target, roles, exclusive=True)


def _is_led_by(passage: Passage, event: Mention, person: Mention) -> bool:
    """«восстание под предводительством Разина», «ополчение во главе с Пожарским»."""
    sentence, position = passage.sentence, person.position
    in_command = position.preposition == "под" and position.under(_UNDER_COMMAND) and len(position.nouns) == 1
    at_head = position.preposition in ("с", "со") and sentence.word(position.start - 1) == "главе"
    start = position.start - 2 * at_head
    between = range(event.words[-1] + 1, start)
    adjoins = event.words[-1] < start and all(
        sentence.in_date[at] or sentence.tokens[at].pos == "punct" for at in between
    )
    return (in_command or at_head) and adjoins


def _is_named_after(passage: Passage, target: Mention, person: Mention) -> bool:
    """«Судебник Ивана IV»."""
    governs = person.position.nouns[:1] == (passage.sentence.tokens[target.words[-1]],)
    return governs and target.entity.type not in ("term", "institution", "process", "event")


def _roles_by_title(passage: Passage, target: Mention, person: Mention) -> tuple[str, ...] | None:
    """«Автором Судебника был Иван III»."""
    clause, title = person.clause, happening_of(target).position
    is_subject = person.position.is_core and can_be(person, "nomn")
    equates = clause.verb is None or verb_means(passage, clause, _COPULAS)
    if is_subject and equates and len(title.nouns) == 1 and not title.preposition:
        return _HEADS.get(title.nouns[0].lemma)
    return None
