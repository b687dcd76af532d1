from django.urls import path

from classroom.joining import cards, school_accounts, views, work_links

urlpatterns = [
    path("join/", views.join, name="join"),
    path("join/<int:student_id>/", views.pictures, name="pictures"),
    path("join/forget/", views.forget, name="forget-class"),
    path("join/not-me/", views.not_me, name="not-me"),
    path("join/still-here/", views.still_here, name="still-here"),
    path("join/card/", cards.card_sign_in, name="card-sign-in"),
    path("join/card/<slug:token>/", cards.scan, name="scan-card"),
    path("join/school/<int:school_id>/", school_accounts.start, name="school-sign-in"),
    path("join/work/<int:group_id>/<slug:key>/", work_links.follow, name="daily-link"),
    path("join/work/<int:group_id>/<slug:key>/<int:assignment_id>/", work_links.follow, name="session-link"),
    path("groups/<int:group_id>/cards/", cards.all_cards, name="cards"),
    path("students/<int:student_id>/card/", cards.one_card, name="card"),
]
