from django.urls import include, path

from annotator.discussions import api, pages

_api = [
    path("sentences/<int:sentence_id>/comments/", api.CommentsView.as_view(), name="api-comments"),
    path("comments/<int:comment_id>/", api.CommentView.as_view(), name="api-comment"),
    path("threads/", api.ThreadList.as_view(), name="api-threads"),
    path("threads/<int:thread_id>/", api.ThreadView.as_view(), name="api-thread"),
    path("flags/", api.FlagList.as_view(), name="api-open-flags"),
    path("flags/<int:flag_id>/", api.FlagView.as_view(), name="api-flag"),
]
urlpatterns = [
    path("projects/<int:project_id>/discussions/", pages.discussions, name="discussions"),
    path("api/projects/<int:project_id>/", include(_api)),
]
