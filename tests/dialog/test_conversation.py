import msgspec

from dialog.conversation import respond
from dialog.skill import LIKELY, POSSIBLE, Proposal, Skill
from dialog.skills.questions import Questions
from dialog.skills.small_talk import SmallTalk
from dialog.state import State
from kbqa.neural.errors import ModelUnavailable
from kbqa.store.base import Base
from kbqa.store.rdf.local import graph_of_base

GRAPH = graph_of_base("empty", Base(()))


class Broken(Skill):
    name = "broken"

    def propose(self, situation):
        raise ValueError(situation.turn.text)


class Echo(Skill):
    name = "echo"

    def propose(self, situation):
        return Proposal(situation.turn.text, POSSIBLE)


class Counter(Skill):
    name = "counter"

    def propose(self, situation):
        count = (self.slot(situation) or 0) + 1
        return Proposal(str(count), LIKELY, slot=count)


def test_a_failing_skill_costs_only_its_proposal_and_logs_no_text(caplog):
    text = "my secret"
    assert respond(text, State(), GRAPH, skills=[Broken(), Echo()]).skill == "echo"
    assert "broken failed with ValueError" in caplog.text and text not in caplog.text
    assert respond(text, State(), GRAPH, skills=[Broken()]).reply.text.startswith("I could not reply")


def test_a_question_that_needs_a_missing_model_is_told_so(monkeypatch, caplog):
    def ask(*arguments):
        raise ModelUnavailable("Run download_models.")

    monkeypatch.setattr("kbqa.asking.ask", ask)
    reply = respond("Why did the war begin?", State(), GRAPH, skills=[Questions(), SmallTalk()]).reply
    assert reply.text == "I cannot answer that now. Run download_models." and not caplog.records


def test_the_state_survives_json_and_does_not_grow():
    state, sizes = State(), []
    for number in range(100, 140):
        outcome = respond(f"I saw Anna Smith{number} there", state, GRAPH, skills=[Echo(), Counter()])
        sizes.append(len(stored := msgspec.json.encode(outcome.state)))
        state = msgspec.json.decode(stored, type=State)
    assert outcome.reply.text == "40"
    assert sizes[-1] == sizes[25]
