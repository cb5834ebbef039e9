"""The declarations of the built-in methods other than sift and classic."""

from dataclasses import dataclass
from typing import Literal

from ontosift import Citation, Column, Kind, UsageError, get_method, make_method, option
from ontosift_methods import ALEXA_2006, BuiltIn

TOPGO = Citation(
    "Alexa A, Rahnenführer J. topGO: Enrichment Analysis for Gene Ontology. Bioconductor",
    "10.18129/B9.bioc.topGO",
)


@dataclass(frozen=True)
class Elim(BuiltIn):
    """Tests each term without the genes of its significant descendants."""

    name = "elim"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = ALEXA_2006
    takes = "either"
    needs_graph = True

    cutoff: float | Literal["bonferroni"] = option(
        0.01,
        help="A term with a p-value this small takes its genes from its ancestors. "
        "bonferroni is the paper's 0.01 divided by the number of terms.",
        minimum=0,
        maximum=1,
    )


@dataclass(frozen=True)
class Weight(BuiltIn):
    """Gives less weight to the genes that a more significant neighbour explains."""

    name = "weight"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = ALEXA_2006
    needs_graph = True

    ratio: Literal["ratio", "log"] = option(
        "ratio", help="Compare a term with its child by their p-values, or by the logarithms."
    )
    rules: Literal["topgo", "paper"] = option(
        "topgo",
        help="Follow the authors' package, or the paper, which rounds up and does not damp.",
    )


@dataclass(frozen=True)
class Weight01(BuiltIn):
    """Tests each term without the genes of its children: topGO's default."""

    name = "weight01"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = TOPGO
    takes = "either"
    needs_graph = True


@dataclass(frozen=True)
class Lea(BuiltIn):
    """Tests each term without the genes of its better children and grandchildren."""

    name = "lea"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = TOPGO
    takes = "either"
    needs_graph = True


@dataclass(frozen=True)
class ParentChild(BuiltIn):
    """Tests each term among the genes of its parents."""

    name = "parentchild"
    kind = Kind.CONDITIONAL_P_VALUE
    citation = Citation(
        "Grossmann S, Bauer S, Robinson PN, Vingron M (2007). Improved detection of "
        "overrepresentation of Gene-Ontology annotations with parent-child analysis. "
        "Bioinformatics 23:3024-3031",
        "10.1093/bioinformatics/btm440",
    )
    needs_graph = True

    join: Literal["union", "intersection"] = option(
        "union", help="With several parents, test among the genes of any, or of all of them."
    )


@dataclass(frozen=True)
class Combined(BuiltIn):
    """Takes the geometric mean of several methods' p-values: all.M of Alexa et al."""

    name = "combined"
    needs_rng = True
    kind = Kind.CONDITIONAL_P_VALUE
    citation = ALEXA_2006
    needs_graph = True

    methods: str = option(
        "classic,elim,weight,weight:ratio=log",
        help="The methods to combine, between commas, each as NAME or NAME:OPTION=VALUE.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for spec in map(str.strip, self.methods.split(",")):
            member = get_method(name := spec.partition(":")[0])
            gives_p_values = member.kind in (Kind.P_VALUE, Kind.CONDITIONAL_P_VALUE)
            if name == self.name or not gives_p_values or member.takes == "ranking":
                raise UsageError(f"combined: {name} cannot be combined; choose p-value methods")
            make_method(spec)  # which checks its options


@dataclass(frozen=True)
class GenGO(BuiltIn):
    """Chooses a small set of terms that together explain the study."""

    name = "gengo"
    kind = Kind.SELECTION
    citation = Citation(
        "Lu Y, Rosenfeld R, Simon I, Nau GJ, Bar-Joseph Z (2008). A probabilistic generative "
        "model for GO enrichment analysis. Nucleic Acids Research 36:e109",
        "10.1093/nar/gkn434",
    )

    penalty: float = option(3.0, help="The cost of each chosen term: the paper's alpha.", minimum=0)
    p: float | None = option(
        None,
        help="The chance that a gene of an active term is in the study; learned if not given.",
        minimum=1e-6,
        maximum=0.999999,
    )
    q: float | None = option(
        None,
        help="The chance that any other gene is in the study; learned if not given.",
        minimum=1e-6,
        maximum=0.999999,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.p is not None and self.q is not None and self.p <= self.q:
            raise UsageError("gengo: p must be above q")


@dataclass(frozen=True)
class MGSA(BuiltIn):
    """Gives the probability that each term is at work, and groups rival terms into signals."""

    name = "mgsa"
    needs_rng = True
    kind = Kind.POSTERIOR
    citation = Citation(
        "Bauer S, Gagneur J, Robinson PN (2010). GOing Bayesian: model-based gene set analysis "
        "of genome-scale data. Nucleic Acids Research 38:3523-3532",
        "10.1093/nar/gkq045",
    )

    effort: float = option(
        1.0,
        help="Sample this many times as long, for steadier probabilities.",
        minimum=0.1,
        maximum=1000,
    )


@dataclass(frozen=True)
class Gsea(BuiltIn):
    """Preranked GSEA: tests each term on its own, with genes weighted by their scores."""

    name = "gsea"
    needs_rng = True
    kind = Kind.P_VALUE
    citation = Citation(
        "Subramanian A, Tamayo P, Mootha VK, et al. (2005). Gene set enrichment analysis: a "
        "knowledge-based approach for interpreting genome-wide expression profiles. "
        "PNAS 102:15545-15550",
        "10.1073/pnas.0506580102",
    )
    takes = "ranking"
    keeps_unannotated = True
    sentence = (
        "Terms were tested by preranked {method} along the ranking of annotated and unannotated "
        "genes alike, against random gene sets of like size, with small p-values from multilevel "
        "splitting (Korotkevich et al. 2021); they are significant at {alpha} after {correction}."
    )
    effect = "normalised enrichment score"
    columns = (
        Column("es", "The enrichment score; negative for a term among the lowered genes."),
        Column("nes", "The same, divided by its mean in random sets of that size and sign."),
    )

    power: float = option(
        1.0, minimum=0, maximum=4, help="A gene weighs its score's size to this power."
    )
    effort: float = option(
        1.0, minimum=0.1, maximum=100, help="Draw this many times as many random sets."
    )


@dataclass(frozen=True)
class Goseq(BuiltIn):
    """Tests each term on its own, allowing for a bias to long or highly expressed genes."""

    name = "goseq"
    kind = Kind.P_VALUE
    citation = Citation(
        "Young MD, Wakefield MJ, Smyth GK, Oshlack A (2010). Gene ontology analysis for RNA-seq: "
        "accounting for selection bias. Genome Biology 11:R14",
        "10.1186/gb-2010-11-2-r14",
    )
    reads_covariates = needs_covariates = True
    sentence = (
        "Terms were tested with the Wallenius test of {method}, which allows for selection bias; "
        "they are significant at {alpha} after {correction}."
    )
    columns = (
        Column("bias", "How much likelier than others the term's genes are to be chosen by bias."),
    )
