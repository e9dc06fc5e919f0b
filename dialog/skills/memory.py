"""Acknowledges what users say of themselves, tells it back, and forgets it on request."""

import re
from collections.abc import Sequence

from dialog.attributes.attribute import USER, Attribute
from dialog.attributes.lexicon import word_lists
from dialog.attributes.recommending import entities_of, tastes_of
from dialog.attributes.telling import RELATIONS, told
from dialog.phrases import Phrases
from dialog.skill import LIKELY, POSSIBLE, SURE, Proposal, Situation, Skill
from kbqa.text.languages import content_keys, keys

MOST_TOLD = 20
# Often said on the way to something that another skill can answer.
_PASSING = ("mentioned", "does", "has", "can", "wants")
_ASKED = {relation: Phrases(*about["asked"]) for relation, about in RELATIONS.items() if "asked" in about}
_ABOUT_ME = Phrases(
    r"(?:знаешь|знаете|помнишь|помните|запомнил\w?|известно|расскажи\w*) (?:\w+ )?(?:обо мне|про меня)",
    r"(?:обо мне|про меня) (?:\w+ )?(?:зна|помн|запомн|извест)|помни\w+ меня|меня помни|что ты запомнил\W*$",
    r"(?:know|remember|learn\w*|tell me) about (?:me|myself)\b|remember me\b",
)
_REMEMBER = Phrases(
    r"(?:а )?(?:ты |вы )?(?:помни(?:шь|те)|напомни|скажи)", r"(?:do you )?(?:remember|remind me|tell me)"
)
_FORGET = Phrases(
    r"(?:(?:а|и|можешь|можете|я хочу, чтобы ты) )?"
    r"(?:забуд\w+|забыть|забыл|удали\w*|сотри\w*|очисти\w*|не запоминай\w*)\b",
    r"(?:(?:and|can you|could you|i want you to) )?(?:forget|delete|erase|clear|(?:don't|do not) remember)\b",
)
_EVERYTHING = Phrases(
    r"(?:\W*\b(?:вс[еюя]|обо|про|мне|меня|память|мои|данные|что|ты|вы|я|(?:зна|помн|запомн|говор|рассказ)\w*))+",
    r"(?:\W*\b(?:everything|all|about|me|my|your|memory|data|that|what|you|know|remember|i|told|said))+",
)
_TITLE = re.compile(r'«[^«»]*»|"[^"]*"|(?<= )(?:My|Мо[йяёеи]) \w+')
_JUST_SAID = Phrases(r"(?: ?(?:об|про))? ?(?:это\w*|that|it|this)")
_DISLIKING = Phrases(r"\b(?:не|ненавижу|not|don't|hate|dislikes?)\b")
_MY = Phrases(r"\b(?:мо(?:й|я|е|и|ю|его|ей|ему|их)|my)\b")
_RELATIVES = {
    key
    for name in ("russian", "english")
    for kind in ("family", "pets")
    for key in keys(" ".join(word_lists(name)[kind]))
}


class Memory(Skill):
    name = "memory"

    def propose(self, situation: Situation) -> Proposal | None:
        turn = situation.turn
        order = _FORGET.opening(turn.gist)
        if order and ("?" not in turn.gist or " " in order[0]):  # Not "Forget it, who wrote Hamlet?"
            return self._forgetting(situation, turn.gist[order.end() :])
        is_asking = turn.act in ("question", "request") or _REMEMBER.opening(turn.gist)
        if is_asking and (asked := _asked_about(turn.gist, situation.attributes)) is not None:
            return _recalling(situation, asked)
        if turn.act != "statement" or not turn.attributes:
            return None
        is_passing = all(each.relation in _PASSING for each in turn.attributes)
        return _acknowledging(situation, POSSIBLE / 2 if is_passing else LIKELY)

    def _forgetting(self, situation: Situation, what: str) -> Proposal | None:
        known = situation.attributes
        named = set(content_keys(what))
        chosen: Sequence[Attribute] | None = [
            each for each in known if named & {*keys(each.object), *keys(each.subject)}
        ]
        chosen = chosen or _asked_about(what.strip(" ,"), known)
        if chosen is None and _EVERYTHING.whole(what):
            chosen = known
        elif chosen is None and _JUST_SAID.whole(what) and self.spoke_last(situation) and self.slot(situation):
            chosen = known[-self.slot(situation) :]
        if chosen is None:
            return None
        if not chosen:
            return Proposal(situation.say(ru="Этого я и не помню.", en="I have nothing like that stored."), SURE)
        if len(chosen) == len(known):
            text = situation.say(
                ru="Готово: больше я о вас ничего не помню.", en="Done: I now remember nothing about you."
            )
        else:
            said = told(chosen[:MOST_TOLD], situation.turn.language)
            text = situation.say(
                ru=f"Готово, я больше не помню, что {said}.", en=f"Done. I no longer remember that {said}."
            )
        return Proposal(text, SURE, forget=tuple(chosen))


def _asked_about(question: str, known: Sequence[Attribute]) -> list[Attribute] | None:
    """None if the question is not about the user."""
    question = _TITLE.sub("", question)
    if _ABOUT_ME.within(question):
        return list(known)
    if _MY.within(question) and (relatives := _RELATIVES.intersection(keys(question))):
        return [each for each in known if relatives & {*keys(each.subject), *keys(each.object)}]
    relation = next((relation for relation, phrases in _ASKED.items() if phrases.within(question)), None)
    if not relation:
        return None
    wanted = (relation, *RELATIONS[relation].get("with", ()))
    found = [each for each in known if each.subject == USER and each.relation in wanted]
    if relation != "likes":
        return found
    named = [each for each in found if set(keys(each.object)) <= set(keys(question))]
    return named or [each for each in found if each.negated == bool(_DISLIKING.within(question))]


def _recalling(situation: Situation, attributes: Sequence[Attribute]) -> Proposal:
    if not attributes:
        return Proposal(
            situation.say(ru="Не знаю: вы мне этого не говорили.", en="I don't know: you haven't told me."), SURE
        )
    said = told(attributes[-MOST_TOLD:], situation.turn.language)
    text = situation.say(ru=f"С ваших слов, {said}.", en=f"You told me that {said}.")
    if (more := len(attributes) - MOST_TOLD) > 0:
        text += situation.say(ru=f" Более ранних записей: {more}.", en=f" There are {more} earlier notes too.")
    return Proposal(text, SURE)


def _acknowledging(situation: Situation, confidence: float) -> Proposal:
    said, language = situation.turn.attributes, situation.turn.language
    name = next((each for each in said if (each.subject, each.relation, each.negated) == (USER, "name", False)), None)
    sentences = []
    if name:
        called = name.object.title()
        sentences.append(situation.say(ru=f"Приятно познакомиться, {called}!", en=f"Nice to meet you, {called}!"))
    if rest := told((each for each in said if each != name), language):
        sentences.append(situation.say(ru=f"Запомню: {rest}.", en=f"Noted: {rest}."))
    suggestions = [situation.say(ru="Что ты обо мне знаешь?", en="What do you know about me?")]
    if any(entities_of(situation.graph, taste) for taste in tastes_of(said)):
        suggestions.insert(0, situation.say(ru="Что мне почитать?", en="What should I read?"))
    return Proposal(" ".join(sentences), confidence, suggestions=tuple(suggestions), slot=len(said))
