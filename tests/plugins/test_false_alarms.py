"""A small version of benchmarks/false_alarms.py."""

import pytest

import ontosift
from benchmarks.false_alarms import SCENARIOS, count_alarms, most_allowed
from ontosift.scoring.settings import Settings

NAMES = ["classic", "elim", "weight", "weight01", "lea", "parentchild", "combined", "gengo"]
METHODS = {name: ontosift.make_method(name) for name in NAMES}
REPLICATES = 40


@pytest.fixture(scope="module")
def alarms(human):
    universe = ontosift.build_universe(human, "CC")

    def count(statistic, correction, replicates):
        taken = "ranking" if statistic == "ks" else "list"
        able = {name: m for name, m in METHODS.items() if m.takes in (taken, "either")}
        settings = Settings(statistic=statistic, correction=correction, seed=2, top=0)
        counts = count_alarms(universe, able, settings, replicates)
        return {name: sum(counts[name, each.name] for each in SCENARIOS) for name in able}

    return count


@pytest.mark.parametrize("statistic", ["fisher", "ks"])
def test_defaults_are_quiet_on_random_lists_and_raw_p_values_are_not(alarms, statistic):
    allowed = most_allowed(REPLICATES * len(SCENARIOS))
    assert max(alarms(statistic, None, REPLICATES).values()) <= allowed
    assert min(alarms(statistic, "none", 8).values()) > allowed
