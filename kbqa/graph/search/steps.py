"""Grows a query graph by one step along a relation."""

from collections.abc import Iterator
from itertools import islice

from kbqa.graph.language.phrases import Mask
from kbqa.graph.language.syntax import asks_for_value, between, names_the_known, owned_nouns
from kbqa.graph.queries import Both, Given, Join, Link, Without, parts, reversed_step
from kbqa.graph.ranking.model import Features
from kbqa.graph.search.anchors import Anchor
from kbqa.graph.search.candidates import Candidate
from kbqa.graph.search.scene import Scene
from kbqa.graph.search.things import SEX, sex_marks
from kbqa.store.rdf.graph import Step
from kbqa.store.rdf.vocabulary import SVOD, TYPE_PREDICATES, role_of

MOST_HOPS = 4
_FIRST_BLIND_STEPS, _LATER_BLIND_STEPS = 16, 3
_LINKED = 60


def stepped(scene: Scene, candidate: Candidate) -> Iterator[Candidate]:
    """Of the steps that no word stands for, only those most like the question are tried."""
    if candidate.hops >= MOST_HOPS:
        return
    alike: dict[tuple[Mask, str, bool], list[tuple[Step, Anchor]]] = {}
    for step in scene.steps(candidate):
        for anchor in scene.anchors.of(step):
            if _is_free(scene, candidate, anchor.mask):
                yield _stepped(scene, candidate, (step,), anchor)
                for turned in {turned for _, turned in anchor.roles} if anchor.relation else ():
                    key = (anchor.mask, anchor.relation.name if anchor.relation else "", step.inverse != turned)
                    alike.setdefault(key, []).append((step, anchor))
    for group in alike.values():
        if len(group) > 1:
            best = max((anchor for _, anchor in group), key=lambda anchor: scene.model.score(anchor.features))
            steps = sorted((step for step, _ in group), key=lambda step: best not in scene.anchors.of(step))
            yield _stepped(scene, candidate, tuple(steps), best)
    blind = [step for step in scene.steps(candidate) if step.predicate not in TYPE_PREDICATES]
    blind = _most_particular(scene, blind) if scene.meanings.is_curated else blind
    blind.sort(
        key=lambda step: -3 * scene.similarity(candidate, step) - scene.model.score(scene.lexical(candidate, step, 0))
    )
    for step in blind[: _LATER_BLIND_STEPS if candidate.hops else _FIRST_BLIND_STEPS]:
        yield _stepped(scene, candidate, (step,), None)


def _most_particular(scene: Scene, steps: list[Step]) -> list[Step]:
    """«Кто крестил Русь?» names no relation, and asks for the one who led it rather than for one who took part."""
    bonds = {step: scene.meanings.of(step.predicate).main for step in steps if not step.inverse}
    wider = {bond.relation.part_of for bond in bonds.values() if bond}
    return [step for step in steps if not (bond := bonds.get(step)) or bond.relation.name not in wider]


def sexed(scene: Scene, candidate: Candidate) -> Iterator[Candidate]:
    """After a step for "daughter": the women among its values, and all of them at a cost.

    Curated bases mark only women, so there whoever is unmarked is a man.
    """
    wanted = [cue.sense.name for cue in scene.wording.cued("sexes") if cue.mask & candidate.last == cue.mask]
    values = scene.values(candidate)
    if (
        not wanted
        or not isinstance(candidate.query, Join)
        or len(values) > _LINKED
        or names_the_known(scene.wording, candidate.last)
    ):
        yield candidate
        return
    named = (step.predicate for step in scene.steps(candidate) if scene.meanings.of(step.predicate).relation == "sex")
    predicate = next(named, SEX)
    marks = sex_marks(scene.graph, values, predicate)
    only_women_marked = str(next(iter(values))).startswith(SVOD)
    kept = "female" if only_women_marked and wanted[0] == "female" else ""
    chosen = tuple(mark for mark, sex in marks.items() if (sex == kept if kept else sex != wanted[0]))
    query = (Both if kept else Without)(candidate.query, Join(Given(chosen), (Step(predicate, True),)))
    remaining = len(scene.executor.run(query))
    if remaining == len(values) or (
        scene.meanings.of(candidate.query.steps[0].predicate).relation in ("father", "mother")
        and not candidate.query.steps[0].inverse
        and len(candidate.query.steps) == 1
    ):
        yield candidate
        return
    if remaining:
        yield candidate.but(query=query)
    yield scene.grown(candidate, {"sex_ignored" if remaining else "sex_wrong": 1.0})


def _is_free(scene: Scene, candidate: Candidate, mask: Mask) -> bool:
    waiting = any(
        mask >> second & 1 and not candidate.used >> first & 1 for second, first in scene.wording.waits.items()
    )
    return not mask & candidate.used and not waiting


