import pytest
from django.core.files.base import ContentFile


@pytest.fixture
def send(project, admin, as_user):
    """Posts {name: text or bytes} to an address below `imports/`."""

    def post(files, to="", user=admin, **fields):
        contents = [
            ContentFile(each if isinstance(each, bytes) else each.encode(), name)
            for name, each in files.items()
        ]
        url = f"/api/projects/{project.pk}/imports/{to}"
        return as_user(user).post(url, {"files": contents, **fields}, format="multipart")

    return post


@pytest.fixture
def upload(send, run_jobs):
    """The job, once it has ended."""

    def run(files, **fields):
        response = send(files, **fields)
        assert response.status_code == 202, response.data
        return run_jobs()[0]

    return run
