"""The ways in which english.toml reads the object of a cue. Each fills in a blank attribute."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from dialog.attributes.attribute import Attribute
from dialog.attributes.english_phrases import (
    KEYS,
    WORDS,
    Words,
    is_among,
    is_content,
    is_gerund,
    noun_phrase,
    starts_a_predicate,
    verb_phrase,
)
from kbqa.text.languages import key_and_stop

Reader = Callable[[Attribute, Words], list[Attribute]]

_LIGHT_VERBS = {"go", "get", "got", "make", "makes", "keep", "be", "had", "own"}  # They also end a noun phrase.
_NO_WISH = {"you", "your", "a", "an", "the", "some", "more", "another"}
_JOINS = {",", "and", "or", "nor", "but"}


def _things(blank: Attribute, words: Words) -> list[Attribute]:
    """A list of things or doings: "cats, dogs and long walks", "tea but not coffee"."""
    found: list[Attribute] = []
    is_infinitive = False
    while words:
        if words[0].lower() in ("no", "neither", "not"):
            blank, words = replace(blank, negated=True), words[1:]
        if words[:1] == ["to"]:
            is_infinitive, words = True, words[1:]
        if not words:
            break
        is_doing = is_gerund(words[0]) or (is_infinitive and (is_content(words[0]) or not found or words[0] == "go"))
        phrase, words = verb_phrase(words) if is_doing else noun_phrase(words)
        is_clause = bool(found and words) and words[0].lower() in ("is", "are", "was", "has", "i", "do", "does", "can")
        is_vague = bool(phrase) and phrase[-1] in WORDS["vague"] | WORDS["numbers"] and not (is_doing and phrase[1:])
        if not phrase or is_clause or is_vague or ("".join(phrase).isdecimal() and blank.relation != "likes"):
            break
        found.append(replace(blank, object=" ".join(phrase)))
        joins = list(takewhile(lambda word: word.lower() in _JOINS, words))
        words = words[len(joins) :]
        is_last_comma = (
            joins == [","]
            and words[:1] not in (["a"], ["an"])
            and not {"and", "or", ","} & set(words[:4])
            and len(words) > 2
        )
        if not joins or is_last_comma or ("but" in joins and words[:1] != ["not"]) or starts_a_predicate(words):
            break
    return found


def _thing(blank: Attribute, words: Words) -> list[Attribute]:
    return _things(blank, words)[:1] if words[:1] != ["to"] else []


def _favourite(blank: Attribute, words: Words) -> list[Attribute]:
    """One thing, even if its name holds an "and"."""
    found = _things(blank, words)
    if len(found) == 2 and all(each.object[0].isupper() for each in found):
        return [replace(blank, object=" and ".join(each.object for each in found))]
    return found


def _titles(blank: Attribute, words: Words) -> list[Attribute]:
    return [each for each in _favourite(blank, words) if each.object[0].isupper() or each.object[0] == "«"]


def _headed_by(*kinds: str) -> Reader:
    return lambda blank, words: [
        each for each in _things(blank, words) if words[0] != "to" and is_among(each.object.split()[-1], *kinds)
    ]


def read_name(blank: Attribute, words: Words) -> list[Attribute]:
    name = list(takewhile(lambda word: word.istitle() and word != "I", words[:3])) or words[:1]
    is_name = name and name[0][0].isalpha() and (name[0].istitle() or is_content(name[0]))
    is_name = is_name and name[0].lower() not in WORDS["states"]
    return [replace(blank, object=" ".join(name))] if is_name else []


def _age(blank: Attribute, words: Words) -> list[Attribute]:
    number = list(takewhile(lambda word: word.isdecimal() or word.lower().split("-")[0] in WORDS["numbers"], words))
    after = [word.lower() for word in words[len(number) :]] or ["."]
    is_age = after[0] in ("years", "year", "yrs", "yo") or not (is_content(after[0]) or after[0] == "of")
    return [replace(blank, object=" ".join(number))] if is_age and 0 < len(number) < 3 else []


def _date(blank: Attribute, words: Words) -> list[Attribute]:
    return [replace(blank, object=" ".join(noun_phrase(words)[0]))]


def _is_trade(phrase: str) -> bool:
    head = phrase.lower().split(" of ")[0].split()[-1]
    has_ending = re.search(r"..(?:er|or|ist|ian|ant|[^o]man|woman)$", head) and not is_among(head, "family", "nations")
    return head in WORDS["trades"] or bool(has_ending and head not in WORDS["not_trades"])


def _trade(blank: Attribute, words: Words) -> list[Attribute]:
    rest = noun_phrase(words)[1]
    found = _thing(blank, words)
    at = "studies_at" if "student" in words else "works_at"
    relation = {"at": at, "for": at, "in": at, "from": "comes_from"}.get(rest[0] if rest else "")
    return found + (_thing(replace(blank, relation=relation), rest[1:]) if found and relation else [])


def _former_trade(blank: Attribute, words: Words) -> list[Attribute]:
    return [each for each in _thing(blank, words) if words[0] in ("a", "an") and _is_trade(each.object)]


def _workplace(blank: Attribute, words: Words) -> list[Attribute]:
    rest = noun_phrase(words)[1]
    relation = {"as": "works_as", "in": "works_at", "at": "works_at"}.get(rest[0] if rest else "")
    return _thing(blank, words) + (_thing(replace(blank, relation=relation), rest[1:]) if relation else [])


def _is_trait(word: str) -> bool:
    is_adjective = re.search(r"..(?:ic|ive|ular|less|ous)$", word) and word not in WORDS["states"]
    return word in WORDS["traits"] or word in WORDS["nations"] or bool(is_adjective)


def _identity(blank: Attribute, words: Words) -> list[Attribute]:
    found: list[Attribute] = []
    has_article = bool(words) and words[0].lower() in ("a", "an")
    for each in _things(blank, words):
        head = each.object.split()[-1].lower()
        if head in WORDS["statuses"]:
            found.append(replace(each, relation="marital_status", object=head))
        elif head in WORDS["trades"] or (has_article and _is_trade(each.object)):
            trade = replace(each, relation="works_as")
            found += _trade(trade, words[words.index(each.object.split()[0]) :])
        elif head in ("fan", "lover", "buff", "nerd", "addict", "enthusiast", "junkie") and " " in each.object:
            found.append(replace(each, relation="likes", object=re.sub(r"^(big|huge) | \S+$", "", each.object)))
        elif _is_trait(head) or (has_article and not re.match("little|bit", each.object)):
            found.append(each)
        elif each.object.istitle() and not found and not blank.negated:
            found += read_name(replace(blank, relation="name"), words)
    return found


def read_belongings(blank: Attribute, words: Words) -> list[Attribute]:
    found = []
    is_verb = bool(words) and (words[0] in ("to", "back") or bool(re.search(r"..(?:ed|[^e]en|ing)$", words[0])))
    for each in () if is_verb else _things(blank, words):
        head = each.object.split()[-1]
        relation = "has_family" if is_among(head, "family") else "has_pet" if is_among(head, "pets") else "has"
        is_counted = words[0].lower() in WORDS["determiners"] | WORDS["numbers"] or words[0].isdecimal()
        if relation != "has" or is_counted or head.endswith("s") or is_among(head, "property"):
            found.append(replace(each, relation=relation))
    return found


def _wish(blank: Attribute, words: Words) -> list[Attribute]:
    if not words or words[0].lower() in WORDS["requests"] | _NO_WISH:
        return []
    return _things(blank, ["to", *words])[:1] if is_content(words[0]) or words[0] in _LIGHT_VERBS else []


def _pastime(blank: Attribute, words: Words) -> list[Attribute]:
    words = words[1:] if words[:1] == ["to"] else words
    found = [(each, each.object.lower().split()) for each in _things(blank, words)]
    return [each for each, parts in found if is_gerund(parts[0]) or parts[-1] in WORDS["pastimes"]]


def _habit(blank: Attribute, words: Words) -> list[Attribute]:
    if words[1:2] == ["that"]:  # "I read that he died young".
        return []
    if words[:2] == ["work", "out"]:
        return [replace(blank, object="work out")]
    return _things(blank, ["to", *words]) if words and words[0].lower() in WORDS["habits"] else []


def _doing(blank: Attribute, words: Words) -> list[Attribute]:
    """Any other verb with an object, unless it is about the conversation itself."""
    is_verb = bool(words) and words[0].islower() and (is_content(words[0]) or words[0] in _LIGHT_VERBS)
    if not is_verb or blank.negated or key_and_stop(words[0])[0] in KEYS["talking"] or words[1:2] in (["that"], ["it"]):
        return []
    found = [replace(each, relation="mentioned") for each in _things(blank, ["to", *words])]
    return found if found and (" " in found[0].object or key_and_stop(words[0])[0] in KEYS["habits"]) else []


def _ongoing(blank: Attribute, words: Words) -> list[Attribute]:
    return _doing(blank, words) if words and is_gerund(words[0]) else []


READERS: dict[str, Reader] = {
    **{"things": _things, "thing": _thing, "favourite": _favourite, "titles": _titles, "name": read_name, "age": _age},
    **{"date": _date, "trade": _trade, "former_trade": _former_trade, "workplace": _workplace, "wish": _wish},
    **{"identity": _identity, "belongings": read_belongings, "pastime": _pastime, "habit": _habit},
    **{"doing": _doing, "ongoing": _ongoing},
    **{"school": _headed_by("schools"), "group": _headed_by("groups"), "languages": _headed_by("nations")},
    "denied_things": lambda blank, words: _things(blank, words) if blank.negated else [],
}
