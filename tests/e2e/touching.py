"""A finger on a phone's screen. Chromium gets real touch events, and decides what they mean."""

import time

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Finger:
    """Each event carries its own time, so a gesture is the same however busy the machine is."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)
        self.now = time.time()

    def tap(self, point, after=1.0):
        self._send("touchStart", point, after)
        self._send("touchEnd", None, 0.04)

    def double_tap(self, point):
        self.tap(point)
        self.tap(point, after=0.1)

    def swipe(self, start, end, hold=0.0):
        self._send("touchStart", start, 1.0)
        self._send("touchMove", [(a + b) / 2 for a, b in zip(start, end, strict=True)], hold + 0.05)
        self._send("touchMove", end, 0.05)
        self._send("touchEnd", None, 0.2)  # it stops before it lifts, so the page doesn't coast

    def _send(self, kind, point, after):
        self.now += after
        points = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": kind, "touchPoints": points, "timestamp": self.now}
        self.session.send("Input.dispatchTouchEvent", event)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
