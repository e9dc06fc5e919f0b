"""A work ascribed to the wrong writer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kbqa.checking.checks.check import evidence, labels
from kbqa.checking.checks.literature.genres import is_of_another_kind
from kbqa.checking.checks.literature.people import LARGE_CAST, authors, by_surname
from kbqa.checking.claims.arguments import agents, can_be, verb_means, verb_of
from kbqa.checking.claims.titles import TitlePhrase, title_phrases
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.linking.curated.mentions import Mention
from kbqa.linking.curated.patterns import without_note
from kbqa.store.records import Entity
from kbqa.text.russian.morphology import is_known
from kbqa.text.russian.tokens import DASHES, vocabulary
from kbqa.text.span import Span

_WRITES = vocabulary("написать писать создать создавать сочинить")
_SHOWS = vocabulary(
    "показывать показать изображать изобразить описывать описать поднимать поднять раскрывать раскрыть рассказывать "
    "рассказать повествовать создать создавать затрагивать затронуть рисовать размышлять высмеивать обличать "
    "использовать отражать отразить писать знакомить демонстрировать передавать говорить обращаться противопоставлять"
)
_PRAISE = vocabulary(
    "знаменитый великий бессмертный гениальный известный прославленный замечательный прекрасный легендарный любимый"
)
_POSSESSIVE = re.compile(r"(?:[ое]в)?ский$")
_SCHOLAR = re.compile("критик|литературовед|филолог")
_SMALL_CAST = 3


@dataclass(frozen=True)
class Ascription:
    """The words that name a work's writer, and whom they may mean. `in_full`: with fitting initials or a first name."""

    span: Span
    writers: tuple[Entity, ...]
    in_full: bool = False
    misnamed: bool = False


