"""Which words of a question may stand for a property, and how well."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from kbqa.graph.language.lexicon import Relation, Role, relations
from kbqa.graph.language.phrases import Mask, bits, union
from kbqa.graph.language.properties import Meanings, Name
from kbqa.graph.language.wording import Wording
from kbqa.graph.queries import step_key
from kbqa.graph.ranking.model import Features
from kbqa.graph.ranking.vectors import vectors
from kbqa.store.rdf.graph import Step
from kbqa.store.rdf.vocabulary import SCHEMA_PROPERTIES

_UNRELATED = 0.42  # The cosine of two short phrases that have nothing in common.
_SOFT_ANCHORS = 2
_FAINT = 0.15
_SYNONYM, _AKIN = 0.8, 0.35  # For a relation whose words are listed, and for one that has only its label.


@dataclass
class Anchor:
    """`roles` say what the words are to the relation, and whether the property runs against it."""

    mask: Mask
    features: Features = field(default_factory=lambda: {"anchor": 1.0})
    roles: set[tuple[Role, bool]] = field(default_factory=set)
    relation: Relation | None = None

    def note(self, name: str, value: float = 1.0) -> None:
        self.features[name] = max(value, self.features.get(name, 0.0))

    @property
    def is_exact(self) -> bool:
        return "anchor_exact" in self.features


def is_a_guess(features: Features) -> bool:
    """Whether a move's word is only near its relation in meaning, as "illustrate" is near "write"."""
    if "anchor" not in features or not features.keys().isdisjoint(("anchor_exact", "anchor_partial", "anchor_learned")):
        return False
    least = _SYNONYM if features.get("anchor_guess") else _AKIN
    return bool(features.get("anchor_taken")) or features.get("anchor_soft", 0) < least


def exact_anchor(mask: Mask) -> Anchor:
    return Anchor(mask, {"anchor": 1.0, "anchor_exact": 1.0, "anchor_soft": 0.5})


