"""Picks the reply among the skills' proposals."""

import logging
import traceback
from collections.abc import Iterable

from dialog.skill import POSSIBLE, SURE, Proposal, Situation, Skill
from kbqa.neural.errors import ModelUnavailable

log = logging.getLogger(__name__)


def select(skills: Iterable[Skill], situation: Situation) -> tuple[str, Proposal]:
    """The most confident proposal and its skill's name; of equals, the earlier skill's."""
    best = "fallback", _apology(situation)
    for skill in skills:
        try:
            proposal = skill.propose(situation)
        except ModelUnavailable as error:  # «I don't know» would hide what an administrator can mend.
            cannot = situation.say(ru="Сейчас я не могу на это ответить.", en="I cannot answer that now.")
            proposal = Proposal(f"{cannot} {error}", POSSIBLE)
        except Exception as error:  # A failing skill costs its proposal, never the turn.
            # The error's own message may quote the user, and logs hold no user's text.
            place = "".join(traceback.format_tb(error.__traceback__))
            log.error("The skill %s failed with %s\n%s", skill.name, type(error).__name__, place)
            continue
        if proposal and proposal.confidence > best[1].confidence:
            best = skill.name, proposal
            if proposal.confidence >= SURE:
                break
    return best


def _apology(situation: Situation) -> Proposal:
    text = situation.say(
        ru="Не получилось ответить. Попробуйте сказать иначе.",
        en="I could not reply to that. Try putting it another way.",
    )
    return Proposal(text, 0.0)
