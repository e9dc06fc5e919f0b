from django.urls import include, path

from webapp.desk.handback.downloads import SPREADSHEETS
from webapp.desk.views import assignments, classes, essays, handback, review

essay_pages = [
    path("", essays.show_essay, name="essay"),
    path("edit/", essays.edit_essay, name="essay-edit"),
    path("text/", essays.replace_unread, name="essay-text"),
    path("recheck/", essays.check_again, name="essay-recheck"),
    path("delete/", essays.delete_essay, name="essay-delete"),
    path("remarks/", review.add_remark, name="essay-remarks"),
    path("remarks/<slug:key>/", review.decide, name="essay-remark"),
    path("points/", review.enter_points, name="essay-points"),
    path("comment/", review.comment, name="essay-comment"),
    path("finish/", review.finish, name="essay-finish"),
    path("suggestions/", review.suggest, name="essay-suggest"),
    path("original/", handback.original, name="essay-original"),
    path("docx/", handback.word_copy, name="essay-docx"),
    path("print/", handback.print_essay, name="essay-print"),
    path("link/", handback.link, name="essay-link"),
]
class_pages = [
    path("", classes.show_class, name="class"),
    path("edit/", classes.edit_class, name="class-edit"),
    path("delete/", classes.delete_class, name="class-delete"),
    *(path(f"{kind}/", handback.class_marks, {"suffix": kind}, name=f"class-{kind}") for kind in SPREADSHEETS),
]
assignment_pages = [
    path("", assignments.show_assignment, name="assignment"),
    path("upload/", assignments.upload, name="assignment-upload"),
    path("edit/", assignments.edit_assignment, name="assignment-edit"),
    path("recheck/", assignments.check_again, name="assignment-recheck"),
    path("delete/", assignments.delete_assignment, name="assignment-delete"),
    path("docx/", handback.word_copies, name="assignment-docx"),
    path("moodle/", handback.moodle_feedback, name="assignment-moodle"),
    path("print/", handback.print_assignment, name="assignment-print"),
    path("links/", handback.links, name="assignment-links"),
    *(
        path(f"{kind}/", handback.assignment_marks, {"suffix": kind}, name=f"assignment-{kind}")
        for kind in SPREADSHEETS
    ),
]

urlpatterns = [
    path("", essays.home, name="home"),
    path("essays/sample/", essays.try_sample, name="essay-sample"),
    path("essays/<uuid:pk>/", include(essay_pages)),
    path("classes/", classes.class_list, name="classes"),
    path("classes/<uuid:pk>/", include(class_pages)),
    path("assignments/<uuid:pk>/", include(assignment_pages)),
    path("feedback/<slug:token>/", handback.pupil_copy, name="pupil-copy"),
]
