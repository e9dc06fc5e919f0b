"""Finds the entities of a base in a text."""

from collections.abc import Iterable

from kbqa.linking.curated.anaphora import back_references
from kbqa.linking.curated.candidates import CandidateFinder, Candidates, longest
from kbqa.linking.curated.context import Context
from kbqa.linking.curated.matching import Match
from kbqa.linking.curated.mentions import Mention
from kbqa.linking.curated.namesakes import without_namesakes
from kbqa.linking.curated.people import link_names, name_groups
from kbqa.linking.curated.topics import link_topics, topic_matches
from kbqa.store.base import Base, once_a_base
from kbqa.store.records import Entity
from kbqa.store.times import Years
from kbqa.text.russian.analysis import Sentence


class Linker:
    """Linking takes two passes: `candidates` finds the names, and `link` chooses by what the whole text is about."""

    def __init__(self, base: Base) -> None:
        self.base = base
        self.finder = CandidateFinder(base)
        self.has_events = any(entity.group == "event" for entity in base)

    def candidates(self, sentences: Iterable[Sentence]) -> list[Candidates]:
        return [self.finder.find(sentence) for sentence in sentences]

    def plainly_named(self, found: list[Candidates]) -> list[Entity]:
        """The entities that are named in a way that fits no other, once for each mention."""
        named: list[Entity] = []
        for group in (group for each in found for group in _named_groups(each)):
            entities = {match.pattern.entity for match in group}
            if len(entities) == 1 and any(not match.pattern.loose and match.literal for match in group):
                named.extend(entities)
        return named

    def context(self, found: list[Candidates], period: Years | None) -> Context:
        groups = (group for each in found for group in _named_groups(each))
        ambiguous = (
            [m.pattern.entity for m in group if not m.pattern.loose or m.pattern.entity.group == "work"]
            for group in groups
        )
        return Context(self.base, period, self.plainly_named(found), ambiguous)

    def link(self, found: list[Candidates], context: Context) -> list[list[Mention]]:
        """The mentions of each sentence, in text order."""
        mentions = [_outside_titles([*link_names(each, context), *link_topics(each, context)]) for each in found]
        if self.has_events:
            mentions = [without_namesakes(self.base, own) for own in mentions]
        linked = []
        for own, references in zip(mentions, back_references([each.sentence for each in found], mentions), strict=True):
            kept = [
                mention for mention in own if mention.sure or all(mention.words != other.words for other in references)
            ]
            linked.append(sorted([*kept, *references], key=lambda mention: mention.words))
        return linked


@once_a_base
def linker_of(base: Base) -> Linker:
    """Its patterns are slow to make."""
    return Linker(base)


def _named_groups(found: Candidates) -> list[list[Match]]:
    topics = longest(topic_matches(found))
    titles = {at for group in topics if group[0].pattern.entity.group == "work" for at in group[0].words}
    return [*(group for group in name_groups(found) if titles.isdisjoint(group[0].words)), *topics]


def _outside_titles(mentions: list[Mention]) -> list[Mention]:
    """«Евгений Онегин» in quotes is the novel and not its hero."""
    titles = {at for mention in mentions if mention.group == "work" for at in mention.words}
    return [mention for mention in mentions if mention.group == "work" or titles.isdisjoint(mention.words)]
