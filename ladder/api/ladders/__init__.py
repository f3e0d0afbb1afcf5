"""Routes about ladders: their terms, who is entered, and who is invited."""

from django.urls import path

from ladder.api.ladders import views

urlpatterns = [
    path("ladders/", views.Ladders.as_view(), name="ladders"),
    path("ladders/<slug:slug>/", views.OneLadder.as_view(), name="ladder"),
    path("ladders/<slug:slug>/entries/", views.Entries.as_view(), name="entries"),
    path("ladders/<slug:slug>/entries/<str:name>/", views.OneEntry.as_view(), name="entry"),
    path("ladders/<slug:slug>/invited/", views.Invited.as_view(), name="invited"),
    path("ladders/<slug:slug>/invited/<str:name>/", views.Uninvite.as_view(), name="uninvite"),
    path("ladders/<slug:slug>/invitation/", views.InvitationLink.as_view(), name="invitation"),
    path("ladders/<slug:slug>/marks/", views.Marks.as_view(), name="marks"),
    path("ladders/<slug:slug>/challenges/", views.Challenges.as_view(), name="ladder-challenges"),
]
