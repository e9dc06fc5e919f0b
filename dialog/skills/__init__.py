"""The skills, in the order in which they are asked: the cheap and the explicit first."""

from dialog.scenarios.skill import Scenarios
from dialog.skill import Skill
from dialog.skills.advice import Advice
from dialog.skills.correction import Correction
from dialog.skills.memory import Memory
from dialog.skills.questions import Questions
from dialog.skills.quiz import Quiz
from dialog.skills.small_talk import SmallTalk
from dialog.skills.sources import Sources
from dialog.skills.topics import Topics

SKILLS: tuple[Skill, ...] = (
    Sources(),
    Scenarios(),
    Quiz(),
    Advice(),
    Memory(),
    SmallTalk(),
    Topics(),
    Correction(),
    Questions(),
)
