"""Print, as JSON, what nf-core's linter says of a modules repository. It needs nf-core's Python."""

import json
import sys

from nf_core.modules.lint import ModuleLint

repository = sys.argv[1]
linter = ModuleLint(repository, remote_url=repository, no_pull=True, hide_progress=True)
linter.lint(all_modules=True, print_results=False)
results = [
    {
        "outcome": outcome,
        "module": each.component_name,
        "check": each.lint_test,
        "text": each.message,
    }
    for outcome in ("passed", "warned", "failed")
    for each in getattr(linter, outcome)
]
print(json.dumps(results))
