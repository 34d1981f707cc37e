"""Times as people read them."""


def format_time(seconds: float) -> str:
    """As m:ss.ss, which the commands also take."""
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"
