"""What kind of answer a question wants, and whether it is a factual question at all. By its words: no model loads."""

import re
from dataclasses import dataclass
from typing import Literal

from kbqa.text.languages import QUOTED, sentences, words
from kbqa.text.russian.morphology import normalised, parses

Want = Literal["short", "yes_no", "list", "steps", "why", "about", "definition"]


@dataclass(frozen=True)
class Intent:
    """`text` is the question without its courtesies. `subject` is what «about» and «definition» are asked of."""

    want: Want
    text: str
    subject: str = ""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_GREETING = (
    r"привет|здравствуй(?:те)?|добр(?:ый|ое) (?:день|вечер|утро)|спасибо|пожалуйста|извини(?:те)?|слушай|хорошо|ладно"
    r"|hi|hello|hey|good (?:morning|afternoon|evening)|thanks|thank you|please|sorry|excuse me|ok(?:ay)?|well"
)
_COURTESY = _any_of(
    rf"^(?:(?:{_GREETING}|интересно)[,.!]+\s*|(?:а|и|ну|and|so|please)\b,?\s+|(?:你好|您好|请问|谢谢|请|那么?(?=[^个些里]))[，,！!]?"
    r"|(?:(?:ты|вы) )?(?:не )?(?:знае(?:шь|те)|помни(?:шь|те)|(?:под)?скаж(?:и|ите|ешь|ете))\b(?: ли)?(?: мне)?,?\s+"
    r"|(?:я )?хочу (?:у?знать|спросить),?\s+|(?:can|could) you (?:please )?(?=tell|explain|name|list|describe)"
    r"|(?:do you (?:know|remember)|tell me(?=,? (?:wh|how|if|the))|i (?:want|would like) to know|i wonder),?\s+"
    r"|(?:你|大家|有人|有谁)?(?:知道|了解)|告诉我|我.?想(?:知道|问一下|问))+(?=.{3})",
    r",? (?:пожалуйста|please)\b,?",
    r"^(?:объясни(?:те)?|расскажи(?:те)?|explain),? (?=(?:кто|что) так|who (?:is|was)\b)",
    r"(?<=[?.]) (?:ответь(?:те)?|answer) (?:\w+ ){0,2}(?:кратко|коротко|словом|briefly|word)\W*$",
)
_QUESTION_WORD = _any_of(
    r"\b(?:кто|кого|кому|кем|ком|что|чего|чему|чем|чём|где|куда|откуда|когда|почему|зачем|отчего|как|каков\w*"
    r"|как(?:ой|ая|ое|ие|ого|ому|им|ом|ую|их|ими)|(?:на)?скольк\w+|ч(?:ей|ья|ьё|ье|ьи|ью)\w*)\b(?!-)",
    r"\b(?:who|whom|whose|what|which|where|when|why|how)\b",
    r"谁|誰|什么|什麼|啥|哪|几|幾|多少|多[大长高久远重]|何|怎",
)
_REQUEST = _any_of(
    r"^(?:назов|перечисл|расскаж|объясн|опиш|укаж|найд|привед)и(?:те)?\b",
    r"^(?:name|list|tell|explain|describe|give|find|show|identify|define)\b",
    r"介绍|列举|列出|说出|讲讲|解释",
)
_SMALL_TALK = _any_of(
    rf"^(?:(?:{_GREETING}|пока|до свидания|да|нет|ага|ясно|понятно|круто|отлично|большое|bye|goodbye|yes|no|yeah|cool"
    r"|great|wow|lol|there|a lot|very much|你好|您好|谢谢|再见|好的|哈+)\W*)+$",
    r"^(?:как (?:дела|жизнь|настроение|пожива\w+|сам|ты|вы)|что нового|который час"
    r"|сколько времени|кто (?:ты|вы|я))\W*$",
    r"^(?:what'?s (?:up|new)|how'?s (?:it going|life)|what time is it|who am i)\W*$",
    r"\b(?:погода|weather)\b.*\b(?:сегодня|завтра|today|tomorrow)\b|\b(?:сегодня|завтра) погода|[今明]天天气",
)
_ORDER = _any_of(
    r"^(?:напиш|сочин|придума|нарису|спо|включ|выключ|перевед|закаж|куп|позвон|пошут|отправ|дава|помог)[ий](?:те)?\b",
    r"^(?:write|compose|draw|sing|translate|call|send|let'?s|make me|help me|turn o(?:n|ff)|play (?:me|some|a))\b",
    r"^(?:расскажи\w*|tell(?: me)?)(?: мне)? (?:an? )?(?:анекдот|шутку|сказку|joke|story\W*$)",
    r"^(?:帮我|给我[写唱画]|写一|唱一|画一|翻译)|讲一?个(?:笑话|故事)",
)
_PERSONAL = _any_of(
    r"\b(?:ты|тебя|тебе|тобой|тво[йяёеию]\w{0,2}|вы|вас|вам|вами|ваш\w{0,3}|по-твоему|по-вашему)\b",
    r"^(?:\w+ ){0,2}(?:мне|меня)\b|^(?:я|мы|мо[йяёеи]|у нас)\b",
    r"^(?:(?:what|who|where|when|why|which|how)\b(?: \w+){0,3} )?(?:are|were|have|did|would|will|don't|aren't) you\b",
    r"^(?:(?:what|who|where|when|why|which|how)\b(?: \w+){0,3} )?do you (?:\w+ly )?"
    r"(?:like|love|think|feel|prefer|want|enjoy|live|work|do\b|believe|mean|watch|read"
    r"|listen|have (?:an?|any)\b|play\W*$)",
    r"^(?:what|who|where|when|how)(?:'s| is| are| was| about)? (?:your|you)\b|\b(?:should|shall) (?:i|we)\b",
    r"^(?:i|i'm|i've|i'd|i'll|we|we're|my|you|you're|your)\b|^(?:what|who|where|when)(?:'s| is| are) my\b",
    r"^(?!wh|how)\w+ .*\b(?:me|my|our)\b.*\?",
    r"^.{0,3}(?:你|您|我(?!国))|[你您]",
)
_OF_SVOD = _any_of(
    r"\b(?:о себе|про себя|yourself|about your|you feel)\b", r"\b(?:ты|вы|you|you do)\W*$", "^.{0,4}[你您](?!如何)"
)
_ABOUT = _any_of(
    r"^(?:расскаж\w+(?: мне)?(?: подробнее)?|что (?:ты |вы )?(?:знае\w+|известно)) (?:об?о?|про) (.+)",
    r"^(?:кто так(?:ой|ая|ие)|опиши(?:те)?|чем (?:извест|знаменит|прославил)\w*) (.+)",
    r"^(?:tell(?: me)?(?: more)? about|describe|what do you know about|who (?:is|was|are|were)(?= (?-i:[A-Z]))) (.+)",
    r"^(?:о ч[её]м|про что) ((?:\w+ )?(?-i:[«А-Я]).+)|^what(?:'s| is) ((?:\w+ ){0,2}(?-i:[\"“A-Z]).+) about$",
    r"^(?:介绍一?下?|讲讲|说说)(.+)|^([^的]+)是谁$",
)
_DEFINITION = _any_of(
    r"^(?:что такое|что (?:значит|означает)|what(?:'s| is| was| are| were)|define) ((?:\S+ ){0,4}\S+)$",
    r"^什么是(.+)|^([^的]+)是什么$",
)
_WHO_OR_WHAT = _any_of(
    r"\b(?:(?:кто|что) так(?:ой|ая|ое|ие)|кем был[аи]?|(?:who|what)(?:'s| is| was| are| were))\b", "是谁|是什么|什么是"
)
_WHY = _any_of(
    r"^(?:объясни\w*,? )?(?:почему|зачем|отчего|из-за чего|по какой причине)\b"
    r"|^(?:каковы?|какие|в ч[её]м|назов\w+)(?: \w+){0,2} причин",
    r"^(?:explain )?(?:why|how come)\b|^what (?:were|are) the (?:\w+ )?(?:causes|reasons)\b",
    r"为什么|為什麼|为何|為何",
)
_STEPS = _any_of(
    r"^как(?: мне| можно| правильно| быстро)? \w+(?:ть|ти|чь)(?:ся|сь)?\b|^что (?:нужно |надо )?с?делать\b",
    r"^how (?:to|(?:do|can|should|would) (?:i|we|you|one))\b|\b(?:the|what) steps\b",
    r"^(?:如何|怎么|怎样)|怎么[办做]|步骤",
)
_LIST = _any_of(
    r"^перечисл|^(?:какие|каковы|список)\b|^(?:\w+ )?каки(?:х|ми)\b|^назов\w+ (?:все|дв[ае]|три|четыре)",
    r"^(?:list|name (?:all|the \w+s|two|three|four|some))\b|^(?:what|which|who) (?:are|were) (?:all|some|the)\b",
    r"^(?:\w+ )?(?:what|which) (?:two|three|four|five|\w+[^sui\W]s (?:are|were|do|have|did|make))\b",
    r"哪些|哪几|哪[两三四]|列举|列出",
)
_YES_NO = _any_of(
    r"^(?:is|are|was|were|am|do|does|did|can|could|has|have|had|will|would|should|must|if|whether)(?:n?'t)?\b",
    r"^(?:\S+ ){1,3}ли\b|^(?:правда|верно|разве|неужели)\b",
    r"[吗嗎]$|是否|能否|(.)[不没]\1",
)
_ONLY_BEGINS_SO = _any_of(r"(?:, |^if .* )(?:who|what|which|where|when|why|how)\b", r"谁|什么|哪|多少|怎")
_CHOICE = _any_of(r"\bили (?!нет)|还是", r"\bor (?!not\b).*\?")
_PREDICATES = ("VERB", "INFN", "PRTS", "ADJS", "PRED")
_ENDING = " ?？!！.。"


