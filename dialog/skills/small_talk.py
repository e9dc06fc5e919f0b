"""Greetings, thanks and questions about Svod itself; and a brief, honest word when no other skill has one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from dialog.attributes.attribute import USER
from dialog.phrases import Phrases
from dialog.skill import LAST_RESORT, POSSIBLE, SURE, Proposal, Situation, Skill
from dialog.suggesting import openers
from kbqa.text.languages import sentences


class SmallTalk(Skill):
    name = "small_talk"

    def propose(self, situation: Situation) -> Proposal | None:
        turn = situation.turn
        if not turn.gist:
            return _courtesy(situation)
        last = sentences(turn.gist)[-1].of(turn.gist)
        for phrases, talk in _talks():
            if len(last) < 200 and phrases.whole(last):
                return Proposal(
                    talk[turn.language], SURE, suggestions=openers(situation) if talk.get("openers") else ()
                )
        return Proposal(_last_word(situation), LAST_RESORT, suggestions=openers(situation))


def _courtesy(situation: Situation) -> Proposal:
    say, act = situation.say, situation.turn.act
    names = [
        each.object
        for each in situation.attributes
        if (each.subject, each.relation) == (USER, "name") and not each.negated
    ]
    name = f", {names[-1]}" if names else ""
    if act == "farewell":
        return Proposal(say(ru=f"До свидания{name}!", en=f"Goodbye{name}!"), SURE)
    if act == "thanks":
        text = say(ru=f"Пожалуйста{name}! Спрашивайте ещё.", en=f"You're welcome{name}! Ask me more.")
    elif act == "greeting":
        text = say(
            ru=f"Здравствуйте{name}! Я Свод. Спросите о чём-нибудь или назовите тему.",
            en=f"Hello{name}! I am Svod. Ask me something, or name a topic.",
        )
    else:
        text = say(ru="Хорошо. О чём поговорим?", en="All right. What shall we talk about?")
    return Proposal(text, POSSIBLE, suggestions=openers(situation))


def _last_word(situation: Situation) -> str:
    turn, say = situation.turn, situation.say
    if turn.act == "question":
        return say(
            ru="Не знаю. Я отвечаю только по своим базам знаний.",
            en="I don't know. I answer only from my knowledge bases.",
        )
    if turn.act == "request":
        return say(
            ru="Этого я не знаю или не умею. Могу ответить на вопрос, рассказать о чём-нибудь из базы или провести "
            "викторину.",
            en="I don't know that, or can't do it. I can answer a question, talk about something in my bases or hold "
            "a quiz.",
        )
    opening = {
        "positive": say(ru="Рад слышать!", en="Glad to hear it!"),
        "negative": say(ru="Жаль это слышать.", en="I'm sorry to hear that."),
        "neutral": say(ru="Добавить к этому мне нечего.", en="I have nothing to add to that."),
    }[turn.sentiment]
    return f"{opening} {say(ru='Спросите о чём-нибудь или назовите тему.', en='Ask me something, or name a topic.')}"


@cache
def _talks() -> list[tuple[Phrases, dict[str, Any]]]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [(Phrases(*talk["when"]), talk) for talk in table["talk"]]
