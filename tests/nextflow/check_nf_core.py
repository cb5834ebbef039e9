"""nf-core's own linter on the modules, as far as it works without a network."""

import json
import shutil
import subprocess
from collections import Counter

from nextflow.pipeline_runs import HERE, PIPELINE, with_tools

NF_CORE = "4.2.1"
# The schemas are only in nf-core's repository. Empty ones stand in, so these checks do not count.
NOT_RUN = {"meta_yml_valid", "environment_yml_valid"}
# nf-test is in no registry that the tests install from, and its snapshots must come from a run.
UNMET = {"test_dir_exists"}


def as_modules_repository(folder):
    shutil.copytree(PIPELINE / "modules", folder / "modules" / "own")
    (folder / "tests" / "config").mkdir(parents=True)
    files = {
        ".nf-core.yml": "repository_type: modules\norg_path: own\ncontainer-registry: [localhost]",
        "modules/meta-schema.json": "{}",
        "modules/environment-schema.json": "{}",
        "tests/config/main.nf": "",
        "tests/config/nextflow.config": "",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    script = """
        git init -b master && git add . && git -c user.name=test -c user.email= commit -m modules
        git remote add origin "$PWD" && git fetch
        git remote set-head origin master && git branch -u origin/master
    """
    subprocess.run(["bash", "-ec", script], cwd=folder, check=True, capture_output=True)
    return folder


def test_the_modules_meet_every_rule_that_can_be_checked(tmp_path):
    repository = as_modules_repository(tmp_path / "repository")
    printed = with_tools(f"""
        python_env nf-core=={NF_CORE}
        {HERE}/nextflow -version > /dev/null
        export PATH={HERE}:$PATH XDG_CONFIG_HOME={tmp_path} XDG_CACHE_HOME={tmp_path}
        offline "$TEST_CACHE/nf-core-{NF_CORE}/bin/python" {HERE}/lint_modules.py {repository}
    """)
    results = [each for each in json.loads(printed) if each["check"] not in NOT_RUN]
    print(dict(Counter(each["outcome"] for each in results)))
    assert [r for r in results if r["outcome"] != "passed" and r["check"] not in UNMET] == []
    checked = {each["module"] for each in results if each["check"] == "main_nf_meta_key"}
    assert len(checked) == len(list(PIPELINE.glob("modules/ontosift/*")))
