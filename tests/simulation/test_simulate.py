import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontosift
from ontosift.simulation.options import SCENARIOS, ScenarioParameters, choose_scenarios
from ontosift.simulation.simulator import simulate, write_simulation
from ontosift.testing import toy_index


@pytest.fixture(scope="module")
def universe(human):
    return ontosift.build_universe(human, "BP")


@pytest.fixture
def toy(tmp_path):
    ontosift.save_index(toy_index(), tmp_path / "toy.npz")
    return tmp_path / "toy.npz"


def drawn(human, universe, scenario, replicates):
    """For each list: its true terms' sizes, a mask of their genes, and a mask of the list."""
    gene_number = {gene: number for number, gene in enumerate(universe.gene_ids)}
    lists, truth = simulate(human, scenario, replicates=replicates)
    for name, terms in truth.groupby("study")["term"]:
        genes = lists[name]
        numbers = [universe.term_ids.index(term) for term in terms]
        covered, listed = np.zeros((2, universe.gene_count), bool)
        for number in numbers:
            covered[universe.term_genes.row(number)] = True
        listed[[gene_number[gene] for gene in genes]] = True
        assert listed.sum() == len(genes) and len(set(terms)) == len(terms)
        yield universe.term_sizes[numbers], covered, listed


@pytest.mark.parametrize(
    ("scenario", "terms", "sizes", "p", "q"),
    [
        ("lu-clean", 5, (5, 17558), 0.9, 0.01),
        ("lu-noisy-2", 2, (5, 17558), 0.5, 0.15),
        ("weak", 3, (100, 1000), 0.08, 0.007),
        ("uneven", 10, (10, 500), 0.55, 0.03),
    ],
)
def test_genes_are_drawn_at_the_protocols_rates(human, universe, scenario, terms, sizes, p, q):
    planted, covered, listed = map(
        np.array, zip(*drawn(human, universe, scenario, 60), strict=True)
    )
    assert planted.shape == (60, terms)
    assert sizes[0] <= planted.min() and planted.max() <= sizes[1]
    assert listed[covered].mean() == pytest.approx(p, rel=0.06)
    assert listed[~covered].mean() == pytest.approx(q, rel=0.06)


def test_uneven_noise_rises_with_annotation(human, universe):
    _, covered, listed = zip(*drawn(human, universe, "uneven", 60), strict=True)
    rate = (np.array(listed) & ~np.array(covered)).sum(0) / (~np.array(covered)).sum(0)
    fifths = np.array_split(rate[np.argsort(universe.gene_terms.sizes())], 5)
    expected = [0.03 * factor for factor in (0.4, 0.7, 1.0, 1.3, 1.6)]
    assert [fifth.mean() for fifth in fifths] == pytest.approx(expected, rel=0.08)


@pytest.mark.parametrize(
    ("scenario", "largest", "swap"), [("alexa-10", 50, 0.1), ("alexa-40", 1000, 0.4)]
)
def test_alexa_swaps_an_exact_share(human, universe, scenario, largest, swap):
    for sizes, covered, listed in drawn(human, universe, scenario, 3):
        assert len(sizes) == 50 and sizes.min() >= 10 and sizes.max() <= largest
        assert (covered & ~listed).sum() == (listed & ~covered).sum() == round(swap * covered.sum())


def test_null_lists_have_their_size_and_an_empty_term(human, universe):
    lists, truth = simulate(human, "null,null-branches-0.5", replicates=1)
    assert [len(lists[f"null-{share}.0"]) for share in (1, 5, 10)] == [176, 878, 1756]
    assert truth.to_numpy().tolist() == [[name, ""] for name in lists]
    listed = np.isin(universe.gene_ids, lists["null-branches-0.5.0"])
    branches = [universe.term_genes.row(c) for c in universe.children.row(universe.term_count - 1)]
    shares = [round(0.005 * len(branch)) for branch in branches]
    assert all(listed[branch].sum() >= n for branch, n in zip(branches, shares, strict=True))
    assert 0.9 * sum(shares) < listed.sum() <= sum(shares)


