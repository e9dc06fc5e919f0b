"""Who is who in the literature base."""

from collections import defaultdict

from kbqa.linking.curated.mentions import Mention
from kbqa.linking.personal_names import name_parts
from kbqa.store.base import Base, once_a_base
from kbqa.store.records import Entity
from kbqa.text.russian.morphology import normalised

LARGE_CAST = 10
_TIES_OF_A_LEAD = 3
_FACTS_OF_A_LEAD = 14
_WORKS_OF_A_CLASSIC = 4


def authors(base: Base, work: Entity) -> list[Entity]:
    return base.values(work, "author")


def cast_of(base: Base, work: Entity) -> set[Entity]:
    related = (work, *base.wholes(work), *base.subjects(work, "part_of"))
    return {character for each in related for character in base.subjects(each, "appears_in")}


def shares_first_name(base: Base, character: Mention) -> bool:
    """A bare «Николенька», where the book has another whom the linking left out."""
    keys = character.sentence.tokens[character.head].keys
    cast = {other for work in base.values(character.entity, "appears_in") for other in cast_of(base, work)}
    others = cast - set(character.readings)
    return len(character.words) == 1 and any(normalised(other.label.split()[0]) in keys for other in others)


def is_leading(base: Base, entity: Entity) -> bool:
    prominent = len(base.incoming(entity)) >= _TIES_OF_A_LEAD or len(entity.statements) >= _FACTS_OF_A_LEAD
    return entity.group == "character" and prominent


@once_a_base
def leading_characters(base: Base) -> tuple[Entity, ...]:
    return tuple(entity for entity in base if is_leading(base, entity))


@once_a_base
def classics(base: Base) -> tuple[Entity, ...]:
    return tuple(entity for entity in base if len(base.subjects(entity, "author")) >= _WORKS_OF_A_CLASSIC)


@once_a_base
def famous_works(base: Base) -> tuple[Entity, ...]:
    return tuple(entity for entity in base if len(base.subjects(entity, "appears_in")) >= LARGE_CAST)


@once_a_base
def by_surname(base: Base) -> dict[str, list[Entity]]:
    bearers = defaultdict(list)
    for entity in (entity for entity in base if entity.group in ("person", "character")):
        for surname in name_parts(entity).surnames:
            bearers[normalised(surname)].append(entity)
    return dict(bearers)
