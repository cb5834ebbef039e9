"""The truth, and the rows of results that belong to its studies."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from ontosift.base.errors import DataError, named
from ontosift.evaluation.tables import PathOrFrame, name_of, read_chunks
from ontosift.files.opening import stem_of
from ontosift.results.columns import BRIEF_COLUMNS
from ontosift.results.reading import find_record
from ontosift.results.record import RunRecord
from ontosift.scoring.hookspec import Kind

log = logging.getLogger("ontosift")

Labelled = tuple[str, PathOrFrame]  # the label is the method of rows that name none

RUN = ["method", "study", "namespace"]
_FULL_TABLE = ("method", "namespace", "log10_p", "background_size")


class Truth(NamedTuple):
    terms: dict[str, set[str]]  # by study; a null list has none
    scenarios: dict[str, list[str]]  # their studies, in an order that no file's order changes


def read_truth(tables: Sequence[PathOrFrame]) -> Truth:
    """Unless a `scenario` column says otherwise, `lu-noisy.17` belongs to `lu-noisy`."""
    terms: dict[str, set[str]] = {}
    scenario_of: dict[str, str] = {}
    for table in tables:
        found: dict[str, set[str]] = {}
        for chunk in read_chunks(table, ("study", "term"), ("score", "scenario")):
            if "score" in chunk:
                raise DataError(f"{name_of(table)} has scores; are truth and results swapped?")
            rows = chunk.reindex(columns=["study", "term", "scenario"], fill_value="")
            for study, term, scenario in rows.itertuples(index=False):
                found.setdefault(study, set()).update([term] if term else [])
                if scenario and scenario_of.setdefault(study, scenario) != scenario:
                    raise DataError(f"{study} is in two scenarios", place=name_of(table))
        if not found:
            raise DataError("the truth has no rows", place=name_of(table))
        if changed := [study for study, own in found.items() if terms.get(study, own) != own]:
            raise DataError(
                f"{changed[0]} has other terms in an earlier truth table; give "
                f"each simulation of a scenario its own {named('first_replicate')}",
                place=name_of(table),
            )
        terms |= found
    scenarios: dict[str, list[str]] = {}
    for study in sorted(terms, key=_numbers_in_order):
        scenario = scenario_of.get(study) or re.sub(r"(?<=.)\.[0-9]+$", "", study)
        scenarios.setdefault(scenario, []).append(study)
    names = sorted(scenarios, key=_numbers_in_order)
    return Truth(terms, {name: scenarios[name] for name in names})


def _numbers_in_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name), name


def result_chunks(
    given: PathOrFrame | Labelled, truth: Truth, *, whole: bool
) -> Iterator[pd.DataFrame]:
    """Each row has the columns of `RUN`, and a run without a finding has a row without a term.

    A table that need not be `whole` also gives any `rank` and `genes`, and needs no score.
    """
    label, table = given if isinstance(given, tuple) else ("", given)
    label = label or ("results" if isinstance(table, pd.DataFrame) else stem_of(table))
    required = ("study", "term", "score") if whole else ("study", "term")
    optional = (*BRIEF_COLUMNS, *_FULL_TABLE, *(() if whole else ("rank", "genes")))
    sizes: Counter[Any] = Counter()  # the rows of each run
    is_full = False
    for chunk in read_chunks(table, required, optional):
        is_full = set(_FULL_TABLE) <= set(chunk)
        if set(BRIEF_COLUMNS) <= set(chunk):
            chunk["rank"] = chunk.get("rank", 0)  # as written, which need not be by score
        chunk = chunk.assign(method=chunk.get("method", ""), namespace=chunk.get("namespace", ""))
        chunk["method"] = chunk["method"].map(lambda method: method or label)
        sizes.update(chunk.groupby(RUN, observed=True).size().to_dict())
        yield chunk[chunk["study"].map(truth.terms.__contains__).astype(bool)]
    # Unlike a brief table, a full one has no row for a list with no finding.
    if is_full or (not sizes and find_record(table)):
        runs = _runs_without_finding(table, sizes, whole)
        sizes.update(runs)
        known = [run for run in runs if run[1] in truth.terms]
        yield pd.DataFrame(known, columns=RUN).assign(term="", score=0.0, significant=False)
    _check_studies({study for _, study, _ in sizes}, truth, name_of(table))


def _runs_without_finding(
    table: PathOrFrame, sizes: Counter[Any], whole: bool
) -> list[tuple[str, str, str]]:
    record, methods = find_record(table), {method for method, _, _ in sizes}
    if record and not methods <= record.methods.keys():
        record = None  # it is left from an earlier run
    if whole and (cause := _why_not_whole(record, sizes)):
        remedy = f"rerun enrich with {named('brief')}, which writes every scored term"
        raise DataError(f"the table {cause}; {remedy}", place=name_of(table))
    # A DataFrame keeps its record when some methods' rows are taken from it.
    is_part = methods and isinstance(table, pd.DataFrame)
    return [
        (each.method, study.name, each.namespace)
        for study in (record.studies if record else ())
        for each in study.results
        if not each.significant and (each.method in methods or not is_part)
    ]


def _why_not_whole(record: RunRecord | None, sizes: Counter[Any]) -> str:
    doubt = f"may be cut by {named('top')}, and no run record says otherwise"
    if not record:
        return doubt
    if record.options.top != "all":
        return f"was cut by {named('top', record.options.top)}"
    longest: dict[str, int] = {}
    for (method, _, namespace), size in sizes.items():
        if record.methods[method].kind is not Kind.SELECTION:  # which ranks only its choice
            longest[namespace] = max(size, longest.get(namespace, 0))
    ends = {(name, u.terms) for each in record.backgrounds for name, u in each.universes.items()}
    return "" if longest.items() <= ends else doubt


def _check_studies(studies: set[str], truth: Truth, name: str) -> None:
    strangers = sorted(studies - truth.terms.keys())
    if len(strangers) == len(studies):
        has = f"has studies such as {strangers[0]!r}" if strangers else "has no rows"
        raise DataError(
            f"{name} shares no study with the truth: it {has}, and the truth "
            f"such as {next(iter(truth.terms))!r}; are they of the same lists?"
        )
    if strangers:
        log.warning(
            f"{name}: {len(strangers):,} studies, such as {strangers[0]!r}, are not "
            "in the truth and are left out."
        )


def repeat_error(method: str, term: str, study: str) -> DataError:
    return DataError(
        f"{method} scores {term} twice for {study}; give "
        "each run once, and different runs their own method names"
    )
