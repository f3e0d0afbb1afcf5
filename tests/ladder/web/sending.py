"""Sending a page's form as a browser would, with the CSRF check on."""

import re
from copy import deepcopy

from django.test import Client

from tests.ladder import make


def strict_browser(account=None):
    client = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    client.cookies = make.browser(account).cookies
    return client


class OpenPage:
    """A page as it was rendered once, whose forms can be sent any number of times."""

    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        self.token = re.search('"csrfmiddlewaretoken" value="(.+?)"', browser.get(path).text)[1]

    def send(self, action=None, *, follow=False, headers=None, **fields):
        fields["csrfmiddlewaretoken"] = self.token
        headers = {"Referer": f"http://testserver{self.path}"} | (headers or {})
        return self.browser.post(action or self.path, fields, follow=follow, headers=headers)

    def send_and_lose_the_response(self, action=None, **fields):
        cookies = deepcopy(self.browser.cookies)
        response = self.send(action, **fields)
        self.browser.cookies = cookies
        return response
