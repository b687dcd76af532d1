from django.urls import path

from games.views import choosing, live, rules, table

app_name = "games"

urlpatterns = [
    path("", choosing.home, name="home"),
    path("play/", choosing.chooser, name="play"),
    path("play/<slug:slug>/", choosing.set_up, name="set-up"),
    path("play/<slug:slug>/now/", choosing.play_now, name="play-now"),
    path("rules/<slug:slug>/", rules.sheet, name="rules"),
    path("table/<int:table_id>/", table.table, name="table"),
    path("table/<int:table_id>/again/", table.again, name="again"),
    path("table/<int:table_id>/stream/", live.stream, name="stream"),
    path("table/<int:table_id>/poll/", live.poll, name="poll"),
]