@settings(max_examples=15)
@given(st.integers(0, 2**40), st.integers(1, 5))
def test_a_list_depends_only_on_seed_scenario_and_number(seed, first):
    index = toy_index()
    whole = simulate(index, "null-5,lu2008,uneven", replicates=6, seed=seed)
    part = simulate(
        index, "uneven,lu-noisy", replicates=6 - first, first_replicate=first, seed=seed
    )
    assert part.lists == {name: whole.lists[name] for name in part.lists}
    assert len(part.truth.merge(whole.truth)) == len(part.truth)
    assert len({tuple(genes) for genes in whole.lists.values()}) == len(whole.lists)
    assert (
        simulate(index, "uneven", replicates=1, seed=seed + 1).lists["uneven.0"]
        != whole.lists["uneven.0"]
    )


def test_a_scenario_is_named_by_its_parameters():
    def names(choice, **given):
        return [
            scenario.name
            for scenario in choose_scenarios(choice.split(","), ScenarioParameters(**given))
        ]

    assert names("lu2008", terms=5) == ["lu-clean", "lu-noisy"]
    assert names("LU2008, null-1", terms=3, p=0.9, q=0.01) == [
        "lu-clean:terms=3",
        "null-1",
    ]
    assert names("weak:max-size=200:p=1") == names("weak", p=1, max_size=200)
    assert all(names(name) == [name] for name in SCENARIOS)


def test_the_command_writes_what_python_returns(cli, toy):
    measured = toy_index().genes[:400]
    Path("measured.txt").write_text("\n".join(measured))
    options = ["--index", toy, "--background", "measured.txt", "--protocol", "lu-noisy,null-10"]
    options += ["--replicates", 3, "--seed", 4, "--terms", 2]
    assert cli("simulate", *options, "-o", "out").code == 0
    assert cli("simulate", *options, "--lists", "a.dat", "--truth", "b.dat").code == 0
    lists, truth = simulate(
        toy, "lu-noisy,null-10", background=measured, replicates=3, seed=4, terms=2
    )
    rows = [line.split("\t") for line in Path("out/lists.gmt").read_text().splitlines()]
    assert {name: genes for name, _, *genes in rows} == lists
    assert {gene for genes in lists.values() for gene in genes} <= set(measured)
    assert Path("out/truth.tsv").read_text() == truth.to_csv(sep="\t", index=False)
    assert Path("a.dat").read_bytes() == Path("out/lists.gmt").read_bytes()
    assert Path("b.dat").read_bytes() == Path("out/truth.tsv").read_bytes()


def test_memory_does_not_grow_with_the_lists():
    options = {"index": toy_index(), "protocol": "lu-noisy", "replicates": 3000}
    simulate(options["index"], "lu-noisy", replicates=1)  # its imports are not the lists' memory
    with Path("lists").open("wb") as lists, Path("truth").open("wb") as truth:
        tracemalloc.start()
        write_simulation(options, lists, truth)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < Path("lists").stat().st_size / 10


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--protocol alexa2006", 1, "plants 50 terms of 10 to 50 genes, but only"),
        ("--protocol alexa-40 --terms 45 --swap 0.9", 1, "leave only"),
        ("--protocol null --share 0.0001", 1, "raise --share"),
        ("--protocol lu", 2, "the protocols are lu2008"),
        ("--protocol null --terms 3", 2, "--terms is not a parameter"),
        ("--protocol weak:swap=0.1", 2, "no parameter 'swap'"),
        ("--protocol weak:p=2", 2, "p must be a number from 0 up to 1"),
        ("--protocol weak:terms=x", 2, "terms must be a whole number"),
        ("--p 1.5", 2, "p must be a number from 0 up to 1"),
        ("--protocol weak --max-size 20", 2, "max_size (20) is under min_size (100)"),
        ("--replicates 0", 2, "from 1"),
        ("--namespace BP", 2, "no namespace"),
    ],
)
def test_impossible_requests_are_refused(cli, toy, options, code, message):
    done = cli("simulate", "--index", toy, *options.split(), "-o", "out")
    assert done.code == code and message in done.err and done.err.count("\n") == 1
    assert not list(Path().glob("out/*"))
