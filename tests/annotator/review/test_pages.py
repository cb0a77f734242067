from django.urls import reverse

from annotator.annotations import save_annotation
from annotator.review.state import review_url
from tests.unrouted import ON_PURPOSE


def test_next_leads_to_each_sentence_and_then_says_that_all_is_done(
    as_user, annotator, project, corpus, sentences
):
    client, url = as_user(annotator), reverse("annotator:next", args=[project.pk, corpus.pk, "roles"])
    for sentence in sentences:
        assert client.get(url).url == review_url(sentence, "roles")
        save_annotation(project, sentence, "roles", annotator, (), version=0)
    assert "All done" in client.get(url).text


def test_only_members_reach_the_page_and_only_for_a_known_task(as_user, viewer, outsider, sentences):
    url = review_url(sentences[0], "mlf")
    assert as_user(viewer).get(url).status_code == 200
    assert as_user(viewer).get(url.replace("mlf", "syntax"), headers=ON_PURPOSE).status_code == 404
    assert as_user(outsider).get(url).status_code == 404
