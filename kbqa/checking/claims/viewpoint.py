"""Whether a mention belongs to the story being told, or is a glance at another time."""

from math import ceil

from kbqa.checking.claims.arguments import can_be, verb_means
from kbqa.checking.context import Essay, Passage
from kbqa.linking.curated.mentions import Mention
from kbqa.text.russian.phrases import KIN
from kbqa.text.russian.tokens import QUOTES, closes_quote, vocabulary

SPEAKS = vocabulary(
    "считать писать отмечать отметить оценивать оценить называть назвать говорить сказать утверждать полагать "
    "характеризовать подчеркивать описывать описать видеть рассматривать указывать критиковать "
    "признавать выделять заметить"
)
_JUDGES = vocabulary("осуждать упрекать винить порицать хвалить восхвалять превозносить идеализировать почитать чтить")
_COMMON = vocabulary("смута правительство совет комитет собрание оттепель застой перестройка террор раскол")
AHEAD = vocabulary(
    "будущий будущее прообраз преемник приемник наследник потомок впоследствии последствие позже позднее "
    "поздний дальнейший потом "
    "последующий следующий спустя далее затем вплоть перспектива влияние повлиять основа предпосылка фундамент почва "
    "предвестник окончательно только лишь вскоре заложить подготовить предвосхитить современный сейчас сегодня "
    "прототип пережить задолго приблизить"
)
BACK = vocabulary(
    "бывший предшественник предок ранее раньше прежний прежде предыдущий еще некогда когда-то память "
    "честь наследие традиция тоже "
    "восстановить восстанавливать восстановление вернуть возвращать возродить возрождение продолжить "
    "продолжать продолжение "
    "продолжатель начатый пережиток остаток устаревший старый отмена отменить отменять пересмотр нарушить идея учение "
    "труд сочинение пример образец дух"
)
_COMPARES = KIN | vocabulary(
    "вместо наподобие подобно аналог отличие сравнение сравнить сравнивать напоминать заменить замена сменить смена"
)
_FAINT = vocabulary(
    "вскоре только лишь окончательно затем далее основа влияние повлиять последствие отмена отменить отменять идея"
)
_PLANS = vocabulary(
    "проект план замысел предложить предлагать предложение предполагать планировать намереваться хотеть мечтать "
    "требовать потребовать требование призывать обещать пообещать задумать просить добиваться"
)
_HONOURS = vocabulary(
    "годовщина юбилей исполниться праздновать отпраздновать празднование памятник монумент мемориал мощи останки прах "
    "перезахоронить канонизировать канонизация причислить посмертно реабилитировать реабилитация прославить воспеть "
    "изобразить увековечить напомнить вспомнить вспоминать фильм опера картина"
)
_NAMED_AFTER = vocabulary("орден медаль премия")
_BEFORE = ("до", "перед", "накануне", "к", "ко", "для")
_AFTER = ("после", "с", "со", "от", "из", "на", "о", "об")
_SPANS = vocabulary("десятилетие малолетие совершеннолетие несовершеннолетие лихолетие")
_NAMING = vocabulary("название называться")
_AUTHORS = ("истори", "писател", "поэт", "философ", "мыслител")
_REACH = 9
_OPENING = 5
_CLOSING_SHARE = 0.75
_LONG_ESSAY = 12


def looks_away(passage: Passage, mention: Mention, later: bool, plainly: bool = False) -> bool:
    """`later`: the entity comes after the time of the story. `plainly`: a faint hint is not enough."""
    return (
        _has_hint(passage, mention, later, plainly)
        or (later and any(token.pos == "verb" and "futr" in token.parses[0].tags for token in passage.sentence.tokens))
        or _is_landmark(mention, later)
        or (later and _is_only_planned(passage, mention))
        # A monument's sculptor and a film's director come later than its hero, but not later than its own date.
        or (is_commemorated(passage) and not (later and (passage.dates or mention.group != "person")))
    )


def _is_only_planned(passage: Passage, mention: Mention) -> bool:
    """«предлагал учредить Думу», «по проекту власть получала Дума»."""
    return mention.group != "person" and any(token.means(_PLANS) for token in passage.sentence.tokens[: mention.head])


def is_commemorated(passage: Passage) -> bool:
    """«столетие битвы», «князя канонизировали»."""
    return any(
        token.means(_HONOURS) or (token.lemma.endswith("летие") and token.lemma not in _SPANS)
        for token in passage.sentence.tokens
    ) or any(m.group == "person" and m.position.under(_NAMED_AFTER) for m in passage.mentions)


def _has_hint(passage: Passage, mention: Mention, later: bool, plainly: bool) -> bool:
    sentence, first = passage.sentence, mention.words[0]
    near = {*mention.clause.words, *range(max(0, first - _REACH), first), *range(min(_OPENING, len(sentence.tokens)))}
    hints = (AHEAD if later else BACK) | _COMPARES
    if plainly:
        hints -= _FAINT
    elif not is_given_as_name(passage, mention):
        hints |= {"как"}
    return any(sentence.tokens[at].means(hints) for at in near.difference(mention.words))


def _is_landmark(mention: Mention, later: bool) -> bool:
    """«до войны», «после Петра»: the story is only measured from it."""
    if mention.group == "person":
        return mention.position.preposition == ("до" if later else "после")
    return mention.position.preposition in (_BEFORE if later else _AFTER)


def is_given_as_name(passage: Passage, mention: Mention) -> bool:
    """«получил название „бироновщина“», «вошёл в историю как Кровавое воскресенье»."""
    sentence, at = passage.sentence, mention.words[0] - 1
    at -= sentence.word(at) in QUOTES
    if sentence.word(at) == "как":
        return sentence.word(at - 1) == "историю" or sentence.word(at - 1).startswith("известн")
    return at >= 0 and sentence.tokens[at].means(_NAMING)


def is_cited(passage: Passage, mention: Mention) -> bool:
    """Whether it stands within somebody's words. A name right after the closing quote does not."""
    first = mention.words[0]
    return passage.is_quoted(mention) and not closes_quote(passage.sentence.tokens, first - 1)


def is_commentary(passage: Passage, mention: Mention) -> bool:
    """Historians and writers speak of any time."""
    is_author = any(calling in mention.entity.description for calling in _AUTHORS)
    is_judged = verb_means(passage, mention.clause, _JUDGES) and not can_be(mention, "nomn")
    return mention.group == "person" and (is_author or is_judged or verb_means(passage, mention.clause, SPEAKS))


def is_a_common_noun(mention: Mention) -> bool:
    """«к смуте», «временное правительство»: with no capital, it may be any such thing and not the one so named."""
    is_proper = mention.entity.type in ("institution", "process") and mention.entity.label[0].isupper()
    is_lower = not any(mention.sentence.tokens[at].capital for at in mention.words)
    return is_proper and is_lower and mention.sentence.tokens[mention.head].means(_COMMON)


def is_conclusion(essay: Essay, passage: Passage) -> bool:
    """The last paragraph of a whole essay is where it is expected to look ahead."""
    passages = essay.passages
    if len(passages) < _LONG_ESSAY:
        return False
    late = passage.sentence.span.start >= passages[ceil(len(passages) * _CLOSING_SHARE)].sentence.span.start
    return late and passage.sentence.paragraph >= passages[-1].sentence.paragraph - 1