def is_factual(text: str) -> bool:
    """False for small talk, orders, statements and questions about the speakers. Bare keywords count as a question."""
    asked = _without_courtesies(text)
    own = QUOTED.sub("X", asked)
    if not words(asked) or _SMALL_TALK.search(own) or _ORDER.search(own):
        return False
    if _ABOUT.search(own.rstrip(_ENDING)) or _STEPS.search(own):
        return not _OF_SVOD.search(own)
    if any(_is_personal(sentence.of(own)) for sentence in sentences(own)):
        return False
    is_statement = own.endswith((".", "!", "。", "！")) and "?" not in own and "？" not in own
    opening = " ".join(own.split()[:2])
    return not is_statement or bool(_QUESTION_WORD.search(opening) or _REQUEST.search(own) or _YES_NO.search(own))


def intent_of(text: str) -> Intent:
    asked = _without_courtesies(text)
    bare = asked.rstrip(_ENDING)
    own = QUOTED.sub("X", bare)
    if _is_yes_no(own, asked):
        return Intent("yes_no", asked)
    if _WHY.search(own):
        return Intent("why", asked)
    if _STEPS.search(own):
        return Intent("steps", asked)
    if found := _ABOUT.search(bare):
        return Intent("about", asked, _subject(found))
    if _LIST.search(own):
        return Intent("list", asked)
    if found := _DEFINITION.search(bare):
        return Intent("definition", asked, _subject(found))
    return Intent("short", asked)


