"""What a noun phrase hangs on within its clause."""

from dataclasses import dataclass

from kbqa.text.russian.analysis import Sentence
from kbqa.text.russian.tokens import QUOTES, Token, closes_quote, vocabulary

# «на реке Угре» is about the river itself, and so is «в пригороде Берлина».
CLASSIFIERS = vocabulary(
    "река р город г крепость село деревня озеро остров мыс местечко станция пригород окрестность район берег стена "
    "территория порт"
)
KIN = vocabulary(
    "сын дочь отец мать брат сестра внук внучка дед дедушка бабушка бабка жена муж супруг супруга вдова племянник "
    "племянница дядя тетя правнук"
)
SERVANTS = vocabulary("слуга служанка лакей горничная камердинер денщик дядька няня")
_NOT_ACTIONS = vocabulary("BATTLE RISING TREATY LAW REFORM событие")
_DOCUMENTS = vocabulary("LAW акт договор")
_RELATIONAL = KIN | vocabulary(
    "наследник преемник предшественник потомок сторонник противник соратник фаворит сподвижник ученик учитель "
    "воспитатель друг враг убийца современник последователь союзник советник помощник посол любимец приближенный"
)


@dataclass(frozen=True)
class Position:
    """For «после начала войны», the war has `nouns` («начало»,) and `preposition` «после».

    A subject or object has neither.

    `start` is the first token of the whole group.
    """

    preposition: str
    nouns: tuple[Token, ...]
    start: int

    @property
    def is_core(self) -> bool:
        return not self.preposition and not self.nouns

    def under(self, words: frozenset[str]) -> bool:
        """Whether the nearest governing noun is one of these."""
        return bool(self.nouns) and self.nouns[0].means(words)


def position_of(sentence: Sentence, first: int, head: int) -> Position:
    """The position of the phrase that starts at token `first` and has its main noun at `head`."""
    tokens, limit = sentence.tokens, sentence.clause_at(first).words.start
    nouns: list[Token] = []
    current, start = tokens[head], first
    at = first - 1
    while at >= limit:
        token = tokens[at]
        action = _action_before(sentence, at, limit) if _can_be_genitive(current) else None
        if action is None and sentence.in_date[at]:
            break
        if action is not None:
            at, token = action, tokens[action]
            nouns.append(token)
            current, start, at = token, at, at - 1
            continue
        if closes_quote(tokens, at):
            break
        if token.pos == "prep":
            if token.word in ("о", "об") and at > limit and tokens[at - 1].means(_DOCUMENTS):
                outer = position_of(sentence, at - 1, at - 1)  # «указ об отмене» stands for the deed itself.
                return Position(outer.preposition, (*nouns, *outer.nouns), outer.start)
            return Position(token.lemma, tuple(nouns), at)
        if token.pos == "noun" and not token.is_initial:
            if not _is_title(token, current, tokens[at + 1]):
                if not _can_be_genitive(current):
                    if _ends_title(sentence, at, limit):
                        at -= 1
                        continue
                    break
                nouns.append(token)
            current = token
        elif not (
            token.pos in ("adj", "participle", "number") or token.text in QUOTES or _is_initial_part(sentence, at)
        ):
            break
        start, at = at, at - 1
    return Position("", tuple(nouns), start)


def _action_before(sentence: Sentence, at: int, limit: int) -> int | None:
    """The noun of action in «принятие Ярославом в 1016 году Русской Правды»."""
    tokens, origin = sentence.tokens, at
    if sentence.in_date[at]:
        while at >= limit and (sentence.in_date[at] or tokens[at].word in ("в", "во")):
            at -= 1
    doer = at
    while at >= limit and ((tokens[at].case == "ablt" and tokens[at].capital) or tokens[at].pos == "number"):
        at -= 1
    if not any(tokens[word].has("anim") for word in range(at + 1, doer + 1)):
        at = doer
    is_action = (
        origin > at >= limit
        and tokens[at].pos == "noun"
        and (tokens[at].lemma.endswith(("ние", "тие")) or bool(tokens[at].concepts))
    )
    return at if is_action and not tokens[at].means(_NOT_ACTIONS) else None


def _can_be_genitive(token: Token) -> bool:
    if token.case == "nomn" and (token.parses[0].case == "nomn" or (token.capital and token.has("Fixd"))):
        return False
    return not token.parses or "gent" in token.cases


def _is_initial_part(sentence: Sentence, at: int) -> bool:
    tokens = sentence.tokens
    return tokens[at].is_initial or (tokens[at].text == "." and at > 0 and len(tokens[at - 1].text) == 1)


def _is_title(noun: Token, name: Token, following: Token) -> bool:
    """«генерал Брусилов», «город Казань», «повесть „Шинель“»: the noun and the name are the same thing."""
    if noun.means(CLASSIFIERS) and (name.capital or name.means(CLASSIFIERS)):
        return True
    if following.text in QUOTES:
        return (name.case != "gent" and "nomn" in name.cases) or not name.parses
    if not (noun.has("anim") and name.has("anim")):
        return False
    if noun.means(_RELATIONAL) or (noun.means(SERVANTS) and noun.parses[0].case in ("nomn", "ablt")):
        return not _can_be_genitive(name)
    return bool(noun.cases & name.cases)


def _ends_title(sentence: Sentence, at: int, limit: int) -> bool:
    """«министр финансов Витте»: the genitive belongs to the title before it."""
    before = next((sentence.tokens[p] for p in range(at - 1, limit - 1, -1) if sentence.tokens[p].pos != "adj"), None)
    return sentence.tokens[at].case == "gent" and before is not None and before.pos == "noun" and before.has("anim")
