"""A deed given to the wrong person."""

from collections.abc import Iterator
from dataclasses import dataclass

from kbqa.checking.checks.check import TIME_PROPERTIES, evidence, evidence_from, labels, verdict
from kbqa.checking.checks.outcomes import HOME
from kbqa.checking.checks.timeline import reign_in_words, reigns, rule_years
from kbqa.checking.claims.retelling import retellings
from kbqa.checking.claims.roles import RoleClaim, role_claims
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Evidence, Finding, Mark
from kbqa.linking.curated.mentions import Mention
from kbqa.linking.personal_names import name_parts
from kbqa.store.base import Base
from kbqa.store.records import Entity
from kbqa.store.schema import ROLES
from kbqa.store.times import OPEN_START, Years
from kbqa.store.wording import when_in_words
from kbqa.text.russian.morphology import normalised, stem

_CHILDHOOD = 10
_POSTHUMOUS = 5
_OWN_DEED_SUPPORT = 9.0
_CAPTIONS = {"led": "руководили", "issued": "издал", "author": "автор", "founded": "основал", "signed": "подписали"}


@dataclass(frozen=True)
class _Objection:
    """`reason` follows the person's name in the message."""

    reason: str
    proves: bool
    facts: tuple[Evidence, ...] = ()


class WrongPerson:
    wrong = (
        "Наступление Юго-Западного фронта в 1916 году возглавил генерал Самсонов.",
        "Указ о вольных хлебопашцах был издан Николаем I.",
        "Ярослав Мудрый разгромил Хазарский каганат.",
        "Брусиловский прорыв возглавил Колчак.",
        "В Полтавской битве отличился Суворов.",
    )
    right = (
        "Наступление Юго-Западного фронта в 1916 году возглавил генерал Брусилов.",
        "Указ о вольных хлебопашцах был издан Александром I.",
        "Святослав разгромил Хазарский каганат.",
        "Александр I выиграл Отечественную войну 1812 года.",
        "Екатерина II продолжила реформы Петра I.",
        "Период 1019–1054 гг. был расцветом. Владимир крестил Русь.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for passage in essay.passages:
            for claim in role_claims(passage):
                pairs = [(person, target) for person in claim.person.readings for target in claim.target.readings]
                span = claim.person.span.joined(claim.target.span)
                if known := next((pair for pair in pairs if _is_borne_out(essay.base, claim, *pair)), None):
                    yield Mark(span, "role", known[0].id, "confirmed", essay.in_period(known[1]))
                    continue
                guessed = claim.person.refers_back and not claim.person.sure
                excused = (
                    guessed or any(has_role(essay.base, *pair) for pair in pairs) or _may_be_the_doer(essay.base, claim)
                )
                findings = [None if excused else _refutation(essay, claim, *pair) for pair in pairs]
                if all(findings):
                    yield max(
                        (finding for finding in findings if finding), key=lambda finding: finding.verdict == "doubt"
                    )
                yield Mark(span, "role", claim.person.entity.id, "contradicted" if all(findings) else "unchecked")


def has_role(base: Base, person: Entity, target: Entity) -> bool:
    """In the target itself, in one of its parts, or in the law that brought it in."""
    related = (target, *base.subjects(target, "part_of", "introduces", "abolishes"))
    return any(person.id in entity.refs(*ROLES) for entity in related)


def _is_borne_out(base: Base, claim: RoleClaim, person: Entity, target: Entity) -> bool:
    """Some part in it is not enough: he who put a rising down did not lead it."""
    if claim.side and not _is_of(person, claim.side):
        return False
    if claim.won is not None:
        # The base does not say who fought for whom, but a ruler is on his country's side.
        winners = target.refs("winner")
        home_won = any(side in HOME for side in winners)
        return bool(winners and reigns(person)) and home_won == claim.won and has_role(base, person, target)
    if claim.against:
        return person.id in target.refs("opposed")
    if not claim.roles:
        return has_role(base, person, target)
    related = [target, *base.subjects(target, "introduces")]
    if not claim.exclusive:
        related += base.subjects(target, "part_of")
    roles = (*claim.roles, "issued", "led") if "founded" in claim.roles else claim.roles
    return any(person.id in entity.refs(*roles) for entity in related)


def _is_of(person: Entity, side: Mention) -> bool:
    """No statement says who fought for whom. A foreigner has no patronymic, and is a «шведский генерал»."""
    described = {stem(word) for word in normalised(person.description).replace(",", "").split()}
    names = (name.text for entity in side.readings for name in entity.names)
    is_described_so = any(stem(normalised(name)) in described for name in names)
    is_russian = bool(reigns(person) or name_parts(person).patronymics)
    return is_described_so or (is_russian and any(entity.id in HOME for entity in side.readings))


def _may_be_the_doer(base: Base, claim: RoleClaim) -> bool:
    """A bare «Владимир» is the Vladimir who did it, whichever one the essay's period suggests."""
    name, given = claim.person, name_parts(claim.person.entity).given[:1]
    is_bare = len(name.words) == 1 and name.sentence.tokens[name.head].has("Name") and bool(given)
    return is_bare and any(
        name_parts(doer).given[:1] == given for doer in base.values(claim.target.entity, *claim.roles)
    )


def tells_own_deed(base: Base, passage: Passage, person: Mention) -> bool:
    """Whether the other words of the clause name or retell something that the person did."""
    clause = person.clause
    named = (entity for m in passage.mentions_in(clause, "event", "term") for entity in m.readings)
    retold = retellings(base, passage, clause.words, person.entity.years)
    told = (each.event for each in retold if each.support(person.words) >= _OWN_DEED_SUPPORT)
    return any(has_role(base, person.entity, deed) for deed in (*named, *told))


def _refutation(essay: Essay, claim: RoleClaim, person: Entity, target: Entity) -> Finding | None:
    base, years = essay.base, _years_of_deed(claim, target)
    if years and _lived_at_another_time(person, years):
        objection = _by_life(base, claim, person, years)
    else:
        objection = _by_list(base, claim, person, target, years)
    if objection is None:
        return None
    subject = f"{target.label} ({when_in_words(target)})" if target.years else target.label
    message = f"{subject}: {person.label} {objection.reason}."
    if role := next((role for role in claim.roles if target.refs(role)), None):
        message += f" {_CAPTIONS[role].capitalize()}: {labels(base.values(target, role))}."
    holders = next((base.values(target, role)[:2] for role in (*claim.roles, *_CAPTIONS) if target.refs(role)), [])
    facts = evidence(base, target, *TIME_PROPERTIES, *(claim.roles or ("led",))) + objection.facts
    proved = objection.proves and claim.person.sure and claim.target.sure
    blamed = claim.target if _is_deed_the_slip(essay, person, years) else claim.person
    return Finding(blamed.span, "role", verdict(proved), message, labels(holders), facts)


def _lived_at_another_time(person: Entity, years: Years) -> bool:
    life = person.years
    return life is not None and Years(life.first + _CHILDHOOD * (not reigns(person)), life.last).gap(years) > 0


def _by_life(base: Base, claim: RoleClaim, person: Entity, years: Years) -> _Objection | None:
    is_posthumous = "author" in claim.roles and person.years and 0 < years.first - person.years.last <= _POSTHUMOUS
    reason = f"({when_in_words(person)}) жил{_she(person)} в другое время"
    return None if is_posthumous else _Objection(reason, True, evidence(base, person, "born", "died"))


def _by_list(base: Base, claim: RoleClaim, person: Entity, target: Entity, years: Years | None) -> _Objection | None:
    """The person is missing from a list of doers that is complete."""
    rule = rule_years(person)
    if rule and years and not rule.gap(years):
        return None  # What is done in a reign may be said to be done by the ruler.
    complete = [role for role in claim.roles if target.is_complete(role)]
    if not complete or target.type == "process" or (target.group == "term" and complete != ["founded"]):
        return None
    if rule and years and target.group != "work":
        reason = f"правил{_she(person)} в другое время ({reign_in_words(person)})"
        return _Objection(reason, True, evidence_from(base, person, reigns(person)))
    if any(person.id in whole.refs("led") for whole in base.wholes(target)):
        return None
    proves = claim.exclusive and claim.roles[0] in complete
    return _Objection("в этой роли не значится", proves) if proves or rule or target.group == "work" else None


def _is_deed_the_slip(essay: Essay, person: Entity, years: Years | None) -> bool:
    """The person belongs to the essay's period and the deed does not."""
    home = essay.period.years if essay.period else None
    return bool(home and years and person.years and years.gap(home) > person.years.gap(home))


def _she(person: Entity) -> str:
    return "а" if "ж" in person.texts("sex") else ""


def _years_of_deed(claim: RoleClaim, target: Entity) -> Years | None:
    years = target.years
    if (
        years
        and target.type == "institution"
        and "founded" in claim.roles
        and claim.exclusive
        and years.first != OPEN_START
    ):
        return Years(years.first, max(time.last_year for time in target.times("start", "date")))
    return years
