"""The organisms that `fetch` knows, and where their files are."""

from typing import NamedTuple

from ontosift.base.errors import UsageError, named_command

CURRENT_URL = "https://current.geneontology.org"
RELEASES_URL = "https://release.geneontology.org"
GENE_INFO_URL = "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO"
REACTOME_URL = "https://reactome.org/download/current"
KEGG_URL = "https://rest.kegg.jp"
MSIGDB_URL = "https://data.broadinstitute.org/gsea-msigdb/msigdb/release"

_FIRST_RELEASE_BY_ORGANISM = "2026-06-19"
# NCBI's files that are not named after the species, by KEGG's code.
_GENE_INFO_NAMES = {"spo": "All_Fungi", "eco": "Escherichia_coli_str._K-12_substr._MG1655"}
_HALLMARK_FILES = {
    "Homo sapiens": ["2026.1.Hs/h.all.v2026.1.Hs.symbols.gmt"],
    "Mus musculus": ["2026.1.Mm/mh.all.v2026.1.Mm.symbols.gmt"],
}


class Organism(NamedTuple):
    species: str
    kegg: str  # its code there
    taxa: tuple[int, ...]  # GO and NCBI may file one organism under a species and its strain
    gaf: str
    gaf_by_resource: str  # its name in releases before June 2026
    group: str  # NCBI's folder

    def annotation_path(self, release: str | None, file_format: str) -> str:
        """Of its `gaf` or its `gpi`."""
        if release is not None and release < _FIRST_RELEASE_BY_ORGANISM:
            return f"annotations/{self.gaf_by_resource}.{file_format}.gz"
        return f"annotations/{file_format}/{self.gaf}.{file_format}.gz"

    def gene_info_path(self) -> str:
        name = _GENE_INFO_NAMES.get(self.kegg, self.species.replace(" ", "_"))
        return f"{self.group}/{name}.gene_info.gz"

    def pathway_paths(self, database: str) -> list[str]:
        """None, if the database lacks the organism."""
        if database == "hallmark":
            return _HALLMARK_FILES.get(self.species, [])
        if database == "kegg":  # it blocks those who make more than three requests in a second
            code = self.kegg
            return [f"list/pathway/{code}", f"conv/ncbi-geneid/{code}", f"link/{code}/pathway"]
        if self.group in ("Plants", "Archaea_Bacteria"):
            return []
        return ["ReactomePathways.txt", "ReactomePathwaysRelation.txt", "NCBI2Reactome.txt"]


_MAMMALS, _VERTEBRATES = "Mammalia", "Non-mammalian_vertebrates"

ORGANISMS = {
    "human": Organism("Homo sapiens", "hsa", (9606,), "HUMAN-uniprot", "goa_human", _MAMMALS),
    "mouse": Organism("Mus musculus", "mmu", (10090,), "MOUSE-mod", "mgi", _MAMMALS),
    "rat": Organism("Rattus norvegicus", "rno", (10116,), "RAT-mod", "rgd", _MAMMALS),
    "cow": Organism("Bos taurus", "bta", (9913,), "BOVIN-uniprot", "goa_cow", _MAMMALS),
    "dog": Organism("Canis familiaris", "cfa", (9615,), "CANLF-uniprot", "goa_dog", _MAMMALS),
    "pig": Organism("Sus scrofa", "ssc", (9823,), "PIG-uniprot", "goa_pig", _MAMMALS),
    "chicken": Organism(
        "Gallus gallus", "gga", (9031,), "CHICK-uniprot", "goa_chicken", _VERTEBRATES
    ),
    "zebrafish": Organism("Danio rerio", "dre", (7955,), "DANRE-mod", "zfin", _VERTEBRATES),
    "fly": Organism("Drosophila melanogaster", "dme", (7227,), "DROME-mod", "fb", "Invertebrates"),
    "worm": Organism("Caenorhabditis elegans", "cel", (6239,), "CAEEL-mod", "wb", "Invertebrates"),
    "yeast": Organism(
        "Saccharomyces cerevisiae", "sce", (559292, 4932), "YEAST-mod", "sgd", "Fungi"
    ),
    "fission-yeast": Organism(
        "Schizosaccharomyces pombe", "spo", (4896, 284812), "SCHPO-mod", "pombase", "Fungi"
    ),
    "arabidopsis": Organism("Arabidopsis thaliana", "ath", (3702,), "ARATH-mod", "tair", "Plants"),
    # EcoCyc's own file has no b-numbers.
    "ecoli": Organism(
        "Escherichia coli", "eco", (83333, 511145), "ECOLI-uniprot", "ecocyc", "Archaea_Bacteria"
    ),
}


def find_organism(name: str) -> Organism:
    """By its common name, its species (`Mus musculus`, `M. musculus`, `mmusculus`) or its taxon."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    for common, organism in ORGANISMS.items():
        genus, epithet = organism.species.split()
        names = [common, organism.species, genus[0] + epithet, *map(str, organism.taxa)]
        if letters(name) in map(letters, names):
            return organism
    raise UsageError(
        f"no organism {name!r}; fetch knows {', '.join(ORGANISMS)}. For any other, give its "
        f"annotation to {named_command('prepare')}"
    )
