"""A project on a running server, used as a script would use it."""

import json
from io import BytesIO
from urllib.request import ProxyHandler, Request, build_opener

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

SET_UP = """
from projects.operations import create_project
from projects.tokens import create_token
user = User.objects.create_user("uploader")
print(create_project("Uploads", user).pk, create_token(user, "script")[1])
"""


class ServedProject:
    def __init__(self, server):
        key, self.token = server.manage("shell", "-v0", "-c", SET_UP).split()
        self.url = f"{server.url}/api/projects/{key}/"

    def call(self, path, body=None):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": MULTIPART_CONTENT}
        with build_opener(ProxyHandler({})).open(
            Request(self.url + path, body, headers), timeout=90
        ) as answer:
            return json.load(answer)

    def upload(self, name, data):
        """The import's job."""
        file = BytesIO(data)
        file.name = name
        return self.call("imports/", encode_multipart(BOUNDARY, {"files": file}))

    def ended(self, job):
        """The job as it is now, if it has ended."""
        job = self.call(f"jobs/{job['id']}/")
        return None if job["state"] in ("queued", "running") else job
