import bz2
from io import BytesIO

import pytest

from tests.small_wikibase import wikibase
from tests.webapp.documents.test_formats import dump, page
from webapp.curation.texts.dumps import read_dump

__all__ = ["wikibase"]


def texts(data, name="a.xml"):
    return [article.text for article in read_dump(name, BytesIO(data))]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("__БЕЗ_ОГЛАВЛЕНИЯ__Маяк.[[К:Маяки]]__EXPECTED_UNCONNECTED_PAGE__", "Маяк."),
        (
            "-{H|zh-cn:甲;zh-tw:乙}--{zh-hans:灯塔;zh-hant:燈塔}-是-{塔}-。[[分類:塔]][[文件:a.jpg|thumb|图]]",
            "灯塔是塔。",
        ),
    ],
)
def test_a_wikis_own_markup_is_not_text(wikitext, text):
    assert texts(dump(page("Маяк", wikitext))) == [text]


def test_only_wikitext_is_an_article():
    pages = (page(model, "Маяк.").replace("<text>", f"<model>{model}</model><text>") for model in ("json", "wikitext"))
    assert texts(dump(*pages)) == ["Маяк."]


def test_a_multistream_dump_is_read_to_its_end():
    data = dump(page("А", "Первая."), page("Б", "Вторая."))
    assert texts(bz2.compress(data[:300]) + bz2.compress(data[300:]), "a.xml.bz2") == ["Первая.", "Вторая."]


def test_an_address_in_a_dump_is_not_fetched(wikibase):
    doctype = f'<!DOCTYPE mediawiki SYSTEM "{wikibase.api_url}" [<!ENTITY far SYSTEM "{wikibase.api_url}">]>'
    assert texts(doctype.encode() + dump(page("Маяк", "Маяк.&far;"))) == ["Маяк."] and not wikibase.requests
