"""The page in headless Chromium."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import ontosift
from ontosift import report


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("install Chromium, so that it is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, human, tmp_path):
    """Opens a report; afterwards, nothing may have been logged, fetched or popped up."""
    page, file, events = browser.new_page(), tmp_path / "report.html", []
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(str(error)))
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: events.append(request.url))

    def open_report(results):
        report(results, human).save(file)
        page.goto(file.as_uri())
        return page

    yield open_report
    page.close()
    assert set(events) == {file.as_uri()}


def column(page, title):
    place = page.locator("#terms th").all_inner_texts().index(title) + 1
    return page.locator(f"#terms td:nth-child({place})").all_text_contents()


def matches(page, words):
    page.fill("#search", words)
    return int((re.findall(r"of ([\d,]+)", page.inner_text("#count")) or ["0"])[0].replace(",", ""))


def holding(results, symbol):
    return results[[symbol in each.split(", ") for each in results.symbols]]


def assert_shows(text, value):
    """Is `text` the value, to the digits that it has?"""
    digits, _, power = text.strip("\N{MULTIPLICATION SIGN} ").replace(",", "").partition("e")
    unit = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
    assert abs(float(f"{digits}e{power or 0}") - value) <= 0.501 * unit, (text, value)


def test_every_number_agrees_with_the_results(visit, table_results):
    page = visit(table_results)
    lines = page.eval_on_selector_all(
        "#findings .ledger > details",
        """(themes) => themes.flatMap((theme) => {
            const study = document.evaluate("preceding::h3[1]", theme).iterateNext().textContent;
            return [...theme.querySelectorAll(":scope > summary, tbody tr:has(.n)")].map((line) => [
                study, line.querySelector("[title]").title,
                ...[...line.querySelectorAll(".n")].map((n) => n.textContent),
            ]);
        })""",
    )
    rows = table_results.set_index(["study", "term"])
    assert {(study, term) for study, term, *_ in lines} >= set(rows.index[rows.significant])
    for study, term, genes, fold, p in lines:
        row = rows.loc[study, term]
        assert genes.strip() == f"{row.hits:,} of {row.term_size:,}"
        assert_shows(fold, row.fold_enrichment)
        assert_shows(p, row.p_adjusted)
    while page.is_visible("#more"):
        page.click("#more")
    shown = rows.loc[list(zip(column(page, "List"), column(page, "Term"), strict=True))]
    assert len(shown) == len(rows)
    titles = {
        "Genes": "hits",
        "Size": "term_size",
        "Fold": "fold_enrichment",
        "p": "p_value",
        "Adjusted p": "p_adjusted",
    }
    for title, name in titles.items():
        for text, value in zip(column(page, title), shown[name], strict=True):
            assert_shows(text, value)


def test_genes_go_by_symbol_with_the_user_s_id_at_hand(visit, table_results, expression):
    page, gene = visit(table_results), expression.loc["ISG15"]
    page.click(".ledger summary")
    chip = page.locator(".genes > span", has_text="ISG15").first
    assert chip.inner_text() == f"ISG15\xa0{gene.log2FoldChange:+.1f}"
    page.check("#own-ids")
    assert gene.gene in chip.evaluate("(chip) => getComputedStyle(chip, '::after').content")
    assert (
        matches(page, "isg15")
        == matches(page, gene.gene)
        == len(holding(table_results, "ISG15"))
        > 0
    )
    assert all(text.startswith(f"ISG15 ({gene.gene})") for text in column(page, "Symbols"))


def test_search_matches_whole_genes_and_no_list_s_name(visit, leukemia_results):
    results = leukemia_results.query("method == 'elim'").assign(study="spellman1998_cellcycle_800")
    results.attrs = {}
    page = visit(results)
    assert matches(page, "cell cycle") == results.name.str.contains(r"\bcell.*\bcycle").sum() < 20
    assert (
        matches(page, "CD7")
        == len(holding(results, "CD7"))
        < results.symbols.str.contains("CD7").sum()
    )
    wanted = holding(results, "CD79A").query("name.str.contains('receptor')")
    assert 1 < matches(page, "cd79A  Recep") == len(wanted)
    page.check("#only-significant")
    assert sorted(column(page, "Term")) == sorted(wanted.term[wanted.significant])
    assert matches(page, "no such thing") == 0


def test_the_table_sorts_and_links(visit, leukemia_results):
    page = visit(leukemia_results)
    first = page.locator("#terms td a").first
    assert first.get_attribute("href").endswith(f"/term/{first.inner_text()}")
    sizes = leukemia_results.term_size.sort_values().map("{:,}".format).tolist()
    arrow = "(title) => getComputedStyle(title, '::after').content"
    for expected, sign in ((sizes[::-1], "▼"), (sizes, "▲")):
        page.click("#terms th >> text='Size'")
        assert column(page, "Size") == expected[:25]
        assert sign in page.locator("#terms th >> text='Size'").evaluate(arrow)
    page.click("#terms th >> text='p'")
    assert_shows(column(page, "p")[0], leukemia_results.p_value.min())
    assert "▲" in page.locator("#terms th >> text='p'").evaluate(arrow)


def test_every_compared_term_can_be_opened(visit, cluster_results):
    page = visit(cluster_results)
    groups = {}
    for group in page.locator("#comparison details").all():
        group.locator("summary").click()
        groups[group.locator("summary b").inner_text()] = group.locator(
            "td:first-child"
        ).all_inner_texts()
    assert sorted(name for names in groups.values() for name in names) == sorted(
        cluster_results.name.unique()
    )
    assert "DNA replication" in groups["Shared by E2F_TARGETS and S_PHASE"]
    assert "defense response to virus" in groups["Particular to INTERFERON_ALPHA"]
    assert not any("NO" in title for title in groups)


def test_on_a_phone_each_term_stays_under_its_method(visit, leukemia_results):
    page = visit(leukemia_results)
    page.set_viewport_size({"width": 390, "height": 800})
    table = page.locator("#compare table").first
    titles, cells = (
        [each.bounding_box()["x"] for each in table.locator(part).all()] for part in ("th", "td")
    )
    assert titles[0] < titles[1] and cells == titles * (len(cells) // 2)


def test_what_is_cut_short_can_be_opened(visit, cluster_results, table_results):
    page = visit(cluster_results)
    page.click("#input summary >> text=HALLMARK_NO_RESPONSE")
    assert page.is_visible("#input >> text=nobody")
    page = visit(table_results)
    line = page.locator("#findings .ledger > details").first
    line.locator("summary").first.click()
    line.locator("summary", has_text="related terms").click()
    assert line.locator("td a").first.is_visible()
    page.locator("#terms .members button").first.click()
    assert len(column(page, "Symbols")[0].split(", ")) >= int(column(page, "Genes")[0]) > 5


def test_the_copied_methods_keep_their_reference_numbers(visit, table_results):
    page = visit(table_results)
    page.click("#copy")
    copied = page.evaluate("getSelection().toString()")
    assert "Gene Ontology [1, 2]" in copied and re.search(
        r"\n\[1] Ashburner.*\n+\[2] The Gene", copied
    )


@pytest.mark.parametrize("name", ["table_results", "cluster_results", "leukemia_results"])
def test_nothing_is_off_the_screen_of_a_phone(visit, request, name):
    page = visit(request.getfixturevalue(name))
    page.set_viewport_size({"width": 390, "height": 800})
    page.eval_on_selector_all("details", "(folds) => folds.forEach((fold) => (fold.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    beyond = page.eval_on_selector_all(
        "#findings .n, #terms td, svg, .genes > span",
        "(all) => all.filter((each) => each.getBoundingClientRect().right > 390).length",
    )
    assert beyond == 0


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="install Poppler's pdftotext")
def test_the_printed_page_is_whole(visit, table_results, tmp_path):
    page = visit(table_results)
    last_numbers = column(page, "Adjusted p")
    page.pdf(path=tmp_path / "printed.pdf", format="A4")
    printed = subprocess.check_output(
        ["pdftotext", "-raw", tmp_path / "printed.pdf", "-"], text=True
    )
    found, words = table_results[table_results.significant], set(re.split(r"[\s,]+", printed))
    assert [
        name for name in found.name if name.replace(" ", "") not in "".join(printed.split())
    ] == []
    assert set(found.symbols.iloc[0].split(", ")) <= words
    assert set(last_numbers) <= set(printed.partition("All terms")[2].split())
    assert printed.count("no score in the table") > 2
    for sheet in printed.split("\f"):
        headings = re.findall(
            r"flu\.\w+: (?:Biological process|Molecular function|Cellular component)", sheet
        )
        assert len(headings) == sheet.count("no score in the table")


def test_figure_is_saved_and_names_stay_text(visit, leukemia_results):
    name = "</script><img src=x onerror=alert(1)><!--"
    rows = leukemia_results.assign(name=name, genes=name, symbols=f'"{name}', study=name)
    rows.attrs = {}
    page = visit(rows)
    assert page.inner_text("h1") == name
    assert set(column(page, "Name")) == {name} and set(column(page, "Symbols")) == {f'"{name} '}
    with page.expect_download() as download:
        page.click("[data-save=dotplot]")
    assert name in ElementTree.parse(download.value.path()).getroot().itertext()


def test_a_report_shows_itself_in_a_notebook(browser, human, leukemia_results):
    page = browser.new_page()
    page.set_content(f"<h1>notebook</h1>{ontosift.report(leukemia_results, human)._repr_html_()}")
    frame = page.frame_locator("iframe")
    frame.locator("nav >> text=All terms").click()
    assert frame.locator("#count").inner_text() == f"Showing 25 of {len(leukemia_results)}"
    assert page.locator("h1").all_inner_texts() == ["notebook"]
    page.close()


def test_300_lists_give_a_light_page(visit, leukemia_results, tmp_path):
    best = leukemia_results.query("method == 'elim' and rank <= 30")
    rows = pd.concat([best.assign(study=f"list {n}") for n in range(300)])
    rows.attrs = {}
    page = visit(rows)
    assert "250 of 300 lists, 250 have findings" in page.inner_text(".lead")
    assert (tmp_path / "report.html").stat().st_size < 8e6
    assert page.evaluate("document.querySelectorAll('*').length") < 30_000
    page.select_option("[aria-label=List]", "list 299")
    assert matches(page, "GO:0050853") == 1 and column(page, "List") == ["list 299"]


def test_no_p_value_of_the_compared_methods_is_broken_over_lines(visit, human, example):
    methods = "classic,sift,elim,weight01,lea"
    options = {"background": example.background, "namespace": "BP", "method": methods, "top": 10}
    page = visit(ontosift.enrich(human, example.study, **options))
    page.set_viewport_size({"width": 1000, "height": 800})
    heights = page.eval_on_selector_all("#compare small", "(all) => all.map((e) => e.offsetHeight)")
    assert len(heights) == 50 and max(heights) < 25
