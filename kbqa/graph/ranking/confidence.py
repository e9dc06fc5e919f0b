"""The chance that the best query graph gives the right answer."""

from collections.abc import Mapping, Sequence
from math import exp, log

from kbqa.graph.language.phrases import Mask, mask_of, union
from kbqa.graph.language.syntax import owned_nouns
from kbqa.graph.language.verbs import verbs_in
from kbqa.graph.queries import Duration, Given, Join, Measured, parts
from kbqa.graph.ranking.model import Features, priors
from kbqa.graph.search.anchors import is_a_guess
from kbqa.graph.search.candidates import Outcome
from kbqa.graph.search.mentions import A_SURNAME, Mention
from kbqa.graph.search.scene import Scene
from kbqa.graph.search.things import kind_of
from kbqa.store.rdf.literals import time_of
from kbqa.store.rdf.vocabulary import SVOD

_RIVALS = 40
_UNFITTED = ("entity_in_text", "pair_in_text")  # They choose among readings; any article names its own subject.
_STRICTER = (
    "left_name",
    "left_spot",
    "left_time",
    "left_operator",
    "left_relation",
    "left_kind",
    "left_word",
    "unanchored",
    "entity_mismatch",
    "entity_second",
    "anchor_guess",
    "unanchored_equals",
    "focus_unchecked",
    "unanchored_later",
    "kind_clashes",
    "sex_wrong",
)
# Any of these means that the query answers some other question, however well the rest of it fits.
_VETOES = (
    "false_premise",
    "equals_against",
    "left_negation",
    "echo",
    "left_relative",
    "blind_start",
    "other_relation",
    "other_kind",
    "curated_left_operator",
    "curated_left_time",
    "curated_unanchored_equals",
    "curated_kind_clashes",
    "curated_sex_wrong",
    "curated_beside_the_point",
)
VETOED = 0.02
_BARE_WISHES = ("person", "time", "place")
_LIFE_DATES = ("bare:time:birth_date", "bare:time:death_date")


def doubts(scene: Scene, outcomes: Sequence[Outcome]) -> Features:
    """The winner's own features, and how it stands among the rest."""
    best = outcomes[0]
    masses = [(each.answers[:1] == best.answers[:1], exp(each.score - best.score)) for each in outcomes[:_RIVALS]]
    share = sum(mass for agrees, mass in masses if agrees) / sum(mass for _, mass in masses)
    totals = best.totals()
    features = {name: value for name, value in totals.items() if name in priors() and name not in _UNFITTED}
    left = sum(value for name, value in totals.items() if name.startswith("left_") and name != "left_idle")
    taught = sum(scene.model.weights.get(name, 0) > 0 for name in totals if name.startswith("whole:"))
    is_chinese = scene.wording.language == "zh"
    given = (term for part in parts(best.goal) if isinstance(part, Given) for term in part.terms)
    if is_curated := any(str(term).startswith(SVOD) for term in given):
        # A curated base is dense, so words that fit nothing in it are likelier a false premise than a gap.
        features |= {f"curated_{name}": totals.get(name, 0.0) for name in _STRICTER} | {"curated": 1.0}
        features["curated_beside_the_point"] = _is_beside_the_point(scene, best, totals)
    return features | {
        "left_relative": bool(scene.wording.marked("sexes") & scene.relation_words & ~best.used & ~scene.names),
        "blind_start": not scene.model.is_lexical and _starts_blindly(best),
        "other_relation": not taught and _follows_another_relation(scene, best, is_curated),
        "other_kind": not taught and _gives_another_kind(scene, best),
        "false_premise": _has_a_false_premise(scene, best),
        "bias": 1.0,
        "share": log(share),
        "any_left": float(left > 0),
        "share_left": left / max(scene.wording.weight(-1), 1),
        "chinese_left": left * is_chinese,
        "only_reading": 1 / len({each.answers[:1] for each in outcomes[:_RIVALS]}),
        "taught": taught,
    }


def _starts_blindly(best: Outcome) -> bool:
    """Mars has no mass in the graph, and "the mass of Mars" is not that of the probes sent to it."""
    steps = [features for features in best.features if "step" in features]
    is_a_path = all(isinstance(part, Given | Join | Measured | Duration) for part in parts(best.goal))
    goes_on = len(steps) > isinstance(best.goal, Join)
    return is_a_path and goes_on and bool(steps[0].get("unanchored_inverse"))


