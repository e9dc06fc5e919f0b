"""Where query graphs start: entities, classes, numbers and choices between two entities."""

from collections.abc import Iterator
from itertools import combinations, islice, permutations

from kbqa.graph.language.phrases import Mask, first_of, last_of
from kbqa.graph.measures import number
from kbqa.graph.queries import Both, Given, Join, Link, reversed_step
from kbqa.graph.search.candidates import Candidate, merged
from kbqa.graph.search.mentions import Mention
from kbqa.graph.search.scene import Scene
from kbqa.graph.search.things import classes_of, kind_of
from kbqa.store.rdf.graph import Literal, Step
from kbqa.store.rdf.vocabulary import INSTANCE_OF, TYPE_PREDICATES, type_iri

ENTITIES = 20
_A_NAME = 6
_PAIRED = 12
_DOERS = ("founder", "issuer", "signatory", "leader", "winner")  # "When did Peter found Petersburg?"
_IDENTIFYING = ("author", "creator", "director", "performer", "appearance", "location", "country")


def seeds(scene: Scene) -> list[Candidate]:
    taken: dict[int, int] = {}
    named: list[Candidate] = []
    for mention in scene.mentions:
        taken[mention.mask] = taken.get(mention.mask, 0) + (not mention.is_class)
        if not mention.is_class and taken[mention.mask] <= _A_NAME and len(named) < ENTITIES:
            named.append(_entity(scene, mention))
    classes = [_class(scene, mention) for mention in scene.mentions if mention.is_class]
    return [
        each
        for each in (*named, *classes, *_numbers(scene), *_choices(scene, named), *_qualified(scene, named))
        if scene.values(each)
    ]


def _entity(scene: Scene, mention: Mention) -> Candidate:
    iri, mask, features = str(mention.iris[0]), mention.mask, mention.features
    echoed = 0
    if mask:
        kind = kind_of(scene.graph, iri)
        kinds = scene.wording.marked("kinds") if kind == "?" else scene.wording.marked("kinds", kind)
        echoed = scene.beside(mask, scene.described(iri) | kinds & ~scene.verbs) & ~scene.focus
    if scene.model.is_lexical:
        features = features | {f"typed:{scene.template(mask)}:{each}": 1.0 for each in classes_of(scene.graph, iri)[:1]}
    return Candidate(
        Given((iri,)), mask, (features,), scene.model.score(features), ((mask, iri),), echoed, is_named=True
    )


def _class(scene: Scene, mention: Mention) -> Candidate:
    [step], mask, features = mention.members, mention.mask, mention.features
    members = Candidate(Join(Given(mention.iris), (step,)), mask, (features,), scene.model.score(features), last=mask)
    if mention.people:
        people = Join(Given((type_iri("person"),)), (Step(INSTANCE_OF, True),))
        return members.but(query=Both(members.query, people), is_class=True)
    if step.predicate in TYPE_PREDICATES:
        return members.but(is_class=True)
    echoed = scene.anchors.exact(step)
    return members.but(is_class=True, link=Link(reversed_step(step), mention.iris), step=step, echoed=echoed)


def _numbers(scene: Scene) -> Iterator[Candidate]:
    features = {"literal": 1.0}
    for mask, text in scene.wording.numbers[:3]:
        if terms := tuple(term for term in (number(float(text)), Literal(text)) if scene.graph.edges(term)):
            yield Candidate(Given(terms), mask, (features,), scene.model.score(features), is_named=True)


def _qualified(scene: Scene, named: list[Candidate]) -> Iterator[Candidate]:
    """One name tells which bearer of another is meant: "Tolstoy's War and Peace", «Герасим в „Муму“»."""
    identifying = (*_IDENTIFYING, *(_DOERS if scene.wish in ("time", "place") else ()))
    for one, other in permutations(named[:_PAIRED], 2) if not scene.is_a_check else ():
        if one.used & other.used or not (one.used and other.used):
            continue
        [(_, iri)], [(_, others)] = one.topics, other.topics
        steps = (step for step, values in scene.graph.edges(iri).items() if not step.inverse and others in values)
        step = next((step for step in steps if scene.meanings.of(step.predicate).relation in identifying), None)
        if step:
            query = Both(one.query, Join(other.query, (reversed_step(step),)))
            yield scene.grown(
                merged(one, other),
                {"qualified": 1.0},
                query=query,
                echoed=one.echoed | other.echoed | _verbs(scene, step),
            )


def _verbs(scene: Scene, step: Step) -> Mask:
    return scene.anchors.exact(step) & ~scene.anchors.nouns(step) & ~scene.anchors.nouns(reversed_step(step))


def _choices(scene: Scene, named: list[Candidate]) -> Iterator[Candidate]:
    """The two sides of "A or B", and of "was A earlier than B"."""
    wording = scene.wording
    if not wording.cued("degrees"):
        return
    for one, other in islice(combinations(named, 2), 120):
        if one.used & other.used or not (one.used and other.used):
            continue
        left, right = sorted((one, other), key=lambda each: each.used)
        gap = (
            (1 << first_of(right.used)) - (1 << last_of(left.used) + 1)
            if first_of(right.used) > last_of(left.used)
            else 0
        )
        joining = wording.marked("operators", "or", "than") & gap
        [(_, first)], [(_, second)] = left.topics, right.topics
        if gap and first != second and kind_of(scene.graph, first) == kind_of(scene.graph, second):
            features = {"either": 1.0 if joining else -3.0}
            yield scene.grown(merged(left, right), features, joining, query=Given((first, second)))
