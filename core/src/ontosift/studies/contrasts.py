"""Which columns of a table belong together. Contrasts may stand side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontosift.base.arrays import Floats
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.columns import titled, to_number
from ontosift.files.grid import Grid
from ontosift.files.tables import listed
from ontosift.studies.headers import GALAXY_TITLES, is_galaxy_deseq2
from ontosift.studies.options import StudyInputs
from ontosift.studies.scales import agreement
from ontosift.studies.titles import Meaning, distinct_titles, find_layout, read_titles

_MEASURES = ("padj", "p", "lfc", "statistic", "mean")


@dataclass(frozen=True)
class Contrast:
    """`lead` has the adjusted p-values or the scores; `others` are by their role."""

    name: str
    lead: Meaning
    others: dict[str, Meaning]


class Roles:
    """The meaning of each column, by the layout, the usual titles and the user's options."""

    def __init__(self, grid: Grid, inputs: StudyInputs) -> None:
        self.grid, self._inputs = grid, inputs
        is_galaxy = not grid.titles and is_galaxy_deseq2(grid.head)
        titles = distinct_titles(GALAXY_TITLES if is_galaxy else grid.titles, grid.headings)
        self.layout = find_layout(titles)
        declared = {role: getattr(self.layout, role) for role in _MEASURES}
        self.named: dict[str, int] = {}
        self._asked: set[str] = set()
        for role in ("padj", "lfc", "score"):
            if (wanted := getattr(inputs, f"{role}_column")) is not None:
                try:
                    self.named[role] = grid.column(wanted, f"{role}_column")
                except UsageError:
                    # It may be the words that several contrasts' titles have in common.
                    declared[role] = wanted
                    self._asked.add(role)
                    found = read_titles(titles, {role: wanted})
                    if wanted.isdecimal() or sum(each.role == role for each in found) < 2:
                        raise
        self._all = read_titles(titles, declared)
        self._usable = [each for each in self._all if self._fits_values(each, declared)]

    def _fits_values(self, meaning: Meaning, declared: dict[str, str]) -> bool:
        """A title with additions, such as `FDR passed`, must be borne out by its cells."""
        if meaning.role == "gene" or (meaning.role in ("padj", "p") and not meaning.contrast):
            return True
        cells = self.grid.sample(meaning.column)
        if cells and all(to_number(cell) is None for cell in cells):
            return meaning.role == "lfc" and not meaning.contrast and meaning.words != "coef"
        if meaning.role not in ("padj", "p") or declared[meaning.role]:
            return True
        return not titled([meaning.contrast], ["signed.*|rank|cutoff|threshold|significant"])

    def of(self, role: str) -> list[Meaning]:
        """The columns with this role, by preference."""
        if (column := self.named.get(role)) is not None:
            own = next((each for each in self._all if each.column == column), None)
            return [replace(own, role=role) if own else Meaning(column, role, 0, "", "")]
        keys = {each.key for each in self._usable if each.is_sure and each.role != "gene"}
        found = [
            each
            for each in self._usable
            if each.role == role and (each.is_sure or each.key in keys or role in self._asked)
            if role == "lfc" or "score" in self.named or each.column not in self.named.values()
        ]
        return sorted(found, key=lambda each: each.preference)

    def by_key(self, role: str) -> dict[str, Meaning]:
        best: dict[str, Meaning] = {}
        for each in self.of(role):
            best.setdefault(each.key, each)
        return dict(sorted(best.items(), key=lambda item: item[1].column))

    def measure_columns(self) -> set[int]:
        return {each.column for role in (*_MEASURES, "score") for each in self.of(role)}

    def tested_contrasts(self) -> list[Contrast]:
        """One for each column of adjusted p-values, with its own fold changes."""
        leads, folds = self.by_key("padj"), self.by_key("lfc")
        if not leads:
            titles = self.grid.titles
            has = f"it has {listed(titles)}" if titles else "it has no header that names one"
            raise DataError(
                f"{self.grid.source}: no column of adjusted p-values found ({has}); name it with "
                f"{named('padj_column')} or, for a plain list, use {named('genes')}"
            )
        if "lfc" in self.named and leads.keys() & folds.keys():
            leads = {key: leads[key] for key in folds}
        main = [lead for key, lead in leads.items() if key in folds or (not key and not folds)]
        main = main or [lead for key, lead in leads.items() if not key]
        # Another adjustment of the same test is no contrast.
        leads = {
            key: lead
            for key, lead in leads.items()
            if lead in main or key.isdecimal() or not any(self._agree(lead, m, 0.9) for m in main)
        }
        if len(leads) > 1 and folds and not leads.keys() <= folds.keys():
            folds = self._paired_by_place(leads, folds)
        contrasts = self._with_others(list(leads.values()), folds)
        sure = [each for each in folds.values() if each.is_sure]
        if sure and "lfc" not in contrasts[0].others and self._inputs.needs_folds:
            raise self._unclear(sure, "could each be meant, or belong to other", "lfc_column")
        if self._inputs.padj_column is None and "lfc" not in self.named:
            self._check_none_left(contrasts)
        return contrasts

    def scored_contrasts(self, aside: set[int]) -> list[Contrast]:
        """One for each column of scores, which is named, or the only numbers but those `aside`."""
        if leads := list(self.by_key("score").values()):
            return self._with_others(leads, self.by_key("lfc"))
        grid = self.grid
        if len(found := grid.numeric_but(aside)) != 1:
            names = listed(map(grid.label, found))
            cause = f"{names} could each be the score" if found else "no column holds scores"
            raise DataError(
                f"{grid.source}: {cause}; name one with {named('score_column')}, "
                f"or use {named('table')}"
            )
        self.named["score"] = found[0]
        return self.scored_contrasts(aside)

    def siblings(self, contrasts: Sequence[Contrast]) -> list[Meaning]:
        """The leads of all contrasts side by side, also of those that the user passed over."""
        leads = {contrast.lead.key: contrast.lead for contrast in contrasts}
        words = {lead.words for lead in leads.values()}
        if self.named:
            leads = {each.key: each for each in self._usable if each.words in words} | leads
        return sorted(leads.values(), key=lambda each: each.column)

    def _with_others(self, leads: Sequence[Meaning], folds: dict[str, Meaning]) -> list[Contrast]:
        others = {role: self.by_key(role) for role in _MEASURES} | {"lfc": folds}
        contrasts = []
        for number, lead in enumerate(leads, 1):
            own = {role: found[lead.key] for role, found in others.items() if lead.key in found}
            if mean := others["mean"].get(""):
                own.setdefault("mean", mean)
            for role in ("lfc", "p") if len(leads) == 1 else ():
                found = [each for each in others[role].values() if self._may_serve(each, lead)]
                found = [each for each in found if not each.key] or found
                if len(found) == 1:
                    own.setdefault(role, found[0])
            name = lead.contrast if all(each.key for each in leads) else str(number)
            contrasts.append(Contrast(name if len(leads) > 1 else "", lead, own))
        return contrasts

    def _may_serve(self, other: Meaning, lead: Meaning) -> bool:
        """Can a column whose title has other additions than the lead's be of the same contrast?"""
        if other.role == "p":
            return self._agree(other, lead, 0.9) and "padj" not in self.named
        its_own = [m for m in self._usable if m.role in ("padj", "p") and m.key == other.key]
        return (
            "lfc" in self.named
            or not its_own
            or (lead.role == "score" and not other.key and not lead.key.isdecimal())
            or any(self._agree(each, lead, 0.9) for each in its_own)
        )

    def _paired_by_place(
        self, leads: dict[str, Meaning], folds: dict[str, Meaning]
    ) -> dict[str, Meaning]:
        """Where titles name the contrasts in two ways, the columns must stand in pairs."""
        sure = [each for each in folds.values() if each.is_sure]
        roles = [each.role for each in sorted([*leads.values(), *sure], key=lambda m: m.column)]
        in_pairs = roles in (["lfc", "padj"] * len(leads), ["padj", "lfc"] * len(leads))
        if in_pairs and not leads.keys() & folds.keys():
            return dict(zip(leads, sure, strict=True))
        if self._inputs.needs_folds:
            raise self._unclear(list(leads.values()), "do not each have their own", "padj_column")
        return folds

    def _check_none_left(self, contrasts: Sequence[Contrast]) -> None:
        """Refuse a further pair of fold changes and p-values that tells another story."""
        used = [each for one in contrasts for each in (one.lead, *one.others.values())]
        used = [each for each in used if each.role in ("lfc", "padj", "p")]
        unlike = {
            role: [
                each
                for each in self.of(role)
                if each not in used
                and not any(
                    self._agree(each, m, 0.75) for m in used if (m.role == "lfc") == (role == "lfc")
                )
            ]
            for role in ("lfc", "padj", "p")
        }
        for p in unlike["padj"] + unlike["p"]:
            if any(fold.key == p.key for fold in unlike["lfc"]):
                raise DataError(
                    f"{self.grid.source}: {self.grid.label(p.column)!r} belongs to a further "
                    f"contrast; title the contrasts alike, or choose one with "
                    f"{named('padj_column')} and {named('lfc_column')}"
                )

    def _agree(self, one: Meaning, other: Meaning, least: float) -> bool:
        return abs(agreement(self._values(one), self._values(other)) - 0.5) >= least - 0.5

    def _values(self, meaning: Meaning) -> Floats:
        return self.grid.numbers(meaning.column)

    def _unclear(self, rivals: Sequence[Meaning], cause: str, option: str) -> DataError:
        titles = listed(self.grid.label(each.column) for each in rivals)
        what = "fold changes" if option == "padj_column" else "p-values"
        return DataError(f"{self.grid.source}: {titles} {cause} {what}; give {named(option)}")
