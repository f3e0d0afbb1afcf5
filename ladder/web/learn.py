"""The lessons. They store nothing: progress is a cookie, and the page sends its moves each time."""

from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ladder.cards.lessons import states
from ladder.cards.lessons.attempts import Attempt
from ladder.cards.lessons.course import LESSONS
from ladder.cards.lessons.lesson import VARIANT, Lesson
from ladder.refusals import Refusal

PROGRESS_COOKIE = "lessons_done"
PROGRESS_KEPT_FOR = timedelta(days=400)  # the longest that browsers allow


@never_cache
@require_safe
def lesson_list(request: HttpRequest) -> HttpResponse:
    done = _slugs_done(request)
    context = {
        "lessons": LESSONS,
        "done": done,
        "next": next((each for each in LESSONS if each.slug not in done), None),
        "variant": VARIANT,
    }
    return render(request, "learn/list.html", context)


@never_cache
@require_safe
def lesson_page(request: HttpRequest, slug: str) -> HttpResponse:
    lesson = _find(slug)
    number = LESSONS.index(lesson) + 1
    context = {
        "lesson": lesson,
        "number": number,
        "next": LESSONS[number] if number < len(LESSONS) else None,
        "lessons": LESSONS,
        "done": _slugs_done(request),
        "state": states.state_of(Attempt(lesson)),
        "url": reverse("lesson-state", args=[slug]),
        "seat": True,
        "variant": VARIANT,
        "calls_stop": lesson.stop_calls,
    }
    return render(request, "learn/lesson.html", context)


@never_cache
@require_safe
def lesson_state(request: HttpRequest, slug: str) -> HttpResponse:
    """The lesson after each `move` of the query. It stops at a wrong one, and says why."""
    attempt, refusal = Attempt(_find(slug)), None
    try:
        for move in request.GET.getlist("move"):
            attempt.play(move)
    except Refusal as error:
        refusal = str(error)
    state = states.state_of(attempt, with_hint="hint" in request.GET)
    response = JsonResponse({"state": state, "refusal": refusal})
    if attempt.step is None:
        response.set_cookie(
            PROGRESS_COOKIE,
            ".".join(sorted({*_slugs_done(request), slug})),
            max_age=PROGRESS_KEPT_FOR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def _find(slug: str) -> Lesson:
    for lesson in LESSONS:
        if lesson.slug == slug:
            return lesson
    raise Http404


def _slugs_done(request: HttpRequest) -> set[str]:
    saved = request.COOKIES.get(PROGRESS_COOKIE, "").split(".")
    return {lesson.slug for lesson in LESSONS if lesson.slug in saved}


urlpatterns = [
    path("learn/", lesson_list, name="learn"),
    path("learn/<slug:slug>/", lesson_page, name="lesson"),
    path("learn/<slug:slug>/state/", lesson_state, name="lesson-state"),
]
