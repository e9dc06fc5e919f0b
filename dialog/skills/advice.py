"""Recommends a work or a topic, with the statement that ties it to the user's taste."""

from collections.abc import Sequence

from dialog.attributes.attribute import USER, Attribute
from dialog.attributes.recommending import entities_of, recommendation, tastes_of
from dialog.attributes.telling import told
from dialog.phrases import Phrases
from dialog.scenarios import paths
from dialog.skill import SURE, Proposal, Situation, Skill
from kbqa.graph.replies import item_of
from kbqa.graph.sentences.naming import name_in

KEPT_OFFERS = 50
_ADVICE = Phrases(
    r"\b(?:по)?(?:совет|рекоменд)у(?:й|ешь|ете|йте)\b|може(?:шь|те) (?:\S+ ){0,2}по(?:совет|рекоменд)овать",
    r"что (?:бы |же )?(?:мне )?(?:еще )?(?:можно |стоит )?(?:по|про)?(?:читать|честь)",
    r"что мне (?:может )?понрав|подбери",
    r"(?:^|\byou |, |\. )(?:recommend|suggest)\b|\b(?:any|a|some|your) (?:\w+ )?(?:recommendation|suggestion)s?",
    r"what (?:else )?(?:should|can|could|shall) i read",
    r"(?:what|something) to read|what (?:else )?(?:might|would) i (?:like|enjoy)",
)
_ANY_BOOK = Phrases(r"\b(?:книг\w*|книжк\w*|\w*читать|books?|read)\b")
_ANOTHER = Phrases(
    r"(?:а |давай )?(?:что-(?:нибудь|то) )?(?:еще|друг\w+)(?: что-нибудь)?",
    r"(?:something|anything|what) else|another(?: one)?|more",
)


class Advice(Skill):
    name = "advice"

    def propose(self, situation: Situation) -> Proposal | None:
        turn, graph = situation.turn, situation.graph
        left = self.slot(situation) or {"offered": [], "tastes": [], "is_asking": False}
        named = [name.span.of(turn.text) for name in turn.names if name.readings]
        if request := _ADVICE.within(turn.gist):
            rest = _ANY_BOOK.removed(turn.gist[request.end() :])
            wished = [] if turn.attributes else named or ([rest] if entities_of(graph, rest) else [])
        elif not self.spoke_last(situation) or turn.act in ("request", "farewell"):
            return None
        elif left["is_asking"] and turn.act == "statement" and (turn.attributes or entities_of(graph, turn.gist)):
            wished = [] if turn.attributes else named or [turn.gist]
        elif _ANOTHER.whole(turn.gist) or any(each.relation == "has_read" for each in turn.attributes):
            wished = left["tastes"]
        else:
            return None
        tastes = wished or tastes_of(situation.attributes)
        found = recommendation(graph, tastes, situation.attributes, left["offered"])
        answer = found and paths.told(graph, found.liked, found.properties, [found.entity], turn.language)
        if not (found and answer):
            return Proposal(_asking_for_tastes(situation, tastes), SURE, slot=left | {"is_asking": True})
        name, item = name_in(graph, found.entity, turn.language), item_of(graph, found.entity, turn.language)
        liking = "" if wished else told([Attribute(USER, "likes", found.taste)], turn.language)
        if found.is_a_work:
            advice = situation.say(ru=f"мой совет — {name}.", en=f"I suggest {name}.")
        else:
            advice = situation.say(ru=f"предлагаю тему: {name}.", en=f"here is a topic: {name}.")
        opening = situation.say(ru=f"Раз {liking}, {advice}", en=f"Since {liking}, {advice}") if liking else advice
        return Proposal(
            f"{opening[0].upper()}{opening[1:]} {answer.sentence}",
            SURE,
            answer.evidence,
            (item,),
            (
                situation.say(ru="Расскажи подробнее", en="Tell me about it"),
                situation.say(ru="Что-нибудь ещё", en="Something else"),
            ),
            {"offered": [*left["offered"], found.entity][-KEPT_OFFERS:], "tastes": wished, "is_asking": False},
        )


def _asking_for_tastes(situation: Situation, tastes: Sequence[str]) -> str:
    lack = situation.say(
        ru="Нового по вашим вкусам я в базе не нашёл. ", en="The base has nothing new for your tastes. "
    )
    return lack * bool(tastes) + situation.say(
        ru="Какой писатель, жанр или исторический деятель вам нравится?",
        en="Which writer, genre or historical figure do you like?",
    )