class WrongAuthor:
    wrong = (
        "В повести Пушкина «Бедная Лиза» крестьянка полюбила дворянина.",
        'Герои "Тихого Дона" Пастернака живут на хуторе Татарском.',
        "Гоголь в романе «Обломов» показывает русского барина.",
        "Тургенев написал «Преступление и наказание».",
        "Бунин — автор повести «Гранатовый браслет».",
        "Перечитаем «Мёртвые души», написанные Тургеневым.",
        "«Капитанская дочка» принадлежит перу Лермонтова.",
        "В гоголевском «Горе от ума» спорят два века.",
        "Писарев в статье «Мильон терзаний» защищает Чацкого.",
        "Алексей Толстой написал роман «Война и мир».",
        "Тургенев создал бессмертного «Обломова».",
    )
    right = (
        "В повести Карамзина «Бедная Лиза» крестьянка полюбила дворянина.",
        'Герои "Тихого Дона" Шолохова живут на хуторе Татарском.',
        "«Памятник» Державина перекликается с одой Горация.",
        "Писарев посвятил роману «Отцы и дети» статью «Базаров».",
        "Белинский в романе «Евгений Онегин» видел энциклопедию русской жизни.",
        "Писарев в статье «Обломов» хвалит роман.",
        "Гончаров — автор статьи о «Горе от ума».",
        "Перечитаем «Мёртвые души», задуманные не без Пушкина.",
        "В грибоедовском «Горе от ума» спорят два века.",
        "Твардовский опубликовал рассказ «Один день Ивана Денисовича».",
        "Рассказ Набокова «Гроза» невелик.",
        "Любимая книга Достоевского «Дон Кихот» повлияла на роман «Идиот».",
        "В «Горе от ума» Пушкина восхищали стихи.",
        "Оценка «Грозы» Добролюбова отличается от писаревской.",
        "Басня Лафонтена «Ворона и Лисица» старше крыловской.",
        "Бахтин в «Преступлении и наказании» раскрывает полифонию голосов.",
        "Пастернак создал русского «Фауста».",
        "Тургенев создал степного «Короля Лира».",
        "Чайковский написал «Евгения Онегина» в 1878 году.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for passage in essay.passages:
            for phrase in title_phrases(passage):
                if phrase.work and (ascription := _ascription(essay, passage, phrase, phrase.work)):
                    yield from _judged(essay, phrase, phrase.work, ascription)


def _judged(essay: Essay, phrase: TitlePhrase, work: Mention, said: Ascription) -> Iterator[Finding | Mark]:
    base, span, namesakes = essay.base, work.span.joined(said.span), essay.namesakes(work)
    known = {author for each in namesakes for author in authors(base, each)}
    closed = all(each.is_complete("author") for each in namesakes)
    same_surname = not _surnames(known).isdisjoint(_surnames(said.writers))
    if same_surname and said.misnamed:  # Wrong initials are the name check's business.
        yield Mark(span, "fact", work.entity.id, "unchecked")
    elif not known.isdisjoint(said.writers) or (same_surname and not said.in_full):
        yield Mark(span, "fact", work.entity.id, "confirmed")
    elif closed and not _is_shared_fable(work.entity, said) and _is_that_work(essay, work, phrase.genre):
        title, right = without_note(work.entity.label), labels(authors(base, work.entity))
        message = f"Автор произведения «{title}» — {right}, а не {said.writers[0].label}."
        yield Finding(said.span, "author", "error", message, right, evidence(base, work.entity, "author"))
        yield Mark(span, "fact", work.entity.id, "contradicted")
    else:
        yield Mark(span, "fact", work.entity.id, "unchecked")


def _is_shared_fable(work: Entity, said: Ascription) -> bool:
    """Fabulists retell one another under the same titles."""
    return "genre-fable" in work.refs("genre") and any("баснописец" in writer.description for writer in said.writers)


def _surnames(writers: Iterable[Entity]) -> set[str]:
    return {writer.label.split()[-1] for writer in writers}


def _is_that_work(essay: Essay, work: Mention, genre: Mention | None) -> bool:
    """Any writer may have a «Мать» or an «Осень» that the base lacks.

    A long or famous title, or its cast, rules that out. Another writer and another kind of work mean another work.
    """
    cast = essay.base.subjects(work.entity, "appears_in")
    mentions = [mention for passage in essay.passages for mention in passage.mentions]
    cast_named = any(m.entity in cast and m.sure and _is_distinct(m) for m in mentions)
    if genre and is_of_another_kind(essay.base, work.entity, genre):
        return cast_named or work.entity in essay.about
    by_its_author = any(m.entity in authors(essay.base, work.entity) for m in mentions)
    word = work.sentence.tokens[work.head]
    in_passage = bool(essay.task_text) and work.entity not in essay.about
    is_common = is_known(word.word) and not word.has("Name", "Surn", "Fixd") and (in_passage or len(cast) < LARGE_CAST)
    telling = len(work.words) > 1 or (len(cast) >= (1 if word.has("Fixd") else _SMALL_CAST) and not is_common)
    distinctive = telling and not work.entity.names[0].loose
    is_play = genre is not None and any(
        each.id == "genre-play" for each in (genre.entity, *essay.base.wholes(genre.entity))
    )
    famous_play = is_play and len(cast) >= LARGE_CAST
    return distinctive or famous_play or cast_named or (by_its_author and work.entity in essay.about)


def _is_distinct(character: Mention) -> bool:
    """More than a first name that anybody's hero may have."""
    return len(character.words) > 1 or not character.sentence.tokens[character.head].has("Name")


def _ascription(essay: Essay, passage: Passage, phrase: TitlePhrase, work: Mention) -> Ascription | None:
    writer = phrase.writer
    if writer is None and work.clause.asserted:
        writer = _called_author(passage, phrase) or _named_after(passage, phrase) or _subject(passage, phrase, work)
    if writer is None:
        return _possessive(essay, passage, phrase)
    return Ascription(writer.span, writer.readings, len(writer.words) > 1, writer.misnamed is not None)


def _writers(passage: Passage) -> list[Mention]:
    return [m for m in passage.mentions if m.group == "person" and not m.refers_back]


def _called_author(passage: Passage, phrase: TitlePhrase) -> Mention | None:
    """«автор „Ревизора“ Гоголь», «Гоголь — автор „Ревизора“»."""
    sentence, at = passage.sentence, phrase.governor
    if at < 0 or sentence.tokens[at].lemma != "автор":
        return None
    core = [m for m in _writers(passage) if m.position.is_core and can_be(m, "nomn")]
    before = [m for m in core if m.words[-1] == at - 2 and sentence.word(at - 1) in DASHES]
    after = [m for m in core if m.words[0] == phrase.end + 1 and sentence.word(phrase.end) in DASHES]
    named = before or after or [m for m in core if m.clause is sentence.clause_at(at)]
    return named[0] if len(named) == 1 else None


def _named_after(passage: Passage, phrase: TitlePhrase) -> Mention | None:
    """«„Ревизор“, написанный Гоголем», «„Ревизор“ принадлежит перу Гоголя»."""
    sentence = passage.sentence
    if sentence.word(phrase.end) == "," and sentence.word(phrase.end + 1).startswith(("написанн", "созданн")):
        clause = sentence.clause_at(phrase.end + 1)
        named = [m for m in _writers(passage) if m.clause is clause and m.position.is_core and can_be(m, "ablt")]
        return named[0] if named and phrase.is_outermost else None
    if sentence.word(phrase.end).startswith("принадлеж") and sentence.word(phrase.end + 1) == "перу":
        return next((m for m in _writers(passage) if m.position.under(vocabulary("перо перу"))), None)
    return None


def _subject(passage: Passage, phrase: TitlePhrase, work: Mention) -> Mention | None:
    """«Тургенев написал „Муму“», «Гоголь в поэме „Мёртвые души“ показывает…»."""
    clause, sentence, before = work.clause, passage.sentence, phrase.governor
    people = [m for m in agents(passage, clause) if m.group == "person" and not m.refers_back]
    verb = verb_of(passage, clause)
    if len(people) != 1 or verb is None or not (phrase.is_outermost or before in people[0].words):
        return None
    within = sentence.word(before) in ("в", "во")
    if not within and _is_a_likeness(phrase):
        return None
    own = any(sentence.tokens[at].lemma == "свой" for at in range(before + 1, phrase.start))
    in_article = "genre-article" in work.entity.refs("genre")
    if phrase.genre and phrase.genre.entity.id == "genre-article" and not in_article:
        return None  # A critic may name an article after the work.
    if own or (within and in_article and not verb.has("pssv", "intr")):
        return people[0]
    writes = (before < 0 or sentence.tokens[before].pos != "prep") and verb_means(passage, clause, _WRITES)
    shows = within and verb_means(passage, clause, _SHOWS)
    is_critic = bool(_SCHOLAR.search(people[0].entity.description)) and not in_article
    return people[0] if (writes or shows) and not is_critic else None


def _is_a_likeness(phrase: TitlePhrase) -> bool:
    """«создал русского „Фауста“», «написал своего „Гамлета“»: a translation, or a work that recalls it."""
    attributes = phrase.sentence.tokens[phrase.governor + 1 : phrase.start]
    return phrase.noun is None and bool(attributes) and not any(token.means(_PRAISE) for token in attributes)


def _possessive(essay: Essay, passage: Passage, phrase: TitlePhrase) -> Ascription | None:
    """«в пушкинском „Пророке“»."""
    if phrase.start == 0:
        return None
    token = passage.sentence.tokens[phrase.start - 1]
    if token.pos != "adj" or not token.lemma.endswith("ский"):
        return None
    root = _POSSESSIVE.sub("", token.lemma)
    surnames = (token.lemma.removesuffix("ский"), root, f"{root}ь", f"{root}ой", f"{root}ий")
    bearers = (person for surname in surnames for person in by_surname(essay.base).get(surname, ()))
    writers = tuple(person for person in bearers if essay.base.subjects(person, "author"))
    return Ascription(token.span, writers) if writers else None
