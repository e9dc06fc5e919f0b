"""One question on one graph: what every move of the search consults."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

import numpy as np

from kbqa.graph.execution import Executor, Terms
from kbqa.graph.language.phrases import Mask, bits, first_of, last_of, mask_of, union
from kbqa.graph.language.properties import meanings_of
from kbqa.graph.language.verbs import verbs_in
from kbqa.graph.language.wording import Wording
from kbqa.graph.queries import Goal, Link, Query, outline_of, step_key
from kbqa.graph.ranking.model import Features, Model
from kbqa.graph.ranking.relations import question_view, relation_view
from kbqa.graph.ranking.shapes import inputs, log_chances
from kbqa.graph.ranking.vectors import vectors
from kbqa.graph.search.anchors import Anchors, is_a_guess
from kbqa.graph.search.candidates import Candidate
from kbqa.graph.search.mentions import SURE_MATCH, Mention, ordinary_words
from kbqa.graph.search.things import describing_texts, keys_in, kind_of
from kbqa.graph.text_help import Snippets
from kbqa.passages.reading.intents import asks_who_or_what, intent_of
from kbqa.store.rdf.graph import Graph, Step, Term

SAMPLE = 40  # Nodes of a set that are asked which steps it has.
_BINDING = ("not", "or", "than", "after", "before", "successor", "predecessor", "sum")
_NEVER_ECHOED = ("left_idle", "left_time", "left_negation")
_MASKED_QUESTIONS = 2
_QUOTES = '«»“”"《》'


@lru_cache(maxsize=10_000)
def _view_of(glosses: tuple[str, ...], inverse: bool) -> np.ndarray:
    return relation_view(np.stack(list(vectors(glosses or ("?",), keep=True).values())), inverse)


class Scene:
    def __init__(
        self, wording: Wording, graph: Graph, mentions: Sequence[Mention], model: Model, snippets: Snippets
    ) -> None:
        self.wording, self.graph, self.model, self.snippets = wording, graph, model, snippets
        self.mentions = sorted(mentions, key=lambda each: -model.score(each.features) - 2 * wording.weight(each.mask))
        self.meanings = meanings_of(graph)
        self.executor = Executor(graph)
        self.names = self._names()
        classes = union(each.mask for each in mentions if each.is_class)
        self.anchors = Anchors(wording, self.meanings, self.names, classes, model.associations)
        self.asking = wording.asking(self.names)
        self.wish = self.asking.sense.name if self.asking else "none"
        self._steps: dict[Query, Counter[Step]] = {}
        self._left: dict[tuple[Mask, Mask], tuple[Features, float]] = {}
        self._described: dict[Term, Mask] = {}
        self._similar: dict[tuple[Mask, Step], float] = {}
        self._lexical: dict[Step, Features] = {}
        self._templates: dict[Mask, str] = {}
        self.qualifiers: dict[tuple[Query, Link], set[str]] = {}

    def values(self, candidate: Candidate) -> Terms:
        return self.executor.run(candidate.query)

    def grown(self, candidate: Candidate, features: Features, mask: Mask = 0, **changes: Any) -> Candidate:
        return candidate.but(
            used=candidate.used | mask,
            guessed=candidate.guessed | mask * is_a_guess(features),
            features=(*candidate.features, features),
            score=candidate.score + self.model.score(features),
            **changes,
        )

    def promise(self, candidate: Candidate) -> float:
        """Its score, less the cost of the words that it has not accounted for yet."""
        return candidate.score + self.left_over(candidate.used, candidate.echoed)[1]

    def left_over(self, used: Mask, echoed: Mask) -> tuple[Features, float]:
        if (used, echoed) not in self._left:
            features: Features = {}
            for at, (name, weight) in enumerate(self._costs):
                if name and not used >> at & 1:
                    key = "echoed" if echoed >> at & 1 and name not in _NEVER_ECHOED else name
                    features[key] = features.get(key, 0.0) + weight
                    if self.model.is_lexical and key != "echoed":
                        features[f"left:{self.wording.units[at].key}"] = weight
            self._left[used, echoed] = features, self.model.score(features)
        return self._left[used, echoed]

    def steps(self, candidate: Candidate) -> Counter[Step]:
        if candidate.query not in self._steps:
            values = self.values(candidate)
            sample = list(islice(values, 0, None, len(values) // SAMPLE + 1))
            if candidate.hops:  # Two things with the same date or size are not related by it.
                sample = [node for node in sample if isinstance(node, str)]
            self.graph.prefetch(sample)
            steps = self._steps[candidate.query] = Counter(step for node in sample for step in self.graph.edges(node))
            self.anchors.prepare(step.predicate for step in steps)
        return self._steps[candidate.query]

    def sample(self, candidate: Candidate, step: Step) -> Term | None:
        """One value that the step leads to."""
        values = self.values(candidate)
        nodes = islice(values, 0, None, len(values) // SAMPLE + 1)
        return next((value for node in nodes for value in self.graph.edges(node).get(step, ())), None)

    def kind(self, candidate: Candidate) -> str:
        kinds = [kind_of(self.graph, term) for term in islice(self.values(candidate), 5)]
        stated = Counter(kinds).most_common(1)[0][0]
        if (
            stated == "text"
            and any(map(str.isdigit, next(iter(self.values(candidate)))[0]))
            and self.wish in ("amount", "time")
        ):
            return "number" if self.wish == "amount" else "time"
        if stated not in ("?", "text") or not candidate.step:
            return stated
        expected = self.meanings.of(candidate.step.predicate).kind_reached(candidate.step)
        return stated if expected in ("?", "thing") else expected

    def described(self, node: Term) -> Mask:
        """The words that say what the node is: "the *novel* Oblomov"."""
        if node not in self._described:
            keys = frozenset().union(*map(keys_in, describing_texts(self.graph, node, self.wording.language)))
            mask = mask_of(at for at, unit in enumerate(self.wording.units) if not keys.isdisjoint(unit.forms))
            self._described[node] = mask & ~self.wording.marked("degrees")
        return self._described[node]

    def asks_what_it_is(self, candidate: Candidate) -> bool:
        """Whether the question is "who is X", or just the name."""
        wording = self.wording
        if wording.content & ~(candidate.used | candidate.echoed | wording.marked("idle")):
            return False
        is_bare = self.wish == "none" and not self.is_a_check
        return is_bare or (asks_who_or_what(wording.text) and not wording.marked("sexes"))

    def beside(self, name: Mask, words: Mask) -> Mask:
        """Those of the words that stand in one run with the name, stop words aside."""
        found = 0
        for places in (range(first_of(name) - 1, -1, -1), range(last_of(name) + 1, len(self.wording.units))):
            for at in places:
                if not words >> at & 1 and (
                    self.wording.content >> at & 1 or self.wording.units[at].key in ("of", "'s", "的")
                ):
                    break
                found |= words & 1 << at
        return found

    def similarity(self, candidate: Candidate, step: Step) -> float:
        """Of the relation and the question without the topic's name."""
        name = candidate.topics[0][0] if candidate.topics else 0
        if (name, step) not in self._similar:
            views = self._views
            if name not in views:
                views[name] = views[max(views, key=lambda mask: (mask & name).bit_count() - (mask ^ name).bit_count())]
            self._similar[name, step] = float(
                views[name] @ _view_of(self.meanings.of(step.predicate).glosses, step.inverse)
            )
        return self._similar[name, step]

    def lexical(self, candidate: Candidate, step: Step, anchor: Mask) -> Features:
        """What only a base's own examples can weigh: its words and templates, tied to its steps."""
        if not self.model.is_lexical:
            return {}
        key, units = step_key(step), self.wording.units
        if step not in self._lexical:
            self._lexical[step] = {f"in:{units[at].key}:{key}": 0.3 for at in bits(self._plain)}
        features = {f"at:{units[at].key}:{key}": 1.0 for at in bits(anchor)}
        template = self.template(candidate.topics[0][0] if candidate.topics else 0)
        features[f"as:{template}:{candidate.hops}:{key}"] = 1.0
        features[f"via:{step_key(candidate.step) if candidate.step else ''}:{key}:{anchor > 0}"] = 0.5
        return features | self._lexical[step]

    def template(self, name: Mask) -> str:
        name |= self.names
        if name not in self._templates:
            keys = ("_" if name >> at & 1 else unit.key for at, unit in enumerate(self.wording.units))
            self._templates[name] = " ".join(key for at, key in enumerate(keys) if not (at and name >> at - 1 & 3 == 3))
        return self._templates[name]

    def masked(self, name: Mask) -> str:
        if not name:
            return self.wording.text
        span = self.wording.span(name)
        return self.wording.text[: span.start].rstrip(_QUOTES) + "X" + self.wording.text[span.end :].lstrip(_QUOTES)

    def ending(self, candidate: Candidate, goal: Goal) -> Features:
        """The template of a whole query, which a base's examples can weigh."""
        if not self.model.is_lexical:
            return {}
        template, outline = self.template(candidate.topics[0][0] if candidate.topics else 0), outline_of(goal)
        features = {f"whole:{template}:{outline}": 1.0, f"outline:{outline}": 0.5}
        if candidate.step:
            key = step_key(candidate.step)
            features |= {f"ends:{self.wording.units[at].key}:{key}": 0.3 for at in islice(bits(self._plain), 5)}
        return features

    @cached_property
    def is_a_check(self) -> bool:
        return intent_of(self.wording.text).want == "yes_no"

    @cached_property
    def shapes(self) -> dict[str, float]:
        return log_chances(inputs(self.wording, self.names, next(iter(self._question_vectors.values()))))

    @cached_property
    def focus(self) -> Mask:
        """The noun that says what is wanted: which *city*."""
        if self.wish not in ("which", "list", "amount") or not self.asking:
            return 0
        wording = self.wording
        passed = wording.marked("idle") | wording.marked("degrees") | wording.marked("ordinals")
        for at in range(last_of(self.asking.mask) + 1, len(wording.units)):
            unit = wording.units[at]
            if self.names >> at & 1 or unit.key in ("do", "has", "have", "of"):
                break
            if not unit.is_stop and not passed >> at & 1:
                return wording.word_masks[unit.word] & ~self.names
        return 0

    @cached_property
    def relation_words(self) -> Mask:
        mask = union(found for found, _ in self.wording.relations)
        taught = {
            word for words in self.model.associations.values() for word, strength in words.items() if strength > 0.5
        }
        mask |= mask_of(at for at, unit in enumerate(self.wording.units) if unit.key in taught)
        return mask & self.wording.content & ~self.wording.marked("idle") & ~self.wording.marked("asking")

    @cached_property
    def verbs(self) -> Mask:
        return verbs_in(self.wording, self.names)

    @cached_property
    def _plain(self) -> Mask:
        return (1 << len(self.wording.units)) - 1 & ~self.names

    @cached_property
    def _question_vectors(self) -> dict[Mask, np.ndarray]:
        names = list(dict.fromkeys(each.mask for each in self.mentions if not each.is_class))[:_MASKED_QUESTIONS] or [0]
        known = vectors(self.masked(name) for name in names)
        return {name: known[self.masked(name)] for name in names}

    @cached_property
    def _views(self) -> dict[Mask, np.ndarray]:
        return {name: question_view(vector) for name, vector in self._question_vectors.items()}

    def _names(self) -> Mask:
        """The words that surely belong to names, so that they are not read as question words."""
        wording, mask = self.wording, 0
        ordinary, classes = ordinary_words(wording), {each.mask for each in self.mentions if each.is_class}
        for each in self.mentions:
            is_marked = each.mask & wording.capitals & 1 << first_of(each.mask) if each.mask else 0
            is_plain = wording.capitals and not each.mask & wording.capitals and not each.mask & 1
            if (
                not each.is_class
                and each.match >= SURE_MATCH
                and not mask & each.mask
                and (each.mask not in classes or is_marked)
            ):
                mask |= each.mask if is_marked or (each.mask & ~ordinary and not is_plain) else 0
        return mask | wording.quoted

    @cached_property
    def _costs(self) -> list[tuple[str, float]]:
        """The feature that each word raises while nothing accounts for it."""
        wording = self.wording
        shaping = wording.marked("operators", *_BINDING) | wording.marked("degrees") | wording.marked("ordinals")
        digits = union(mask for mask, _ in wording.numbers) & ~self.names
        classes: Iterable[tuple[str, Mask]] = (
            ("left_time", (sum(mask for mask, _ in wording.ranges) | digits) & wording.content),
            ("left_name", (wording.capitals | wording.quoted) & wording.content),
            ("left_spot", self.names & wording.content),
            ("left_negation", wording.marked("operators", "not", "unhandled") & ~self.names),
            ("left_operator", shaping & ~self.names & ~wording.marked("asking")),
            ("", ~wording.content | wording.marked("asking")),
            (
                "left_idle",
                wording.marked("idle") | wording.marked("operators", "other", "check", "between", "polite"),
            ),
            ("left_kind", wording.marked("kinds")),
            ("left_relation", self.relation_words),
            ("left_word", -1),
        )
        return [
            (next(name for name, mask in classes if mask >> at & 1), unit.weight)
            for at, unit in enumerate(wording.units)
        ]