def _follows_another_relation(scene: Scene, best: Outcome, is_curated: bool) -> bool:
    """Asked who illustrated a book, a graph without illustrators has the author as its nearest.

    A curated base has few relations, and all their words are listed. Elsewhere a noun may name the step as well as the
    verb would ("what position does he play"), and only a bare who, when or where fits many relations alike.
    """
    wording, unread = scene.wording, best.guessed | ~best.used
    framing = union(wording.marked(table) for table in ("idle", "kinds", "asking", "verbs"))
    plain = wording.content & ~(scene.names | wording.capitals | framing)
    role = plain & -plain & (-1 if scene.wish == "person" else _heads(scene, best))  # Who is the *illustrator* of X?
    unnamed = (each for each in best.features if not each.get("step_named"))
    telling = (scene.verbs | role) & (-1 if is_curated or scene.wish in _BARE_WISHES else scene.relation_words)
    if any(each.get("unanchored") or is_a_guess(each) for each in unnamed) and telling & unread:
        return True
    if any(each.get("unanchored_later") and not each.keys().isdisjoint(_LIFE_DATES) for each in best.features):
        return True  # "When did he marry" is not when his wife was born.
    verbs = verbs_in(wording, scene.names & best.used)  # An event can be named by a verb, and then be left out.
    return is_curated and bool(verbs & unread or best.guessed & wording.content)


def _gives_another_kind(scene: Scene, best: Outcome) -> bool:
    """«Why» is not answered without a word for a cause, nor "what happened" with a date."""
    if scene.asking and scene.wish == "reason":
        steps = (step for part in parts(best.goal) if isinstance(part, Join) for step in part.steps)
        return not any(anchor.mask & scene.asking.mask for step in steps for anchor in scene.anchors.of(step))
    is_a_time = bool(best.answers and time_of(best.answers[0]))
    has_a_noun = any(each.get("step_named") or each.get("anchor_partial") for each in best.features)
    is_dating = any(relation.value == "time" and role == "value_is" for _, (relation, role) in scene.wording.relations)
    return (
        is_a_time and scene.wish in ("which", "thing") and not (scene.focus & ~scene.verbs or has_a_noun or is_dating)
    )


def _heads(scene: Scene, best: Outcome) -> Mask:
    """The nouns that the topics depend on."""
    return mask_of(at for mask, _ in best.topics if mask for at in owned_nouns(scene.wording, mask)[:1])


def _is_beside_the_point(scene: Scene, best: Outcome, totals: Features) -> bool:
    """Whether it ignores a person, a noun that the topic depends on, or a word that may be the very relation asked."""
    wording, has = scene.wording, totals.get
    people = (each for each in _spare(scene, best) if kind_of(scene.graph, each.iris[0]) == "person")
    heads = _heads(scene, best)
    nouns = scene.relation_words if wording.language == "ru" else -1  # Any Russian word may stand before a name.
    return bool(
        has("left_name", 0) >= 2 - has("entity_inside", 0) > 0
        or (has("check_refuted") and (has("anchor_guess") or (has("unanchored") and verbs_in(wording, 0))))
        or (has("entity_second") and len(best.topics) == 1)
        or any(each.match >= A_SURNAME for each in people)
        or heads & nouns & wording.content & ~best.used & ~wording.marked("idle") & ~wording.marked("kinds")
        or ((has("left_relation") or has("left_word")) and (has("check_refuted") or has("anchor_idle")))
        or (has("left_relation") and has("unanchored") and has("count"))
    )


def _has_a_false_premise(scene: Scene, best: Outcome) -> bool:
    """In "when did Tolstoy write Oblomov" a name is left over, and the graph has another author where it would go."""
    spare = [each for each in _spare(scene, best) if each.match > 0.6]
    followed = {step for part in parts(best.goal) if isinstance(part, Join) for step in part.steps}
    for _, topic in best.topics if spare else ():
        for step, values in scene.graph.edges(topic).items():
            is_spoken = step not in followed and any(each.is_exact and each.relation for each in scene.anchors.of(step))
            alike = [
                each for each in spare if kind_of(scene.graph, each.iris[0]) == kind_of(scene.graph, values[0]) != "?"
            ]
            if is_spoken and alike and all(each.iris[0] not in values for each in spare):
                return True
    return False


def _spare(scene: Scene, best: Outcome) -> list[Mention]:
    marked = scene.wording.capitals | scene.names
    return [each for each in scene.mentions if each.mask & marked and not each.mask & best.used and not each.is_class]


def chance(weights: Mapping[str, float], features: Features) -> float:
    odds = sum(weights.get(name, 0.0) * value for name, value in features.items())
    is_vetoed = any(features.get(name, 0) >= 1 for name in _VETOES)
    return min(1 / (1 + exp(-max(-30.0, odds))), VETOED if is_vetoed else 1.0)