class Anchors:
    def __init__(
        self,
        wording: Wording,
        meanings: Meanings,
        names: Mask,
        classes: Mask,
        associations: Mapping[str, Mapping[str, float]],
    ) -> None:
        self._wording, self._meanings, self._names, self._associations = wording, meanings, names, associations
        self._listed = wording.marked("kinds") | classes | union(mask for mask, _ in wording.relations)
        self._found: dict[str, dict[Mask, Anchor]] = {}
        self._for_step: dict[Step, list[Anchor]] = {}
        self.glosses: dict[str, np.ndarray] = {}
        self._places: dict[str, list[int]] = {}
        for at, unit in enumerate(wording.units):
            for form in unit.forms:
                self._places.setdefault(form, []).append(at)

    def prepare(self, predicates: Iterable[str]) -> None:
        """Embeds the properties' names in one batch."""
        new = {each: self._meanings.of(each).glosses or ("?",) for each in predicates if each not in self.glosses}
        known = vectors((text for texts in new.values() for text in texts), keep=True)
        self.glosses |= {each: np.stack([known[text] for text in texts]) for each, texts in new.items()}

    def of(self, step: Step) -> list[Anchor]:
        if step not in self._for_step:
            if step.predicate not in self._found:
                self._found[step.predicate] = self._of_property(step.predicate)
            found = dict(self._found[step.predicate])
            for mask, strength in self._learned(step):
                old = found.get(mask) or Anchor(mask)
                kept = {
                    name: value for name, value in old.features.items() if name not in ("anchor_guess", "anchor_taken")
                }
                found[mask] = Anchor(mask, kept | {"anchor_learned": strength}, old.roles, old.relation)
            self._for_step[step] = list(found.values())
        return self._for_step[step]

    def exact(self, step: Step) -> Mask:
        return union(anchor.mask for anchor in self.of(step) if anchor.is_exact)

    def nouns(self, step: Step) -> Mask:
        """The words that name what the step leads to."""
        wanted = {("value_is", step.inverse), ("subject_is", not step.inverse)}
        return union(anchor.mask for anchor in self.of(step) if anchor.roles & wanted)

    def of_relations(self, *names: str) -> list[Anchor]:
        wanted = [relations()[name] for name in names]
        masks = dict.fromkeys(mask for mask, (relation, _) in self._wording.relations if relation in wanted)
        return [exact_anchor(mask) for mask in masks]

    def _of_property(self, predicate: str) -> dict[Mask, Anchor]:
        found: dict[Mask, Anchor] = {}
        property = self._meanings.of(predicate)
        for bond in reversed(property.bonds):
            for mask, (relation, role) in self._wording.relations:
                if relation is bond.relation:
                    anchor = found[mask] = (
                        found[mask] if mask in found and found[mask].relation is relation else Anchor(mask)
                    )
                    anchor.relation = relation
                    anchor.roles.add((role, bond.turned))
                    anchor.note("anchor_exact")
                    if bond.closeness != "own":
                        anchor.note(f"anchor_{bond.closeness}")
        for name in property.names:
            for mask, share in self._spellings(name):
                anchor = found.setdefault(mask, Anchor(mask))
                if share == 1:
                    anchor.note("anchor_exact")
                    anchor.note("anchor_label", name.is_label)
                    anchor.features.pop("anchor_related", None)
                    anchor.roles = anchor.roles or {(name.role, False)}
                else:
                    anchor.note("anchor_partial", share * (1 if name.is_label else 0.7))
        self._add_by_meaning(predicate, found)
        for anchor in found.values():
            if anchor.is_exact:
                anchor.features.pop("anchor_partial", None)
                anchor.note("anchor_soft", 0.5)
            anchor.note("anchor_inside", any(other != anchor.mask == other & anchor.mask for other in self._phrases))
        if property.main and property.main.closeness == "own":
            self._mark_guesses(found)
            if (
                self._meanings.is_curated and predicate in SCHEMA_PROPERTIES
            ):  # Its few properties all have full lists of words.
                found = {mask: each for mask, each in found.items() if not each.features.get("anchor_taken")}
        exact = [mask for mask, anchor in found.items() if anchor.is_exact]
        return {
            mask: anchor
            for mask, anchor in found.items()
            if anchor.is_exact or not any(mask & other == mask for other in exact)
        }

    def _mark_guesses(self, found: dict[Mask, Anchor]) -> None:
        """The word "wife" is near "friend" in meaning, but it is known to name something else."""
        for anchor in found.values():
            if not anchor.is_exact:
                anchor.note("anchor_guess")
                anchor.note("anchor_taken", bool(anchor.mask & self._listed))

    def _spellings(self, name: Name) -> Iterator[tuple[Mask, float]]:
        """The places of the name's words, and the share of them that is there."""
        present = [self._places[key] for key in dict.fromkeys(name.keys) if key in self._places]
        share = len(present) / len(set(name.keys) or "?")
        if not present or (share < 0.5 and not name.is_label):
            return
        for first in present[0]:
            places = {min(each, key=lambda at: (self._names >> at & 1, abs(at - first))) for each in present[1:]}
            mask = sum(1 << at for at in {first, *places})
            if share < 1:  # A shared character brings its whole word.
                words = self._wording.word_masks
                mask |= sum({words[self._wording.units[at].word] for at in bits(mask)}) & ~self._names
            yield mask, share

    def _add_by_meaning(self, predicate: str, found: dict[Mask, Anchor]) -> None:
        masks, rows = self._words
        if not masks:
            return
        self.prepare([predicate])
        closeness = ((rows @ self.glosses[predicate].T).max(1) - _UNRELATED) / (1 - _UNRELATED)
        for rank, at in enumerate(np.argsort(-closeness)):
            if closeness[at] <= 0:
                break
            if closeness[at] > (_FAINT if rank < _SOFT_ANCHORS else 0.5):
                found.setdefault(masks[at], Anchor(masks[at]))
            for mask, anchor in found.items():
                if mask & masks[at] == masks[at]:
                    anchor.note("anchor_soft", float(closeness[at]))

    @cached_property
    def _phrases(self) -> list[Mask]:
        """Runs of several content words that name one relation: "population density"."""
        wording = self._wording
        return [mask for mask, _ in wording.relations if wording.weight(mask) > 1 and not mask & mask + (mask & -mask)]

    @cached_property
    def _words(self) -> tuple[list[Mask], np.ndarray]:
        wording = self._wording
        skipped = self._names | wording.marked("asking") | wording.marked("idle")
        masks = [mask for word in wording.word_masks.values() if (mask := word & wording.content & ~skipped)]
        texts = ["".join(wording.units[at].text for at in bits(mask)).lower() for mask in masks]
        known = vectors(texts)
        return masks, np.array([known[text] for text in texts])

    def _learned(self, step: Step) -> Iterator[tuple[Mask, float]]:
        """Neighbouring words that point to the same step are one phrase."""
        strengths = self._associations.get(step_key(step))
        if not strengths:
            return
        units = self._wording.units
        found = {at: strengths[unit.key] for at, unit in enumerate(units) if unit.key in strengths}
        for at, strength in found.items():
            yield 1 << at, strength
            if at + 1 in found and units[at].key != units[at + 1].key:
                yield 3 << at, max(strength, found[at + 1])
