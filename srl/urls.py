from django.urls import URLPattern

app_name = "srl"
urlpatterns: list[URLPattern] = []
