"""Routes about ladders: their terms, who is entered, and who is invited."""

from django.urls import path

from ladder.api.ladders import roster, views

urlpatterns = [
    path("ladders/", views.Ladders.as_view(), name="ladders"),
    path("ladders/<slug:slug>/", views.OneLadder.as_view(), name="ladder"),
    path("ladders/<slug:slug>/entries/", views.Entries.as_view(), name="entries"),
    path("ladders/<slug:slug>/entries/<str:name>/", views.OneEntry.as_view(), name="entry"),
    path("ladders/<slug:slug>/invited/", views.Invited.as_view(), name="invited"),
    path("ladders/<slug:slug>/invited/<str:name>/", views.Uninvite.as_view(), name="uninvite"),
    path("ladders/<slug:slug>/invitation/", views.InvitationLink.as_view(), name="invitation"),
    path("ladders/<slug:slug>/marks/", roster.Marks.as_view(), name="marks"),
    path("ladders/<slug:slug>/people/", roster.People.as_view(), name="ladder-people"),
    path("ladders/<slug:slug>/people/<str:name>/", roster.OnePerson.as_view(), name="member"),
    path("ladders/<slug:slug>/source/", roster.Sources.as_view(), name="ladder-source"),
    path("ladders/<slug:slug>/archive/", views.Archive.as_view(), name="archive-ladder"),
    path("ladders/<slug:slug>/challenges/", views.Challenges.as_view(), name="ladder-challenges"),
]
