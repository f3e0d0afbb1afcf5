"""Telling the API's addresses from the pages', before a request has been routed."""


def is_api_path(path: str) -> bool:
    return path.startswith("/api/")