def _stepped(scene: Scene, candidate: Candidate, steps: tuple[Step, ...], anchor: Anchor | None) -> Candidate:
    step, mask = steps[0], anchor.mask if anchor else 0
    property = scene.meanings.of(step.predicate)
    between_equals = bool(property.main and property.main.relation.is_between_equals)
    goes_back = candidate.step == reversed_step(step)
    features: Features = {
        "step": 1.0,
        "step_inverse": step.inverse,
        "step_back": goes_back,
        "step_back_asked": goes_back and bool(scene.wording.cued("operators", "other")),
        "step_from_class": candidate.is_class,
        "step_union": len(steps) > 1,
        "step_named": bool(scene.anchors.nouns(step) & ~scene.names),
        "similarity": scene.similarity(candidate, step) - 0.3,
    }
    if anchor:
        features |= anchor.features | _direction(scene, candidate, step, anchor, between_equals)
        features |= _order(scene, candidate, mask)
        is_idle = not mask & ~scene.wording.marked("idle")
        is_spent = not mask & scene.wording.content & ~candidate.echoed and not goes_back
        features |= {
            "anchor_idle": is_idle,
            "anchor_idle_later": is_idle and candidate.hops > 0,
            "anchor_spent": is_spent,
        }
    else:
        features |= {
            "unanchored": 1.0,
            "unanchored_unasked": candidate.is_named and scene.asks_what_it_is(candidate),
            "unanchored_later": candidate.hops > 0,
            "unanchored_inverse": step.inverse,
            "unanchored_equals": between_equals and property.kind_reached(step) != "thing",
            "unanchored_named": bool(scene.anchors.exact(step) & candidate.used & scene.wording.content)
            and not candidate.hops,
            "unanchored_unknown": not property.relation and role_of(step.predicate) is not None,
            f"bare:{scene.wish}:{'^' * step.inverse}{property.relation}": bool(property.relation),
        }
    features |= scene.lexical(candidate, step, mask)
    sources = tuple(islice(scene.values(candidate), _LINKED))
    return scene.grown(
        candidate,
        features,
        mask,
        query=Join(candidate.query, steps, _others_than(scene, candidate) if goes_back else ()),
        echoed=candidate.echoed | _echoes(scene, step, between_equals),
        last=mask,
        link=Link(reversed_step(step), sources),
        step=step,
        hops=candidate.hops + 1,
        is_class=False,
        is_named=False,
    )


def _others_than(scene: Scene, candidate: Candidate) -> tuple[str, ...]:
    given = next(part for part in parts(candidate.query) if isinstance(part, Given))
    return tuple(term for term in given.terms if isinstance(term, str)) if candidate.hops == 1 else ()


def _echoes(scene: Scene, step: Step, between_equals: bool) -> Mask:
    """The words that repeat it: "the writer who wrote" is one relation, but "the father's father" is two."""
    mask = 0
    for anchor in scene.anchors.of(step):
        is_a_noun = any(role.endswith("_is") for role, _ in anchor.roles)
        is_strong = anchor.is_exact or anchor.features.get("anchor_learned", 0) > 0.5
        if is_strong and not (between_equals and (is_a_noun or not anchor.roles)):
            mask |= anchor.mask
    return mask


def _direction(scene: Scene, candidate: Candidate, step: Step, anchor: Anchor, between_equals: bool) -> Features:
    readings = []
    for role, turned in anchor.roles:
        wants_value = asks_for_value(scene.wording, anchor.mask, role, candidate.reach)
        agrees = None if wants_value is None else wants_value == (step.inverse == turned)
        readings.append((1 if agrees is None else 2 * agrees, role))
    if not readings:
        return {}
    agreement, role = max(readings)
    features: Features = {
        "anchor_kind": role == "subject_is" and not between_equals and "anchor_label" not in anchor.features
    }
    if agreement != 1:
        features[f"{'noun' if role.endswith('_is') else 'verb'}_{'agrees' if agreement else 'against'}"] = 1.0
        features["equals_against"] = between_equals and not agreement and not _is_mutual(anchor)
    return features


def _is_mutual(anchor: Anchor) -> bool:
    return bool(anchor.relation and anchor.relation.mutual)


def _order(scene: Scene, candidate: Candidate, mask: Mask) -> Features:
    known = candidate.reach | scene.beside(candidate.reach, candidate.echoed & scene.wording.marked("kinds"))
    waiting = scene.relation_words & ~candidate.used & ~mask
    owners = owned_nouns(scene.wording, known)
    is_possessed = bool(owners) and (waiting >> owners[0] & 1 or 1 << owners[0] > known)
    return {
        "attached": any(mask >> at & 1 for at in owners),
        "detour": is_possessed and not mask >> owners[0] & 1 and not scene.wording.marked("idle") >> owners[0] & 1,
        "skipped": scene.wording.weight(between(mask, known) & waiting & ~candidate.echoed),
    }
