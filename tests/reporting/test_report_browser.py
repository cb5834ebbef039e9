"""The page in headless Chromium."""

import shutil
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import ontosift
from ontosift.reporting.report import report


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
    assert events == [file.as_uri()]


@pytest.fixture(scope="module")
def results(human, example):
    return ontosift.enrich(
        human, example.study, background=example.background, method="elim", namespace="BP,CC"
    )


def column(page, title):
    place = page.locator("#terms th").all_inner_texts().index(title) + 1
    return page.locator(f"#terms td:nth-child({place})").all_text_contents()


def test_table_searches_and_sorts(visit, results):
    page = visit(results)
    assert page.inner_text("#count") == f"Showing 25 of {len(results)}"
    first = page.locator("#terms td a").first
    assert first.get_attribute("href").endswith(f"/term/{first.inner_text()}")

    page.click("#terms th >> text='Size'")
    sizes = results.term_size.sort_values().map("{:,}".format).tolist()
    assert column(page, "Size") == sizes[::-1][:25]
    page.click("#terms th >> text='Size'")
    assert column(page, "Size") == sizes[:25]

    page.fill("#search", "cd79A  Receptor")
    wanted = results[results.genes.str.contains("CD79A") & results.name.str.contains("receptor")]
    assert 1 < len(wanted) < 25
    assert sorted(column(page, "Term")) == sorted(wanted.term)
    page.check("#only-significant")
    assert sorted(column(page, "Term")) == sorted(wanted.term[wanted.significant])
    page.fill("#search", "no such thing")
    assert page.inner_text("#count") == "No row matches."


def test_figure_is_saved_and_names_stay_text(visit, results):
    name = "</script><img src=x onerror=alert(1)><!--"
    rows = results.assign(name=name, genes=name, study=name)
    rows.attrs = {}
    page = visit(rows)
    assert page.inner_text("h1") == name
    assert set(column(page, "Name")) == set(column(page, "Genes")) == {name}
    with page.expect_download() as download:
        page.click("[data-save=dotplot]")
    assert name in ElementTree.parse(download.value.path()).getroot().itertext()


def test_200_lists_give_a_light_page(visit, results, tmp_path):
    rows = pd.concat([results.assign(study=f"list {n}") for n in range(200)])
    rows.attrs = {}
    page = visit(rows)
    assert "All 200 lists have findings" in page.inner_text(".lead")
    assert (tmp_path / "report.html").stat().st_size < 8e6
    assert page.evaluate("document.querySelectorAll('*').length") < 30_000
    page.fill("#search", "list 199 GO:0050853")
    assert column(page, "List") == ["list 199"]
