"""Chinese words, with the same key in the traditional and the simplified script."""

from functools import cache

from opencc import OpenCC

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
STOP_WORDS = frozenset(
    """
    的 地 得 了 着 过 之 所 是 在 有 和 与 及 以及 或 或者 而 而且 并 并且 但 但是 可是 不过 也 都 就 才 又
    还 再 很 更 最 太 不 没 没有 把 被 对 对于 关于 从 向 到 于 由 以 为 给 跟 让 将 会 能 要 可以 因为
    所以 因此 如果 虽然 然后 还是 就是 我 你 您 他 她 它 我们 你们 他们 她们 它们 咱们 自己 其 此 该 这 那 这个
    那个 这些 那些 这样 那样 这种 那种 这里 那里 这么 那么 个 一个 一些 一下 等 中 上 下 里 来 去 吗 呢 吧 啊
    呀 嘛 啦 哦 嗯 呃 哈 谁 什么 哪 哪个 哪些 哪里 哪儿 怎么 怎样 怎么样 如何 为什么 多少 几 是否 请问
    """.split()  # noqa: SIM905
)


class _Simplified(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = simple = _converter().convert(chr(code))[:1] or chr(code)
        return simple


_SIMPLIFIED = _Simplified()


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


def simplified(text: str) -> str:
    """Character by character, so that offsets hold."""
    return text.translate(_SIMPLIFIED)


def cut(characters: str) -> list[str]:
    """The words of a run of Han characters, simplified: the segmenter's dictionary knows only that script."""
    import rjieba  # Its dictionary takes a moment to load.

    return rjieba.cut(simplified(characters))


def is_verb(word: str) -> bool:
    import rjieba

    return [tag for _, tag in rjieba.tag(simplified(word))] == ["v"]
