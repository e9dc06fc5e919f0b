"""A base in memory: its entities and the links between them, in both directions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

from kbqa.store.records import Entity, Ref, Statement

T = TypeVar("T")


class Base:
    """`snapshot` is where `keeping.kept` may keep what is derived from it."""

    def __init__(self, entities: Iterable[Entity], revision: int = 0, snapshot: Path | None = None) -> None:
        self.revision = revision
        self.snapshot = snapshot
        self.derived: dict[object, Any] = {}
        self._entities = {entity.id: entity for entity in entities}
        self._incoming: dict[str, list[tuple[Entity, Statement]]] = defaultdict(list)
        for entity in self:
            for statement in entity.statements:
                if isinstance(statement.value, Ref) and statement.rank != "deprecated":
                    self._incoming[statement.value.id].append((entity, statement))

    def __iter__(self) -> Iterator[Entity]:
        return iter(self._entities.values())

    def __len__(self) -> int:
        return len(self._entities)

    def __contains__(self, id: str) -> bool:
        return id in self._entities

    def __getitem__(self, id: str) -> Entity:
        return self._entities[id]

    def values(self, entity: Entity, *properties: str) -> list[Entity]:
        return [self._entities[id] for id in dict.fromkeys(entity.refs(*properties)) if id in self._entities]

    def incoming(self, entity: Entity, *properties: str) -> list[tuple[Entity, Statement]]:
        """The statements whose value is this entity, each with its subject; of any property if none is named."""
        pairs = self._incoming.get(entity.id, [])
        return [pair for pair in pairs if not properties or pair[1].property in properties]

    def subjects(self, entity: Entity, *properties: str) -> list[Entity]:
        return list(dict.fromkeys(subject for subject, _ in self.incoming(entity, *properties)))

    def wholes(self, entity: Entity) -> list[Entity]:
        """Everything that the entity is part of, nearest first."""
        found = [entity]
        for part in found:
            found.extend(whole for whole in self.values(part, "part_of") if whole not in found)
        return found[1:]


# What is derived from a base is cached by its identity, so each new empty one would push out a real one.
NO_BASE = Base(())


def once_a_base(derive: Callable[[Base], T]) -> Callable[[Base], T]:
    """The result lives in the base, and so as long as that revision is in use, however many bases are."""

    @wraps(derive)
    def derived(base: Base) -> T:
        if derive not in base.derived:
            base.derived[derive] = derive(base)
        return base.derived[derive]

    return derived
