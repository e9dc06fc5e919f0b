"""The wrong degree of kinship."""

from collections.abc import Iterator

from kbqa.checking.checks.check import evidence, labels, verdict
from kbqa.checking.claims.kinship import kin_claims
from kbqa.checking.context import Essay
from kbqa.checking.report import Evidence, Finding, Mark
from kbqa.store.base import Base
from kbqa.store.records import Entity
from kbqa.text.russian.tokens import Token

_WORDS = {
    "child": ("сын", "дочь"),
    "parent": ("отец", "мать"),
    "spouse": ("муж", "жена"),
    "sibling": ("брат", "сестра"),
    "grandchild": ("внук", "внучка"),
    "grandparent": ("дед", "бабушка"),
    "nephew": ("племянник", "племянница"),
    "uncle": ("дядя", "тётя"),
}
_DEGREES = {
    **{word.replace("ё", "е"): degree for degree, words in _WORDS.items() for word in words},
    **dict.fromkeys(("супруг", "супруга", "вдова"), "spouse"),
    **dict.fromkeys(("дедушка", "бабка"), "grandparent"),
}
_KIN_PROPERTIES = ("father", "mother", "spouse", "sibling", "uncle_or_aunt")


class WrongKin:
    wrong = (
        "Павел I был внуком Екатерины II.",
        "На престол вступил Николай I, сын Александра I.",
        "Сын Ивана III Иван Грозный стал царём.",
        "При дворе Павла I, сына Петра I, ввели прусские порядки.",
    )
    right = (
        "Павел I был сыном Екатерины II.",
        "На престол вступил Николай I, брат Александра I.",
        "Александр I был внуком Екатерины II.",
        "Брат жены царя Фёдора Борис Годунов стал правителем.",
        "Дочь Ярослава Мудрого Анна стала королевой Франции.",
        "На свадьбе Василия II, сына Юрия Звенигородского, Василия Косого, оскорбила Софья Витовтовна.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        base = essay.base
        for passage in essay.passages:
            for claim in kin_claims(passage):
                token = passage.sentence.tokens[claim.word]
                degree = degree_of(token)
                pairs = [
                    (one, other)
                    for one in claim.person.readings
                    for other in claim.relative.readings
                    if one is not other
                ]
                if degree is None:
                    continue
                span = claim.person.span.joined(claim.relative.span).joined(token.span)
                if _are_kin(base, pairs, degree):
                    yield Mark(span, "fact", claim.person.entity.id, "confirmed")
                    continue
                # «Пьер — сын графа Безухова» names a father whom the surname alone cannot tell from his son.
                if not set(claim.person.readings).isdisjoint(claim.relative.readings):
                    continue
                refutations = [_refutation(base, one, degree, other) for one, other in pairs]
                # «дочь Ярослава Анна» may be an Anna whom the base lacks.
                is_any_namesake = (
                    not claim.person.sure and claim.person.group == "person" and len(claim.person.words) == 1
                )
                if all(refutations) and not is_any_namesake and (refutation := refutations[0]):
                    proved = claim.person.sure and claim.relative.sure
                    yield Finding(span, "kinship", verdict(proved), *refutation)
                yield Mark(span, "fact", claim.person.entity.id, "contradicted" if all(refutations) else "unchecked")


def _are_kin(base: Base, pairs: list[tuple[Entity, Entity]], degree: str) -> bool:
    return any(one in relatives(base, other, degree) for one, other in pairs)


def degree_of(word: Token) -> str | None:
    return next((_DEGREES[key] for key in sorted(word.keys) if key in _DEGREES), None)


def relatives(base: Base, person: Entity, degree: str) -> list[Entity]:
    """Those who are the person's children, siblings and so on, as far as the base knows."""

    def via(first: str, second: str) -> list[Entity]:
        return [
            far for near in relatives(base, person, first) for far in relatives(base, near, second) if far is not person
        ]

    match degree:
        case "parent":
            return base.values(person, "father", "mother")
        case "child":
            return base.subjects(person, "father", "mother")
        case "spouse":
            return base.values(person, "spouse") + base.subjects(person, "spouse")
        case "sibling":
            return base.values(person, "sibling") + base.subjects(person, "sibling") + via("parent", "child")
        case "grandchild":
            return via("child", "child")
        case "grandparent":
            return via("parent", "parent")
        case "nephew":
            return base.subjects(person, "uncle_or_aunt") + via("sibling", "child")
        case _:
            return base.values(person, "uncle_or_aunt") + via("parent", "sibling")


def _refutation(base: Base, person: Entity, degree: str, other: Entity) -> tuple[str, str, tuple[Evidence, ...]] | None:
    """The message, the correction and the facts."""
    facts = evidence(base, person, *_KIN_PROPERTIES) + evidence(base, other, *_KIN_PROPERTIES)
    actual = next((name for name in _WORDS if person in relatives(base, other, name)), None)
    # Cousins marry, and a great-nephew is also called a nephew: only the nearest degrees rule out the others.
    if actual and (actual in ("child", "parent", "sibling", "spouse") or degree in ("child", "parent", "sibling")):
        word = _WORDS[actual]["ж" in person.texts("sex")]
        said = _WORDS[degree]["ж" in person.texts("sex")]
        return f"{person.label} и {other.label}: родство — {word}, а не {said}.", word, facts
    if degree in ("child", "parent"):
        child, parent = (person, other) if degree == "child" else (other, person)
        prop, word = ("mother", "мать") if "ж" in parent.texts("sex") else ("father", "отец")
        if known := base.values(child, prop):
            return (
                f"{child.label}: {word} — {labels(known)}, а не {parent.label}.",
                labels(known),
                evidence(base, child, prop),
            )
    for one, partner in ((other, person), (person, other)) if degree == "spouse" else ():
        if one.is_complete("spouse"):
            known = base.values(one, "spouse")
            return (
                f"{one.label}: брак — {labels(known)}, а не {partner.label}.",
                labels(known),
                evidence(base, one, "spouse"),
            )
    return None
