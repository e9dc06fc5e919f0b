"""Mends slips in the words that steer a conversation. Names are the linker's business."""

import re

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from kbqa.text.russian.morphology import is_known, normalised

_RUSSIAN = """
    привет здравствуй здравствуйте спасибо пожалуйста свидания когда почему зачем сколько какой какая каком какие откуда
    расскажи расскажите поговорим давай дальше продолжай подробнее викторина викторину вопрос вопросы проверь подсказка
    хватит конечно знаешь знаю умеешь докажи источник уверен посоветуй такой такая такое родился родилась умер умерла
    написал написала автор основал победил правил началась закончилась произошла произошло была было году зовут люблю
    нравится
""".split()  # noqa: SIM905
# No dictionary tells an English slip from a rare word, so the usual slips are listed.
_SLIPS = """
    what wat waht wht wot, what's whats wats, when wen whn wehn, where wher whre wehre, who woh, who's whos,
    which wich whcih, why wy, how hwo, was wsa wass, the teh hte, you u yu, your ur, about abt abut abot aobut bout,
    tell tel tlel, wrote wrot worte wrtoe writed, write wirte writ, born bron borned, died dide, quiz quizz qiuz quis,
    know kno knwo, don't dont, please pls plz, hello helo hallo hullo, thanks thnx thanx thnaks thansk, more mroe,
    continue contine contnue, source sorce, else esle, did ddi, author auther autor, let's lets, что чо че чё што шо,
    кто хто, ещё исчо ищо есче, сколько скока, когда када, где гед
"""
_USUAL = {slip: right for right, *slips in map(str.split, _SLIPS.split(",")) for slip in slips}
_SWAPPED = {
    word[:at] + word[at + 1] + word[at] + word[at + 2 :]: word
    for word in _USUAL.values()
    if word.isascii() and word.isalpha() and len(word) > 3
    for at in range(len(word) - 1)
}
_WORD = re.compile(r"(?<![\w'’«\"“.-])[^\W\d_]+(?![\w'’-])")


def mended(text: str) -> str:
    return _WORD.sub(_mended_word, text)


def _mended_word(match: re.Match[str]) -> str:
    written, word = match[0], match[0].lower()
    if written != word and match.start():
        return written
    right = _USUAL.get(word) or _SWAPPED.get(word)
    if not right and len(word) > 3 and not word.isascii() and not is_known(normalised(word)):
        near = process.extractOne(word, _RUSSIAN, scorer=DamerauLevenshtein.distance, score_cutoff=1 + (len(word) > 9))
        right = near[0] if near else None
    return written if not right else right if written == word else right.capitalize()
