"""Politely corrects a statement that a stored fact refutes, and confirms one that a fact bears out."""

import re

from dialog.phrases import Phrases, bare, closed
from dialog.skill import LIKELY, SURE, Proposal, Situation, Skill
from dialog.suggesting import how_do_you_know, tell_me_about
from dialog.thread.referents import referent_of
from dialog.thread.rewriting import with_names_for_pronouns
from dialog.turn import Name
from dialog.understanding.names import names_in
from kbqa.answers import Evidence, Item, Question
from kbqa.checking.checker import Checker
from kbqa.graph.answering import answer_from_graph
from kbqa.graph.language.wording import read
from kbqa.graph.learning import model_of
from kbqa.graph.replies import item_of
from kbqa.graph.search.mentions import ordinary_words
from kbqa.store.base import NO_BASE
from kbqa.store.loading import current_base
from kbqa.store.rdf.vocabulary import entity_iri
from kbqa.text.languages import sentences

MOST_CORRECTED = 2
_PROVED = 0.75
# The user stands behind these, though an essay that reports an opinion does not.
_OWN_OPINION = Phrases(
    r"^(?:я )?(?:точно )?(?:думаю|считаю|знаю|помню|уверена?|слышала?|читала?|узнала?|по-моему|мне кажется|кажется"
    r"|вроде(?: бы)?)"
    r",?(?: что)? |^i (?:think|believe|know|heard|read|remember|guess|learned|am sure)(?: that)? |^i'm sure(?: that)? "
)
_NOT_ASSERTED = Phrases(
    r"\b(?:не|ни|если|бы|якобы|not|never|if|would|maybe|says?|said|claims?|i|my|я|мне|мо[йяи])\b|n't\b"
)
_TAG = Phrases(r", (?:да|верно|правда|правильно|так|right)\W*$")
_IN_THE_ESSAY = re.compile(r"в сочинении")


class Correction(Skill):
    name = "correction"

    def propose(self, situation: Situation) -> Proposal | None:
        turn = situation.turn
        is_a_guess = turn.act == "question" and turn.language == "ru" and not read(turn.gist, "ru").cued("asking")
        if not turn.gist or not (turn.act == "statement" or is_a_guess):
            return None
        text, names = _standing_alone(situation)
        if not any(name.readings for name in names) and not re.search(r"\d{3}", text):
            return None
        if turn.language == "ru" and (found := _by_the_essay_check(_as_in_an_essay(text, names, situation), situation)):
            return found
        return None if is_a_guess else _by_a_question(text, names, situation)


def _standing_alone(situation: Situation) -> tuple[str, tuple[Name, ...]]:
    turn, graph = situation.turn, situation.graph
    text = _TAG.removed(_OWN_OPINION.removed(turn.gist))
    names = turn.names if text == turn.text else names_in(text, turn.language, graph)
    if filled := with_names_for_pronouns(read(text, turn.language), names, situation.state.thread, graph):
        return filled.text, names_in(filled.text, turn.language, graph)
    return text, names


def _as_in_an_essay(text: str, names: tuple[Name, ...], situation: Situation) -> str:
    """The check counts on the capitals and quotation marks that a chat does without."""
    for name in reversed(names):
        kind = referent_of(name.readings[0], situation.graph).kind if name.readings else ""
        before, written, after = text[: name.span.start], name.span.of(text), text[name.span.end :]
        if kind == "person":
            written = re.sub(r"\b(?:[ivx]+\b|\w)", lambda match: match[0].upper(), written)
        elif kind in ("work", "place"):
            written = written[0].upper() + written[1:]
            written = f"«{written}»" if kind == "work" and not before.endswith(("«", '"', "“", "„")) else written
        text = before + written + after
    return f"{text[:1].upper()}{bare(text[1:])}."


def _by_the_essay_check(text: str, situation: Situation) -> Proposal | None:
    bases = {name: current_base(name) if name in situation.bases else NO_BASE for name in ("history", "literature")}
    report = Checker(bases["history"], bases["literature"]).check(text)
    errors = [each for each in report.findings if each.verdict == "error" and each.evidence][:MOST_CORRECTED]
    if not errors:
        return None
    base = "history" if report.subject == "history" else "literature"
    facts = list(dict.fromkeys(fact for error in errors for fact in error.evidence))
    subjects = [entity_iri(base, fact.entity) for fact in facts if fact.entity and fact.entity in bases[base]]
    entities = tuple(item_of(situation.graph, iri, "ru") for iri in dict.fromkeys(subjects))
    evidence = tuple(Evidence(fact.text, fact.source, base=base) for fact in facts)
    return _corrected(
        " ".join(closed(_IN_THE_ESSAY.sub("у вас", error.message)) for error in errors), evidence, entities, situation
    )


def _by_a_question(text: str, names: tuple[Name, ...], situation: Situation) -> Proposal | None:
    """The graph's "no" needs the same proof as an essay's error. Only a claim whose every word is understood is put."""
    language = situation.turn.language
    for claim in [span.of(text) for span in sentences(text)][-MOST_CORRECTED:]:
        own = names if claim == text else names_in(claim, language, situation.graph)
        wording = read(claim, language)
        named, dated = sum(wording.mask(name.span) for name in own), sum(mask for mask, _ in wording.ranges)
        claimed = {relation.name for mask, (relation, _) in wording.relations if mask & ~named}
        is_whole = (len(own) > 1 and claimed) or (own and dated & ~named)
        is_plain = not wording.content & ~(ordinary_words(wording) | named | dated)
        if not is_whole or not is_plain or _NOT_ASSERTED.within(claim):
            continue
        asked = situation.say(ru=f"Правда ли, что {bare(claim)}?", en=f"Is it true that {bare(claim)}?")
        about = tuple(name.readings[0].id or "" for name in own if name.readings)
        answer = answer_from_graph(Question(asked, language, about=about), situation.graph, model_of(situation.bases))
        if not answer or answer.kind != "yes_no" or answer.confidence < _PROVED:
            continue
        shown = read(" ".join(f"{each.text} {each.edge.property}" for each in answer.evidence if each.edge), language)
        if claimed and claimed.isdisjoint(relation.name for _, (relation, _) in shown.relations):
            continue  # To admire a book is not to have written it.
        facts = answer.sentence.partition(". ")[2]
        if answer.answers[0].text == "yes":
            text = situation.say(ru=f"Да, верно. {facts}", en=f"Yes, that's right. {facts}")
            return Proposal(text, LIKELY, answer.evidence, answer.topics, _next(answer.topics, situation))
        if all(len(name.readings) < 2 for name in own):  # What is wrong of one Tolstoy may be right of another.
            return _corrected(facts, answer.evidence, answer.topics, situation)
    return None


def _corrected(
    facts: str, evidence: tuple[Evidence, ...], entities: tuple[Item, ...], situation: Situation
) -> Proposal:
    if situation.turn.act == "question":
        return Proposal(f"Нет. {facts}", SURE, evidence, entities, _next(entities, situation))
    text = situation.say(ru=f"Кажется, здесь неточность. {facts}", en=f"I'm afraid that's not quite right. {facts}")
    return Proposal(text, SURE, evidence, entities, _next(entities, situation))


def _next(entities: tuple[Item, ...], situation: Situation) -> tuple[str, ...]:
    return (*(tell_me_about(item, situation) for item in entities[:1]), how_do_you_know(situation))
