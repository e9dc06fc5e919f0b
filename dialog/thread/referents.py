"""What is known of the things in mind, and which of them a pronoun or a gap in a question means."""

from collections.abc import Sequence
from dataclasses import dataclass

from dialog.askable import head_noun
from dialog.thread.records import Referent, Thread
from dialog.turn import Name
from kbqa.answers import Item
from kbqa.graph.language.lexicon import Relation
from kbqa.graph.language.properties import kind_named, meanings_of
from kbqa.graph.language.wording import Wording
from kbqa.graph.search.things import SEX, classes_of, label_of, sex_marks
from kbqa.linking.entity_types import TYPES, group_of, type_by_name, typer_of
from kbqa.store.rdf.graph import Graph
from kbqa.text.languages import words
from kbqa.text.russian.morphology import normalised, parses

_KINDS = {"per": "person", "loc": "place", "org": "group", "work": "work", "event": "event", "other": "thing"}
_NOUNS = {"show": "work", "series": "work", "episode": "work", "group": "group", "группа": "group", "nation": "place"}
_SEXES = {"masc": "male", "femn": "female"}
_FURTHER = 0.5  # What each place further back in the thread costs.
_LEAST = -4.0


@dataclass(frozen=True)
class Need:
    """What a turn says of the thing that it leaves unnamed.

    `gender` is a pronoun's: masc, femn, neut or plur. `relations` are those asked about. With `is_person` None, the
    pronoun may stand for either, as a Russian one does. `is_pointing`: the word is "this" or "that".
    """

    gender: str = ""
    is_person: bool | None = None
    kind: str = ""
    noun: str = ""
    relations: tuple[Relation, ...] = ()
    is_pointing: bool = False


def referent_of(item: Item, graph: Graph) -> Referent:
    if not item.id:
        return Referent(item)
    sex = next(iter(sex_marks(graph, [item.id], SEX).values()), "")
    kind = "person" if sex else _KINDS.get(group_of(typer_of(graph).type_of(item.id)), "")
    return Referent(item, kind, sex or (sex_of_name(graph.card(item.id).label("ru")) if kind == "person" else ""))


def sex_of_name(name: str) -> str:
    """By a Russian given name at its head."""
    readings = (parses(normalised(word.text))[0] for word in words(name)[:1] if not word.text.isascii())
    return next((_SEXES.get(each.gender, "") for each in readings if "Name" in each.tags), "")


def named_referent(name: Name, text: str, graph: Graph) -> Referent:
    """The noun before an unknown name tells what it is: "the band Rush"."""
    if name.readings:
        return referent_of(name.readings[0], graph)
    before = [word for word in words(text[: name.span.start])[-1:] if kind_of_noun(word.text)]
    kind = kind_of_noun(before[0].text) if before else _KINDS[TYPES[name.type].group] if name.type in TYPES else ""
    if kind in ("", "person") and not before and text[: name.span.start].lower().endswith("the "):
        kind = "thing"
    return Referent(Item(name.span.of(text)), kind, noun=before[0].key if before else "")


def kind_of_noun(noun: str, after: str = "the") -> str:
    """`after` is the word before it: a "play" is more often a verb."""
    lemma = noun.lower() if noun.isascii() else parses(normalised(noun))[0].lemma
    if lemma.startswith("play") and lemma != "player" and after.lower() not in ("the", "this", "a", "which", "what"):
        return ""
    kind = _NOUNS.get(lemma) or kind_named(lemma)
    return kind if kind != "?" else _KINDS.get(group_of(type_by_name(lemma)), "")


def relations_in(wording: Wording, names: Sequence[Name]) -> tuple[Relation, ...]:
    """Those that the words ask about, outside names and idle words: "What is the name of…" asks about no name."""
    mute = wording.marked("idle") | sum(wording.mask(name.span) for name in names)
    found = [(mask, relation) for mask, (relation, _) in wording.relations if mask & ~mute]
    return tuple(relation for mask, relation in found if not any(mask != wider == wider | mask for wider, _ in found))


def likeliest(thread: Thread, need: Need, graph: Graph, language: str) -> Referent | None:
    scored = [
        (_agreement(each, need, graph, language) + _fit(each, need, graph) + _salience(each, need, place), -place, each)
        for place, each in enumerate(thread.referents)
    ]
    score, _, best = max(scored, key=lambda triple: triple[:2], default=(_LEAST, 0, None))
    return best if score > _LEAST else None


def _salience(referent: Referent, need: Need, place: int) -> float:
    """After "Who killed Pushkin?" a "he" or a "that" is the news, while a bare "And when?" stays with the subject."""
    salience = -_FURTHER * place + 0.1 * min(referent.turns, 4)
    if need.is_pointing or (referent.kind == "person" and need.gender in _SEXES):
        return salience + 2 * _FURTHER * referent.is_answer
    if need.gender == "neut" and referent.noun:  # It answered a "which stadium?"
        return salience + 1.5 * _FURTHER * referent.is_answer
    is_called_for = need.gender or referent.kind in filter(
        None, (need.kind, *(each.subject for each in need.relations))
    )
    return salience - 2 * _FURTHER * (referent.is_aside and not is_called_for)


def _agreement(referent: Referent, need: Need, graph: Graph, language: str) -> float:
    is_person = referent.kind == "person"
    misfit = -10 if referent.item.id or referent.sex else -1.2  # The kind of an unknown name is a guess.
    if need.noun and need.noun == referent.noun:
        return 2
    if need.kind:
        return 1 if referent.kind == need.kind else 0 if referent.kind in ("", "thing") else misfit
    if need.is_person is not None and referent.kind and need.is_person != is_person:
        return misfit
    if need.gender == "plur":
        return {"group": 1.0, "person": -0.7, "place": -0.5, "work": -1.2, "event": -0.7}.get(referent.kind, 0)
    if is_person and need.gender:
        return 0.8 if not referent.sex else misfit if referent.sex != _SEXES.get(need.gender) else 1
    if language == "ru" and need.gender:
        return 1 if need.gender in _genders(referent, graph) else -0.5
    return 0


def _genders(referent: Referent, graph: Graph) -> set[str]:
    """Of its name and of the nouns for its kind: «Гроза» is «она», and «Ревизор», a comedy, may be either."""
    classes = classes_of(graph, referent.item.id) if referent.item.id else []
    heads = map(head_noun, (referent.item.text, *(label_of(graph, each, "ru") for each in classes)))
    return {head.gender for head in heads if head} | (set(_SEXES) if referent.kind == "work" else set())


def _fit(referent: Referent, need: Need, graph: Graph) -> float:
    """Whether such a question can be asked of it at all."""
    if not need.relations:
        return 0
    if referent.item.id:
        meanings = meanings_of(graph)
        own = {bond.relation for step in graph.edges(referent.item.id) for bond in meanings.of(step.predicate).bonds}
        if not own.isdisjoint(need.relations):
            return 0.9
    kinds = {relation.subject for relation in need.relations}
    kinds |= {relation.value for relation in need.relations if need.gender in _SEXES or need.gender == "plur"}
    if referent.kind in kinds:
        return 0.7
    is_open = not referent.kind or "?" in kinds or (referent.kind in ("thing", "group") and kinds != {"person"})
    return 0 if is_open else -0.8
