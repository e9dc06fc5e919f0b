"""Drops the links that only share a name with what is meant: a ship, a film, the same reform in another country."""

from kbqa.linking.curated.candidates import HOME
from kbqa.linking.curated.mentions import Mention
from kbqa.store.base import Base
from kbqa.store.records import Entity
from kbqa.text.russian.tokens import CLOSING_QUOTES, OPENING_QUOTES

_HAPPEN_ONCE = ("battle", "treaty", "war", "campaign")
_BODIES = ("institution", "congress")
_SPREAD = ("process", "reform", "law")


def without_namesakes(base: Base, mentions: list[Mention]) -> list[Mention]:
    scenes = [mention for mention in mentions if mention.entity.type in ("state", "region")]
    return [
        mention
        for mention in mentions
        if not _is_named_in_honour(mention) and not any(_is_elsewhere(base, mention, scene) for scene in scenes)
    ]


def _is_named_in_honour(mention: Mention) -> bool:
    """«броненосец „Князь Суворов“», «опера „Борис Годунов“»."""
    sentence, first = mention.sentence, mention.words[0]
    if mention.group != "person" or sentence.word(mention.words[-1] + 1) not in CLOSING_QUOTES:
        return False
    return any(sentence.word(at - 1) in OPENING_QUOTES and sentence.tokens[at].capital for at in (first, first - 1))


def _says_where(place: Mention) -> bool:
    position = place.position
    is_locative = "loct" in place.sentence.tokens[place.head].cases
    return position.preposition in ("в", "во", "на") and not position.nouns and is_locative


def _is_elsewhere(base: Base, mention: Mention, scene: Mention) -> bool:
    """Another country has a senate of its own, and a reform reaches a borderland in its own time."""
    is_repeatable = mention.group in ("event", "term") and mention.entity.type not in (*_HAPPEN_ONCE, "office")
    if not is_repeatable or scene.clause is not mention.clause or scene.head in mention.words:
        return False
    is_its_adjective = (
        mention.entity.type in _BODIES
        and scene.words[-1] + 1 == mention.words[0]
        and scene.sentence.tokens[scene.head].has("ADJF")
    )
    is_its_doer = mention.entity.type in _SPREAD and scene.head in scene.sentence.subjects(scene.clause)
    if not (is_its_adjective or is_its_doer or _says_where(scene)):
        return False
    if any(_belongs(base, entity, place) for entity in mention.readings for place in scene.readings):
        return False
    if scene.entity.type == "state" and all(place.id != HOME for place in (scene.entity, *base.wholes(scene.entity))):
        return mention.entity.years is not None
    years = mention.entity.years
    is_later = years and any(date.has_year and date.years.first > years.last for date in mention.sentence.dates)
    return (
        scene.entity.type == "region"
        and mention.entity.type in _SPREAD
        and (bool(is_later) or not mention.sentence.dates)
    )


def _belongs(base: Base, entity: Entity, place: Entity) -> bool:
    known = base.values(entity, "place", "side")
    return any(place is each or place in base.wholes(each) or each in base.wholes(place) for each in known)
