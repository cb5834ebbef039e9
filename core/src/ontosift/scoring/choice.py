"""From what a user names to the methods that run."""

from collections.abc import Mapping, Sequence

from ontosift.base.errors import UsageError, named
from ontosift.scoring.checks import FIELD_OF_KIND
from ontosift.scoring.hookspec import Method
from ontosift.scoring.plugins import get_method, make_method
from ontosift.scoring.settings import DEFAULT_METHOD, Settings

MethodChoice = str | Method | Sequence[str | Method] | None


def choose_methods(
    choice: MethodChoice, settings: Settings, options: Mapping[str, Mapping[str, str]] | None = None
) -> dict[str, Method]:
    """The methods by their label in the table. `options` holds text values by method name."""
    if choice is None:
        choice = DEFAULT_METHOD
    if isinstance(choice, str):
        choice = _split_specs(choice)
    methods: dict[str, Method] = {}
    for each in [choice] if isinstance(choice, Method) else choice:
        label = each.name if isinstance(each, Method) else each
        if label in methods:
            raise UsageError(f"{label} is named twice; name a variant as {label}:OPTION=VALUE")
        given = (options or {}).get(label.partition(":")[0])
        methods[label] = each if isinstance(each, Method) else make_method(each, given)
        _check_request(label, methods[label], settings)
    if not methods:
        raise UsageError("name at least one method")
    return methods


def _split_specs(text: str) -> list[str]:
    """Commas part methods, up to an option that is itself a list: that takes all the rest."""
    specs = [spec.strip() for spec in text.split(",")]
    for place, spec in enumerate(specs):
        name, *assignments = spec.split(":")
        if assignments:
            last = assignments[-1].partition("=")[0].replace("-", "_")
            if any(o.name == last and "," in str(o.default) for o in get_method(name).options()):
                return [*specs[:place], ",".join(specs[place:])]
    return specs


def _check_request(label: str, method: Method, settings: Settings) -> None:
    """Refuse, before any work, what the method cannot do."""
    if settings.ranked and method.takes == "list":
        raise UsageError(f"{label} cannot use {named('statistic', 'ks')}; it takes a gene list")
    fisher = FIELD_OF_KIND[method.kind] == "log_p" and not settings.ranked
    plain = method.takes != "ranking" and not method.needs_covariates
    if settings.correction == "permutation" and not (fisher and plain):
        raise UsageError(
            f"{named('correction', 'permutation')} needs Fisher p-values, unlike {label}'s"
        )
