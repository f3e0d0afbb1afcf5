"""Using the editor, with the keyboard."""


def paste(page, code):
    """Replace all of the editor's code."""
    page.locator(".ace_content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def code_in(page):
    """What the editor shows, which must also be what the form would send."""
    shown = page.evaluate("ace.edit('ace').getValue()")
    assert page.locator("textarea[name=code]").input_value() == shown
    return shown
