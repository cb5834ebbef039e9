"""Remake docs/images/report.png from the bundled leukemia data. It needs Chromium on PATH."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import ontosift

data = ontosift.example_data()
results = ontosift.enrich(
    data.human_index, data.study, background=data.background, namespace="BP", name="leukemia"
)
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    file = Path(scratch, "report.html")
    ontosift.report(results, data.human_index).save(file)
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
    )
    page = browser.new_page(viewport={"width": 1240, "height": 800})
    page.goto(file.as_uri())
    last = page.locator("#figures").bounding_box()
    area = {"x": 0, "y": 0, "width": 1240, "height": last["y"] + last["height"] + 14}
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True, clip=area)))
small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
small.save(Path(__file__).parents[1] / "docs" / "images" / "report.png", optimize=True)
