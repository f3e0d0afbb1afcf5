"""Standings, entrants, past seasons, and running a ladder of one's own."""

from django.urls import path

from ladder.web.ladders import entering, invitation, organising, roster, views

urlpatterns = [
    path("ladders/", views.ladder_list, name="ladders"),
    path("new-ladder/", organising.create, name="new-ladder"),
    path("ladders/<slug:slug>/", views.ladder, name="ladder"),
    path("ladders/<slug:slug>/standings.csv", views.standings_csv, name="standings-csv"),
    path("ladders/<slug:slug>/seasons/<int:number>/", views.season, name="season"),
    path("ladders/<slug:slug>/entrants/<name>/", views.entrant, name="entrant"),
    path("ladders/<slug:slug>/join/", entering.join, name="join"),
    path("ladders/<slug:slug>/leave/", entering.leave, name="leave"),
    path("ladders/<slug:slug>/invitation/<slug:code>/", invitation.invitation, name="invitation"),
    path("ladders/<slug:slug>/settings/", organising.edit, name="edit-ladder"),
    path("ladders/<slug:slug>/delete/", organising.delete, name="delete-ladder"),
    path("ladders/<slug:slug>/archive/", organising.archive, name="archive-ladder"),
    path("ladders/<slug:slug>/restore/", organising.restore, name="restore-ladder"),
    path("ladders/<slug:slug>/share-source/", entering.share_source, name="share-source"),
    path("ladders/<slug:slug>/source.zip", roster.source_zip, name="ladder-source"),
    path("ladders/<slug:slug>/marks.csv", roster.marks_csv, name="marks-csv"),
    path("ladders/<slug:slug>/people/", roster.people, name="ladder-people"),
    path("ladders/<slug:slug>/people/<name>/", roster.member, name="ladder-member"),
    path("ladders/<slug:slug>/people/<name>/reset/", roster.reset_link, name="member-reset-link"),
    path("ladders/<slug:slug>/invited/", organising.invitations, name="invitations"),
    path("ladders/<slug:slug>/invited/remove/", organising.uninvite, name="uninvite"),
    path("ladders/<slug:slug>/invited/new-link/", organising.new_link, name="new-invitation-link"),
]
