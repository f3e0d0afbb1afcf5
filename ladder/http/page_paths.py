"""The paths of pages, remembered because one list can link to over a hundred."""

from functools import lru_cache

from django.urls import get_script_prefix, reverse


def path_to(page: str, *names: str | int) -> str:
    return _path_under(get_script_prefix(), page, names)


@lru_cache(maxsize=8192)
def _path_under(_prefix: str, page: str, names: tuple[str | int, ...]) -> str:
    return reverse(page, args=names)
