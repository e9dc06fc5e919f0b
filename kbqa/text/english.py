"""English words without their inflection, and where English sentences end."""

import re
import threading
import unicodedata

import Stemmer

from kbqa.text.span import Span

STOP_WORDS = frozenset(
    """
    a about above after again against all also am among an and any are as at be because been before being below
    between both but by can cannot could did do does doing down during each either few for from further had has have
    having he her here hers herself him himself his how however i if in into is it its itself just me might more most
    must my myself neither no nor not now of off on once only onto or other our ours ourselves out over own same shall
    she should so some such than that the their theirs them themselves then there these they this those though through
    thus to too under until up upon us very was we were what when where whether which while who whom whose why will
    with within without would yet you your yours yourself yourselves
    's 'd 'll 'm 're 've n't ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't shouldn't
    wasn't weren't won't wouldn't
    """.split()  # noqa: SIM905
)
# A stemmer cannot see these. Forms that are also other words (left, found, saw, rose, lay, born) stay apart.
_IRREGULAR = """
    be am is are was were been, have has had, do does did done, go goes went gone, arise arose arisen, beat beaten,
    become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
    choose chose chosen, come came, deal dealt, draw drew drawn, drink drank, drive drove driven, eat ate eaten,
    fall fell fallen, feed fed, feel felt, fight fought, flee fled, fly flew flown, forbid forbade forbidden,
    forget forgot forgotten, freeze froze frozen, get got gotten, give gave given, grow grew grown, hang hung,
    hear heard, hide hid hidden, hold held, keep kept, know knew known, lead led, lend lent, lose lost, make made,
    mean meant, meet met, overthrow overthrew overthrown, pay paid, ride rode ridden, rise risen, run ran, say said,
    see seen, seek sought, sell sold, send sent, shoot shot, show shown, sing sang sung, sink sank sunk, sit sat,
    sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, strike struck, swim swam,
    take took taken, teach taught, tell told, think thought, throw threw thrown, understand understood,
    wear wore worn, win won, withdraw withdrew withdrawn, write wrote written
"""
_PLURALS = (
    "child children, man men, woman women, foot feet, tooth teeth, mouse mice, wife wives, knife knives, wolf wolves"
)
_VERB_FORMS, _NOUN_FORMS = (
    {form: base for base, *forms in map(str.split, listed.split(",")) for form in forms}
    for listed in (_IRREGULAR, _PLURALS)
)
_BASE_FORMS = _VERB_FORMS | _NOUN_FORMS
_REGULAR_PAST = re.compile(r"(?!hundred|sacred)[a-z]+[a-df-z]ed(?<=.{4})")
_UNDECOMPOSED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "ʼ": "'"}
)
_BEFORE_NAMES = frozenset(
    "mr mrs ms dr prof st mt ft gen col lt sgt capt rev hon sen rep gov pres vs v cf fig".split()  # noqa: SIM905
)
_SHORTENED = frozenset(
    """jr sr inc ltd co corp bros etc al no nos vol p pp ca c approx b d
    jan feb mar apr jun jul aug sep sept oct nov dec""".split()  # noqa: SIM905
)
_WORD_AND_DOTS = re.compile(r"[\w.]*")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]")
_FIRST_WORD = re.compile(r"\W{0,4}(\w*)(\.?)")


class _Thread(threading.local):
    def __init__(self) -> None:
        self.stemmer = Stemmer.Stemmer("english", 0)  # Threads must not share one.


_THREAD = _Thread()


def folded(word: str) -> str:
    """Lower case with no diacritics: «Dvořák» is «dvorak»."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word).casefold().translate(_UNDECOMPOSED)
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def key_and_stop(written: str) -> tuple[str, bool]:
    word = folded(written)
    if word.startswith("'"):
        return word, True
    is_acronym = written in ("US", "IT", "WHO")
    key = _THREAD.stemmer.stemWord(_BASE_FORMS.get(word, word).replace("'", ""))
    return key or written, word in STOP_WORDS and not is_acronym


def is_past(word: str) -> bool:
    """Whether a word in lower case is a verb's past tense or participle."""
    return word in _VERB_FORMS or bool(_REGULAR_PAST.fullmatch(word))


def ends_sentence(text: str, start: int, gap: Span) -> bool:
    """Whether the sentence that began at `start` ends before `gap`, which follows a stop or holds a line break."""
    before = text[max(start, gap.start - 24) : gap.start]
    following, dot = _FIRST_WORD.match(text, gap.end).groups()  # type: ignore[union-attr]
    last = _WORD_AND_DOTS.match(before[::-1])[0][::-1]  # type: ignore[index]
    if "\n" in gap.of(text) and not last.endswith("."):
        # A line that was only wrapped goes on in lower case or after an unfinished phrase.
        wrapped = text[gap.end].islower() or before[-1] == "," or last in STOP_WORDS
        return not wrapped or before[-1] in "!?:;"
    if gap.start == gap.end:
        return last[:-1].islower() and len(last) > 4 and following.istitle() and not dot
    word = last[:-1]
    if word.lower() in _BEFORE_NAMES or word in ("e.g", "i.e") or (word.isdigit() and gap.start - start <= 3):
        return False
    if word.lower() in _SHORTENED or _INITIALS.fullmatch(word):
        opens = following.istitle() and following.lower() in STOP_WORDS and not dot
        return opens or ("\n" in gap.of(text) and not following.islower())
    # Text typed without capitals still has sentences.
    return not following[:1].islower() or last == "." or text[start : gap.start].islower()
