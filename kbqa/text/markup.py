"""What parsing some XML or HTML would cost, told without parsing it."""


def tag_count(source: bytes) -> int:
    """A tag takes far more memory than its bytes. So does an attribute, which counts as half of one."""
    return max(source.count(b"<"), source.count(b"=") // 2)
