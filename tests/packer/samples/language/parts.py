__all__ = ["SHARED"]

SHARED = "shared"
size = 10


def grow():
    global size
    size += 1
    return size


def never_called():
    import scipy

    return scipy.pi, "a text that must be shaken out"
