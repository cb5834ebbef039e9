import warnings
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import ontosift


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self._words = [], []
        self.feed(path.read_text())
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.cdata_elem is None:
            self._words.append(data)


@pytest.fixture
def read_page(tmp_path):
    return lambda name: Page(tmp_path / name)


@pytest.fixture
def page_of(human, tmp_path):
    def save(results, index=human):
        ontosift.report(results, index).save(tmp_path / "page.html")
        return Page(tmp_path / "page.html")

    return save


@pytest.fixture
def read_sheet(tmp_path):
    def read(book, name):
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            sheet = CalamineWorkbook.from_path(tmp_path / book).get_sheet_by_name(name)
            header, *cells = sheet.to_python()
        return pd.DataFrame(cells, columns=header)

    return read


@pytest.fixture(scope="session")
def genes_in(human):
    """The genes of a biological process, by its name."""
    universe = ontosift.build_universe(human, "BP")
    return lambda name: [
        universe.gene_ids[gene] for gene in universe.term_genes.row(universe.term_names.index(name))
    ]


@pytest.fixture(scope="session")
def leukemia_results(human, example):
    return ontosift.enrich(
        human, example.study, background=example.background, method="elim,gengo", namespace="BP,CC"
    )


@pytest.fixture(scope="session")
def expression(human, example, genes_in):
    """A table by accession, with an antiviral response up and the ribosome down."""
    rng = np.random.default_rng(0)
    aliases = zip(human.aliases, human.alias_gene, human.alias_kind, strict=True)
    pairs = [(human.genes[gene], alias) for alias, gene, kind in aliases if kind == 1]
    table = pd.DataFrame(pairs, columns=["symbol", "gene"]).drop_duplicates("symbol")
    up = table.symbol.isin(genes_in("type I interferon signaling pathway"))
    down = table.symbol.isin(genes_in("cotranslational protein targeting to membrane"))
    measured = up | down | table.symbol.isin(example.background.read_text().split())
    table["baseMean"] = rng.lognormal(5, 1.5, len(table))
    table["log2FoldChange"] = rng.normal(2.5 * up - 1.5 * down, 0.3).round(1)
    stray = rng.random(len(table)) < 0.02 * (table.baseMean > 150)
    table["padj"] = table["pvalue"] = rng.uniform(0.1, 1, len(table)) * np.where(
        up | down | stray, 1e-4, 1
    )
    return table[measured].set_index("symbol")


@pytest.fixture(scope="session")
def table_results(human, expression):
    return ontosift.enrich(human, table=expression.reset_index(drop=True), name="flu")


@pytest.fixture(scope="session")
def clusters(genes_in):
    virus = genes_in("defense response to virus")
    return {
        "HALLMARK_INTERFERON_ALPHA_RESPONSE": virus[:120],
        "HALLMARK_E2F_TARGETS_RESPONSE": genes_in("DNA replication")[:100],
        "HALLMARK_INTERFERON_GAMMA_RESPONSE": [
            *genes_in("response to interferon-gamma"),
            *virus[:9],
        ],
        "HALLMARK_S_PHASE_RESPONSE": genes_in("DNA replication")[60:],
        "HALLMARK_NO_RESPONSE": ["ALB", "MYH7", "KRT5", "nobody"],
    }


@pytest.fixture(scope="session")
def cluster_results(human, clusters):
    return ontosift.enrich(
        human, lists=clusters, background="all", method="gengo", namespace="BP", top=0
    )
