from unittest.mock import Mock

from treebank.limits import MAX_FILE_BYTES


def test_too_large_an_upload_is_refused_unread(project, admin, as_user):
    body = Mock()
    announced = {"CONTENT_LENGTH": str(2 * MAX_FILE_BYTES), "wsgi.input": body}
    response = as_user(admin).post(f"/api/projects/{project.pk}/imports/", format="multipart", **announced)
    assert response.status_code == 413
    assert "512 MB" in response.json()["detail"]
    body.read.assert_not_called()