def asks_who_or_what(text: str) -> bool:
    """Whether it has the form of "who is X". X may still turn out to be "the author of Y"."""
    return bool(_WHO_OR_WHAT.search(_without_courtesies(text)))


def only_asks(word: str) -> bool:
    """Whether the word makes a question, and so is not to be looked for in the text: «каковы», «назовите»."""
    return bool(_QUESTION_WORD.fullmatch(word) or _REQUEST.fullmatch(word))


def _subject(found: re.Match[str]) -> str:
    """Of «роман „Обломов“», the title."""
    subject = found[found.lastindex or 0]
    quoted = QUOTED.search(subject)
    return quoted[0] if quoted and quoted.end() == len(subject) and subject[: quoted.start()].islower() else subject


def _without_courtesies(text: str) -> str:
    plain = " ".join(text.replace("’", "'").replace("\u0301", "").split())
    asked = _COURTESY.sub("", plain)
    is_wrapped = re.search("知道|了解", plain.removesuffix(asked))
    return re.sub("[吗嗎](?=\\W*$)", "", asked) if is_wrapped else asked  # «Do you know…» is not the question.


def _is_personal(sentence: str) -> bool:
    """Russian often drops «я» and «ты», and leaves the person to the verb: «Чем занимаешься?»"""
    sentence = _COURTESY.sub("", sentence)
    own = (word for at, word in enumerate(_russian(sentence)) if word.islower() or not (at or _REQUEST.match(word)))
    return bool(_PERSONAL.search(sentence)) or any(_is_of_speakers(word) for word in own)


def _is_of_speakers(word: str) -> bool:
    """«Мы называем» is anyone, not the speakers."""
    parse = parses(normalised(word))[0]
    return parse.pos == "VERB" and ("2per" in parse.tags or ("1per" in parse.tags and not parse.plural))


def _is_yes_no(own: str, asked: str) -> bool:
    if _CHOICE.search(asked):
        return False
    if _YES_NO.search(own):
        return not _ONLY_BEGINS_SO.search(own)
    if not asked.endswith("?") or _QUESTION_WORD.search(own) or _REQUEST.search(own):
        return False
    # Russian may ask by intonation alone: «Пушкин был женат?»
    return any(word == "это" or parses(normalised(word))[0].pos in _PREDICATES for word in _russian(own))


def _russian(text: str) -> list[str]:
    return re.findall("[А-яЁё]+", text)
