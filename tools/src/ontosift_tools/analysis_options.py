"""The options that choose the methods and fill `Settings`."""

from typing import Any, get_args

import click

from ontosift.scoring.settings import DEFAULT_METHOD, Correction, Settings, Statistic
from ontosift_tools.params import CommaList, option_group


def _top(ctx: click.Context, param: click.Parameter, text: str) -> Any:
    return int(text) if text.isdecimal() else text


universe_options = option_group(
    click.option(
        "--namespace",
        "namespaces",
        type=CommaList(),
        default="",
        help="For GO: BP, MF, CC.  [default: all in the index]",
    ),
    click.option(
        "--min-size",
        default=Settings.min_size,
        show_default=True,
        help="Test only terms with at least this many background genes.",
    ),
    click.option("--max-size", type=int, help="Test only terms with at most this many."),
    click.option(
        "--keep-unannotated",
        is_flag=True,
        help="Also count the background's genes that have no annotation in the namespace.",
    ),
)

analysis_options = option_group(
    click.option(
        "--method",
        metavar="A,B,...",
        help="See `ontosift methods`. NAME:OPTION=VALUE runs a variant under that label.  "
        f"[default: {DEFAULT_METHOD}; elim with ks]",
    ),
    universe_options,
    click.option(
        "--subset",
        metavar="NAME|FILE",
        help="Test only the terms of a slim: a name such as goslim_generic, or a file.",
    ),
    click.option(
        "--statistic",
        type=click.Choice(get_args(Statistic)),
        help="The test.  [default: fisher; ks with --scores]",
    ),
    click.option(
        "--correction",
        type=click.Choice(get_args(Correction)),
        help="For testing many terms.  [default: the method's, mostly bh]",
    ),
    click.option(
        "--permutations",
        default=Settings.permutations,
        show_default=True,
        help="Random lists for --correction permutation.",
    ),
    click.option(
        "--alpha", default=Settings.alpha, show_default=True, help="The error rate allowed."
    ),
    click.option("--seed", default=Settings.seed, show_default=True, help="Fixes all randomness."),
)

top_option = click.option(
    "--top",
    metavar="N|all",
    default=str(Settings.top),
    show_default=True,
    callback=_top,
    help="Write the significant terms and those that rank within N.",
)
