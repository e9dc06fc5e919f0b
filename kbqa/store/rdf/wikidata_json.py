"""An entity in Wikibase's JSON, as triples. Only what is said in Svod's languages is kept."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from kbqa.store.language import gettext as _
from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import Literal, Term
from kbqa.store.rdf.literals import text_of, time_literal, triple
from kbqa.store.rdf.statements import Claim, claim_triples, old_style_notes
from kbqa.store.times import Time

LANGUAGES = ("ru", "en", "zh", "zh-hans", "zh-hant", "zh-cn", "mul")
WIKIPEDIAS = {"ruwiki": "ru", "enwiki": "en", "zhwiki": "zh"}
_JULIAN, _CIRCA, _CIRCUMSTANCES = f"{v.WD}Q1985786", f"{v.WD}Q5727902", f"{v.WDT}P1480"
_STATED_IN, _REFERENCE_URL = "P248", "P854"
_MOST_CITED = 3
_TIME = re.compile(r"([+-]?\d+)-(\d\d)-(\d\d)T")
_ID = re.compile(r"[QPL]\d+(?:-[FS]\d+)?")
_CENTURY, _DECADE, _MONTH, _DAY = 7, 8, 10, 11

Json = dict[str, Any]


class BadEntity(ValueError):
    """The message names the cause."""


def entities_in(record: Any) -> list[Any]:
    """A record is an entity, a list of them, or a reply of the API."""
    if isinstance(record, dict) and isinstance(held := record.get("entities"), dict | list):
        return list(held.values() if isinstance(held, dict) else held)
    return record if isinstance(record, list) else [record]


def entity_triples(entity: Any) -> list[str]:
    if not isinstance(entity, dict) or not isinstance(entity.get("id"), str):
        raise BadEntity(_("This is not an entity in Wikidata's JSON."))
    if "missing" in entity:
        raise BadEntity(_("Wikidata has no entity %s.") % entity["id"])
    try:
        lines = list(_triples(entity))
        "".join(lines).encode()  # JSON can hold half of a surrogate pair.
    except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError) as error:
        raise BadEntity(_("The entity %s is damaged.") % ascii(entity["id"][:50]).strip("'")) from error
    return lines


def _iri(id: str) -> str:
    if not _ID.fullmatch(id := id.removeprefix(v.WD).upper()):
        raise ValueError(id)
    return v.WD + id


def _predicate(id: str) -> str:
    return v.WDT + v.wikidata_id(_iri(id))


def _mapping(holder: Json, key: str) -> Json:
    """PHP writes an empty object as []."""
    return holder.get(key) or {}


def _triples(entity: Json) -> Iterator[str]:
    iri = _iri(entity["id"])
    for key, predicate in (("labels", v.LABEL), ("aliases", v.ALIAS), ("descriptions", v.DESCRIPTION)):
        for language in LANGUAGES:
            found = _mapping(entity, key).get(language, [])
            for each in found if isinstance(found, list) else [found]:
                text = each if isinstance(each, str) else each["value"]
                yield triple(iri, predicate, Literal(text.strip(), language=language))
    for site, language in WIKIPEDIAS.items():
        if link := _mapping(entity, "sitelinks").get(site):
            yield triple(iri, v.PAGE, f"https://{language}.wikipedia.org/wiki/{_title(link['title'])}")
    if v.is_property_entity(iri):
        yield triple(iri, v.DIRECT_CLAIM, _predicate(iri))
    if redirect := entity.get("redirects"):
        yield triple(_iri(redirect["from"]), v.SAME_AS, iri)
    statements = (each for group in _mapping(entity, "claims").values() for each in group)
    yield from claim_triples(iri, [_claim(iri, each, place) for place, each in enumerate(statements)])


def _title(title: str) -> str:
    return quote(title.replace(" ", "_"), safe="/:,()!*")


def _claim(subject: str, statement: Json, place: int) -> Claim:
    id = subject.removeprefix(v.WD)
    snaks = (snak for group in _mapping(statement, "qualifiers").values() for snak in group)
    said = [(_predicate(snak["property"]), value) for snak in snaks if (value := _value(snak)) is not None]
    snak = statement["mainsnak"]
    value = _value(snak, approximate=(_CIRCUMSTANCES, _CIRCA) in said)
    notes = old_style_notes([value, *(each for _key, each in said)])
    notes.append((v.SOURCE, Literal(_source(id, statement.get("references") or []))))
    if value and snak["datavalue"]["type"] == "quantity" and snak["datavalue"]["value"].get("unit", "1") != "1":
        notes.append((v.UNIT, _iri(snak["datavalue"]["value"]["unit"].rpartition("/")[2])))
    node = f"{v.WD}statement/{re.sub('[^A-Za-z0-9]', '-', statement.get('id') or f'{id}-{place}')}"
    qualifiers = [(key, _term(each)) for key, each in said]
    term = None if value is None else _term(value)
    return Claim(node, _predicate(snak["property"]), term, statement.get("rank", "normal"), qualifiers, notes)


def _source(id: str, references: list[Json]) -> str:
    snaks = (
        snak
        for reference in references
        for key in (_STATED_IN, _REFERENCE_URL)
        for snak in _mapping(reference, "snaks").get(key, ())
    )
    cited = dict.fromkeys(text_of(_term(value)).removeprefix(v.WD) for snak in snaks if (value := _value(snak)))
    return f"Wikidata {id}" + (f" ← {', '.join([*cited][:_MOST_CITED])}" if cited else "")


def _term(value: Term | Time) -> Term:
    return time_literal(value) if isinstance(value, Time) else value


def _value(snak: Json, approximate: bool = False) -> Term | Time | None:
    if "datavalue" not in snak:
        return None
    value = snak["datavalue"]["value"]
    match snak["datavalue"]["type"], snak.get("datatype"):
        case "wikibase-entityid", _:
            letter = "P" if value.get("entity-type") == "property" else "Q"
            id = value.get("id") or f"{letter}{value['numeric-id']}"
            return _iri(id) if _ID.fullmatch(id.upper()) else Literal(id)
        case "time", _:
            return wikibase_time(value, approximate)
        case "quantity", _:
            return Literal(f"{Decimal(value['amount']):f}", f"{v.XSD}decimal")
        case "monolingualtext", _:
            return Literal(value["text"], language=value["language"]) if value["language"] in LANGUAGES else None
        case "globecoordinate", _:
            point = f"Point({value['longitude']} {value['latitude']})"
            return Literal(point, "http://www.opengis.net/ont/geosparql#wktLiteral")
        case "string", "commonsMedia":
            return Literal(f"https://commons.wikimedia.org/wiki/Special:FilePath/{quote(value)}", v.ADDRESS)
        case "string", "url":
            return Literal(value, v.ADDRESS)
        case "string", _:
            return Literal(value.strip())
    return None


def wikibase_time(value: Json, approximate: bool = False) -> Time:
    """JSON has no year 0, as `Time` has none, and stands for a decade or a century by any of its years."""
    if not (match := _TIME.match(value["time"])):
        raise ValueError(value["time"])
    (year, month, day), precision = map(int, match.groups()), value["precision"]
    if precision == _CENTURY:
        first = (year - 1) // 100 * 100 + 1 if year > 0 else year // 100 * 100
        return Time(first, precision="century", approximate=approximate)
    if precision == _DECADE:
        return Time(
            year // 10 * 10 if year > 0 else -(-year // 10 * 10 + 9), precision="decade", approximate=approximate
        )
    if precision < _MONTH or not month:
        return Time(year, approximate=approximate or precision < _CENTURY)
    day = day if precision >= _DAY else 0
    is_julian = value.get("calendarmodel") == _JULIAN
    return Time(year, month, day, "day" if day else "month", "julian" if is_julian else "gregorian", approximate)
