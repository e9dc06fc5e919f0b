"""True statements that once drew an error."""

import pytest

from kbqa.checking.checker import Checker
from kbqa.store.shipped import builtin_articles, builtin_base


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("1881–1894", "Александр III начал контрреформы. Контрреформы ограничили многие реформы Александра II."),
        ("1855–1881", "Александр II погиб. Новый император Александр Третий свернул преобразования."),
        ("1855–1881", "Александр II решился на это. Ни Александр I, ни Николай I на это не отважились."),
        ("1584–1598", "Царём был Фёдор Иванович. Его брат Дмитрий погиб в 1591 году."),
        ("1359–1389", "Князь Дмитрий I Иванович укрепил Москву."),
        ("1613–1645", "Из плена вернулся отец Михаила Романова митрополит Филарет."),
        ("1762–1796", "Россия выиграла 2 русско-турецкие войны (1768-1774 и 1787-1791)."),
        ("1676–1689", "Итогом походов стала военно-окружная реформа 1679 года."),
        ("1700–1721", "В 1703 году Россия получила выход к Балтийскому морю."),
        ("1237–1243", "Главным событием стал поход хана Батыя на Русь в 1237-1238 году."),
        ("1905–1907", "Причиной Манифеста 17 октября и начала аграрной реформы была революция."),
        ("Март (октябрь) 1917 – октябрь (ноябрь) 1922 гг.", "Период 1917 - 1922 гг. важен. В 1922 году он кончился."),
    ],
)
def test_history(topic, text):
    findings = Checker(builtin_base("history")).check(text, topic, "history").findings
    assert [finding.message for finding in findings if finding.verdict == "error"] == []


@pytest.mark.parametrize(
    ("subject", "topic", "text"),
    [
        ("literature", "", "В романе «Война и мир» Пьер Безухов – сын графа Безухова."),
        ("literature", "", "Герои «Тихого Дона» Шолохова проходят через годы Первой Мировой войны."),
        ("literature", "", "Лермонтов говорит о судьбе в последней повести романа «Фаталист»."),
        ("literature", "", "Как писал С. Н. Булгаков, Иван Карамазов — философский тип."),
        ("russian", "По В. Б. Чернову", "В. Б. Чернов пишет о родном крае."),
    ],
)
def test_literature_and_russian(subject, topic, text):
    checker = Checker(builtin_base("history"), builtin_base("literature"))
    assert checker.check(text, topic, subject).findings == ()


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("В. Л. Пушкин был дядей поэта.", "doubt"),
        ("В. Л. Пушкин написал роман «Евгений Онегин».", "error"),
        ("А. Н. Пушкин писал о природе.", "error"),
        ("Раскольников убивает Соню.", "doubt"),
        ("Раскольников убивает Соню топором.", "error"),
    ],
)
def test_what_may_be_a_namesake_or_a_figure_of_speech_is_only_doubted(text, verdict):
    findings = Checker(builtin_base("history"), builtin_base("literature")).check(text, subject="literature").findings
    assert [each.verdict for each in findings] == [verdict]


def test_the_initials_of_a_surname_in_the_genitive():
    text = "Власть была в руках князя А.Д.Меншикова."
    assert Checker(builtin_base("history")).check(text, "1725–1727", "history").findings == ()


@pytest.mark.parametrize(
    ("subject", "entity"),
    [
        *(("history", id) for id in ("minin", "razin-rebellion", "rise-of-moscow", "siege-of-leningrad")),
        *(("history", id) for id in ("alexander-3", "church-schism", "elizabeth-petrovna", "mongol-rule-over-rus")),
        *(("history", id) for id in ("slavophiles", "vladimir-lenin")),
        *(("literature", id) for id in ("bunin", "leo-tolstoy", "solzhenitsyn-one-day-in-the-life-of-ivan")),
    ],
)
def test_a_built_in_article_read_with_no_topic(subject, entity):
    (article,) = (each for each in builtin_articles(subject) if (each.entity, each.language) == (entity, "ru"))
    text = "\n".join(line for line in article.text.splitlines() if not line.startswith("#"))
    findings = Checker(builtin_base("history"), builtin_base("literature")).check(text, subject=subject).findings
    assert [each.message for each in findings] == []


@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        ("Казаков возглавил Разин.", False),
        ("Казаков поддержали крестьяне.", False),
        ("Казаков возглавил восстание.", True),
        ("Картину о нём написал Василий Суриков.", False),
        ("Восставших разбил Михаил Кутузов.", True),
    ],
)
def test_a_common_noun_or_a_later_artist_is_no_stranger_in_the_story(text, is_flagged):
    story = f"В 1670 году Степан Разин взял Астрахань. {text}"
    assert bool(Checker(builtin_base("history")).check(story, "1645–1676", "history").findings) == is_flagged
