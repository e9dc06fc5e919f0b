"""Turns a query graph and its values into an answer: names, a sentence, the statements and the SPARQL."""

from collections.abc import Sequence
from itertools import islice

from kbqa.answers import Answer, Edge, Evidence, Item, Kind
from kbqa.graph.execution import Executor
from kbqa.graph.language.properties import meanings_of
from kbqa.graph.measures import number, stored_order
from kbqa.graph.proof import proof
from kbqa.graph.queries import Check, Count, Description, Duration, Extreme, Goal, Join, Where, parts
from kbqa.graph.search.claims import NO, YES
from kbqa.graph.search.measuring import LIFE, OWN_TIME
from kbqa.graph.sentences.naming import plain_name
from kbqa.graph.sentences.telling import Teller
from kbqa.graph.sentences.translating import readable
from kbqa.graph.sparql import compiled
from kbqa.store.rdf.graph import Fact, Graph, Literal, Term
from kbqa.store.rdf.literals import TRUE, time_of
from kbqa.store.rdf.vocabulary import DESCRIPTION

MOST_ANSWERS = 200
_RANKED = 400
_OPEN_LIST = 0.6  # The base may hold only the best known of what is counted.
_UNTRANSLATED = 0.5  # An article in the question's language is a better answer, if there is one.


def reply(
    executor: Executor, goal: Goal, answers: Sequence[Term], language: str, confidence: float, topics: Sequence[str]
) -> Answer | None:
    graph, query, teller = executor.graph, compiled(goal), Teller(executor.graph, language)
    things: Sequence[Term] = ()
    if isinstance(goal, Count):
        things = in_order(executor, goal.source, list(executor.run(goal.source)))
    if not executor.cut.isdisjoint(parts(goal)) and not isinstance(goal, Check | Duration):
        # The search saw only a part of some set. Each graph of several answers a count, most of them with 0.
        rows = graph.select(f"{query} LIMIT {MOST_ANSWERS}")
        answers = [row["answer"] for row in rows if row.get("answer", number(0)) != number(0)] or answers
    if isinstance(goal, Description):
        facts = _described(executor, str(answers[0]), language)
        if not facts:
            return None
        answers = [facts[0].value]
        sentence = teller.answer(goal, answers, (), facts[1:])
    else:
        ordered = in_order(executor, goal, answers)
        answers = readable(graph, ordered, language)
        if 2 * len(answers) <= len(ordered):
            confidence = min(confidence, _UNTRANSLATED)
        answers = answers or ordered
        facts = proof(executor, goal, answers)
        sentence = teller.answer(goal, answers, things, facts)
    if isinstance(goal, Count) and meanings_of(graph).is_curated and not any(fact.complete for fact in facts):
        confidence = min(confidence, _OPEN_LIST)
    if len(answers) == 1 and isinstance(flag := answers[0], Literal) and flag.datatype == TRUE.datatype:
        answers = [YES if flag.text in ("true", "1") else NO]
    return Answer(
        _kind(answers),
        "graph",
        round(confidence, 3),
        tuple(item_of(graph, term, language) for term in answers[:MOST_ANSWERS]),
        sentence,
        query,
        tuple(_evidence(teller, fact, sentence) for fact in facts),
        tuple(item_of(graph, iri, language) for iri in dict.fromkeys(topics)),
    )


def in_order(executor: Executor, goal: Goal, terms: Sequence[Term]) -> Sequence[Term]:
    """A curator lists the usual value first. Elsewhere the best known come first, and the nameless last."""
    graph = executor.graph
    if len(terms) < 2 or isinstance(goal, Extreme) or (isinstance(goal, Where) and getattr(goal.measure, "link", None)):
        return terms
    stored: list[Term] = []
    if isinstance(goal, Join) and len(sources := executor.run(goal.source)) == 1:
        [source] = sources
        forward = [step.predicate for step in goal.steps if not step.inverse and isinstance(source, str)]
        if any(
            fact.source and fact.subject.startswith("urn:")
            for each in forward
            for fact in graph.facts(str(source), each)
        ):
            stored = [value for each in forward for value in stored_order(graph, str(source), each)]
    places = {term: at for at, term in reversed(list(enumerate(stored)))}
    entities = [term for term in islice(terms, _RANKED) if isinstance(term, str)]
    graph.prefetch(entities)
    fame = {iri: graph.card(iri).popularity if graph.card(iri).names else -1 for iri in entities}
    return sorted(terms, key=lambda term: (places.get(term, len(places)), -fame.get(term, 0)))  # type: ignore[arg-type]


def item_of(graph: Graph, term: Term, language: str) -> Item:
    text = plain_name(graph, term, language)
    if time_of(term):
        return Item(text.removesuffix(" г."))
    return Item(text, term, graph.card(term).base) if isinstance(term, str) else Item(text)


def _kind(answers: Sequence[Term]) -> Kind:
    return "yes_no" if answers[0] in (YES, NO) else "list" if len(answers) > 1 and not time_of(answers[0]) else "short"


def _described(executor: Executor, iri: str, language: str) -> list[Fact]:
    graph = executor.graph
    description = graph.card(iri).descriptions.get(language)
    if not description:
        return []
    readings = (each for period in (LIFE, OWN_TIME) for each in executor.measure([iri], period).get(iri, ()))
    dates = [
        fact
        for each in readings
        for _, name, value in each.triples
        for fact in graph.facts(iri, name)
        if fact.value == value
    ]
    return [
        Fact(iri, DESCRIPTION, Literal(description), source=dates[0].source if dates else graph.card(iri).base),
        *dates,
    ]


def _evidence(teller: Teller, fact: Fact, sentence: str) -> Evidence:
    graph, language = teller.graph, teller.language
    subject = item_of(graph, fact.subject, language)
    if fact.predicate == DESCRIPTION:
        return Evidence(sentence, fact.source, base=subject.base)
    label = (graph.properties().get(fact.predicate) or graph.card(fact.predicate)).label(language)
    edge = Edge(subject, label, item_of(graph, fact.value, language))
    return Evidence(teller.fact(fact), fact.source or subject.base, base=subject.base, edge=edge)
