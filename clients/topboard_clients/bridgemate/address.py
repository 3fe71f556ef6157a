"""A Data Connector's address, as people type it."""

from urllib.parse import urlsplit

from topboard.errors import InputError

_DEFAULT_PORT = 5079


def connector_address(typed: str) -> str:
    text = typed.strip().rstrip("/")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        is_whole = parts.port is not None or "://" in text
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment or " " in text:
        raise InputError(f"{text[:80]} is not a Data Connector's address, such as http://192.168.1.50:5079.")
    return (parts if is_whole else parts._replace(netloc=f"{parts.netloc}:{_DEFAULT_PORT}")).geturl()
