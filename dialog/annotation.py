"""Reads a turn once for all skills."""

import re

from dialog.attributes.extraction import attributes_in
from dialog.turn import Turn
from dialog.understanding.acts import act_and_gist
from dialog.understanding.names import names_in
from dialog.understanding.sentiment import sentiment_of
from dialog.understanding.spelling import mended
from kbqa.linking.graph_linker import linker_for
from kbqa.store.rdf.graph import Graph
from kbqa.text.languages import detect_language

_ADDRESS = re.compile(r"(?i)\b(?:https?://|www\.)\S+")
_OF_NO_LANGUAGE = re.compile(r"(?i)(?:[\W\d_]|\b(?:ok|[ivx]{1,5})\b)*+")


def annotate(text: str, graph: Graph, last_language: str = "ru") -> Turn:
    text = mended(text)
    said = _ADDRESS.sub("", text)
    language = last_language if _OF_NO_LANGUAGE.fullmatch(said) else "ru" if detect_language(said) == "ru" else "en"
    act, gist = act_and_gist(text)
    links = tuple(linker_for(graph).link(text, language)) if gist else ()
    names = names_in(text, language, graph, links) if gist else ()
    attributes = tuple(attributes_in(text, language, [name.span for name in names if name.readings]))
    return Turn(text, language, act, sentiment_of(text), links, attributes, gist, names)
