from unittest.mock import patch

from kbqa.linking.names import meanings
from kbqa.linking.names.meanings import Meanings


def test_after_a_change_only_the_new_labels_are_embedded(world, tmp_path):
    index = world.sources[0].spotter.index
    with patch.object(meanings, "BEST_KNOWN", 3):
        Meanings(world.graph, index, tmp_path).nearest(["a name"])
    label = world.graph.card(index.best_known(4)[-1]).label("en")

    with patch.object(meanings, "BEST_KNOWN", 4), patch.object(meanings, "embed", wraps=meanings.embed) as embed:
        [[(card, _), *_]] = Meanings(world.graph, index, tmp_path).nearest([label])

    assert card.label("en") == label
    assert [call.args[0] for call in embed.call_args_list] == [[label], [label]]
