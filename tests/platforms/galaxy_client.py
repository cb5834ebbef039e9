"""As much of Galaxy's API as the checks need."""

import time
import uuid
from pathlib import Path

import requests

ADMIN = "planemo@galaxyproject.org"
PASSWORD = "for-tests-only"
_BOOTSTRAP_KEY = "ontosift-test-key"
_FINISHED = {"ok", "error", "paused"}


class History:
    """A new history on the test server: a new user's, who is no admin, or `email`'s."""

    def __init__(self, email=None):
        self.url = (Path(__file__).parents[2] / ".cache" / "galaxy" / "url").read_text().strip()
        self.session, name = requests.Session(), f"user{uuid.uuid4().hex[:8]}"
        self.email = email or f"{name}@example.org"
        self.session.headers["x-api-key"] = _BOOTSTRAP_KEY
        known = [user for user in self.get("users").json() if user["email"] == self.email]
        [user] = known or [self.post("users", username=name, email=self.email, password=PASSWORD)]
        self.session.headers["x-api-key"] = self.get(f"users/{user['id']}/api_key").json()
        self.id = self.post("histories", name="ontosift checks")["id"]

    def get(self, path, **params):
        response = self.session.get(f"{self.url}/api/{path}", params=params, timeout=120)
        assert response.ok, response.text
        return response

    def post(self, path, **body):
        response = self.session.post(f"{self.url}/api/{path}", json=body, timeout=120)
        assert response.ok, response.text
        return response.json()

    def upload(self, files):
        """Upload {name: text}, and let Galaxy guess the datatypes. Return references by name."""
        elements = [
            {"src": "pasted", "paste_content": text, "name": name, "ext": "auto"}
            for name, text in files.items()
        ]
        target = {"destination": {"type": "hdas"}, "elements": elements}
        started = self.post("tools/fetch", history_id=self.id, targets=[target])
        assert self.wait(started["jobs"][0])["state"] == "ok"
        ids = [output["id"] for output in started["outputs"]]
        return {name: {"src": "hda", "id": id_} for name, id_ in zip(files, ids, strict=True)}

    def collect(self, datasets):
        elements = [{"name": name, **reference} for name, reference in datasets.items()]
        made = self.post(
            "dataset_collections",
            history_id=self.id,
            collection_type="list",
            name="collection",
            element_identifiers=elements,
        )
        return {"src": "hdca", "id": made["id"]}

    def run(self, tool, inputs, expect="ok"):
        """Run a tool and return its finished jobs."""
        started = self.post("tools", history_id=self.id, tool_id=tool, inputs=inputs)
        jobs = [self.wait(job) for job in started["jobs"]]
        for job in jobs:
            assert job["state"] == expect, f"{job['command_line']}\n{job['stderr']}"
        return jobs

    def wait(self, job):
        for _ in range(600):
            job = self.get(f"jobs/{job['id']}", full=True).json()
            if job["state"] in _FINISHED:
                return job
            time.sleep(0.5)
        raise TimeoutError(f"the job is still {job['state']}")

    def import_workflow(self, path):
        return self.post("workflows", workflow={"yaml_content": path.read_text()})["id"]

    def outputs_of_workflow(self, count):
        """Wait for the user's newest invocation to end, and read its datasets by their labels."""
        for _ in range(600):
            for newest in self.get("invocations", sort_by="create_time", sort_desc=True).json()[:1]:
                invocation = self.get(f"invocations/{newest['id']}").json()
                assert invocation["state"] not in ("failed", "cancelled"), invocation["messages"]
                jobs = self.get("jobs", invocation_id=newest["id"]).json()
                if len(jobs) == count and invocation["outputs"]:
                    for job in map(self.wait, reversed(jobs)):
                        assert job["state"] == "ok", job["stderr"]
                    return {k: self.download(each) for k, each in invocation["outputs"].items()}
            time.sleep(0.5)
        raise TimeoutError("the workflow's jobs did not start")

    def download(self, dataset):
        return self.get(f"datasets/{dataset['id']}/display", raw=True).content

    def elements(self, collection):
        found = self.get(f"dataset_collections/{collection['id']}").json()["elements"]
        return {each["element_identifier"]: each["object"] for each in found}
