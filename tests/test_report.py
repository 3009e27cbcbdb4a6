"""The HTML report, in headless Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers import SAMPLES, require, run, sample, write_lines

pytestmark = pytest.mark.slow

HOSTILE = "</script><script>alert(1)</script> &amp; <img src=x> {{ 7*7 }}"
PARAGRAPH = "Chata je 10\u00a0km daleko. " + "Malý pes běží přes louku a hlasitě štěká. " * 19
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    names = {"ref": "ref", "careless": "<script>&amp;.txt", "reworded": "good.txt"}
    reference, *systems = (
        write_lines(folder / name, [*(sample("cs", own) * 3)[:-1], PARAGRAPH, HOSTILE])
        for own, name in names.items()
    )
    source = write_lines(folder / "source", [*sample("en") * 3, ""])
    arguments = [*systems, "-r", reference, "-l", "cs"]
    assert run("report", *arguments, "-s", source, "-o", folder / "report.html").returncode == 0
    return folder / "report.html", arguments


@pytest.fixture(scope="module")
def browser():
    require(path := shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, files):
    page, trouble = browser.new_page(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda problem: trouble.append(problem))
    page.on(
        "request", lambda request: request.url == files[0].as_uri() or trouble.append(request.url)
    )
    page.goto(files[0].as_uri())
    expect(page.locator("#status")).to_contain_text("37 of 37")
    yield page
    page.close()
    assert trouble == []


def listed(page):
    return [int(item.get_attribute("data-line")) for item in page.locator("details.line").all()]


def scores(cli, files, *options):
    return cli(
        "score",
        *files[1],
        "-m",
        "sempos",
        "-m",
        "sempos-tuned",
        "-m",
        "bleu",
        "--format",
        "json",
        *options,
    ).json


def test_the_numbers_equal_scores(cli, page, files):
    results = scores(cli, files, "--confidence", "--paired-bs")
    rows = [row.locator("td").all_inner_texts() for row in page.locator("#scores tbody tr").all()]
    for row, own in zip(rows, (results[3:], results[:3]), strict=True):
        assert row[1:] == [
            *("{:.2f} {:.2f}–{:.2f}".format(r["score"], *r["ci"]) for r in own),
            f"{own[0]['length_ratio']:.3f}",
        ]
    assert f"{results[3]['p']:.3f}" in page.inner_text("#significance")
    assert all(result["signature"] in page.inner_text("#signatures") for result in results)


def test_the_recall_chart_equals_explains_counts(cli, page, files):
    lines = cli("explain", *files[1][1:], "--worst", 37, "--format", "json").json
    matched, wanted = (
        sum(e["counts"].get("v", {}).get(key, 0) for e in lines) for key in ("matched", "reference")
    )
    expect(
        page.locator("#by-sempos .bar-row", has=page.get_by_role("button", name="v", exact=True))
    ).to_contain_text(f"A {100 * matched / wanted:.1f}%")


def test_search_ignores_case_and_accents_and_covers_the_source(page):
    page.fill("#search", "STAVENISTI")
    assert listed(page) == [10, 22, 34]
    page.fill("#search", "shopkeepers")
    assert listed(page) == [5, 17, 29]


def test_sorting(cli, page, files):
    b, _, _, a, _, _ = (result["segments"] for result in scores(cli, files, "--segments"))
    for order, key in (
        ("worst", lambda i: round(a[i - 1], 2)),
        ("b-wins", lambda i: round(a[i - 1], 2) - round(b[i - 1], 2)),
    ):
        page.select_option("#sort", order)
        assert listed(page) == sorted(range(1, 38), key=key)[:30]
    page.select_option("#sort", "bleu-lower")
    assert a[listed(page)[0] - 1] == 100 and listed(page)[0] != 37
    page.click("#more")
    assert len(listed(page)) == 37


def test_filtering_by_a_lemma_and_by_a_class(page):
    page.locator("#most-missed").get_by_role("button", name="trhlina").click()
    assert listed(page) == [6, 18, 30]
    page.select_option("#filter", label="A missed v")
    assert 6 in listed(page) and 1 not in listed(page)


def test_a_tree_opens_by_keyboard_with_links_and_tuned_terms(page):
    line = page.locator("[data-line='30']")
    line.locator("summary").first.focus()
    page.keyboard.press("Enter")
    expect(line.locator("svg.trees")).to_have_count(2)
    assert (
        "trhliny" in line.locator("mark.missing").all_inner_texts()
        and line.locator("path.link").count() > 5
    )
    page.select_option("#metric", "sempos-tuned")
    expect(line).to_contain_text("trhlina – prasklina")
    expect(line).to_contain_text("missing letters")


def test_markup_in_segments_and_file_names_stays_text(page):
    page.fill("#search", "alert")
    page.click("details.line > summary")
    expect(page.locator("svg.trees")).to_have_count(2)
    assert HOSTILE in page.inner_text("summary") and "<script>&amp;.txt" in page.inner_text(
        "#scores"
    )
    assert page.locator("img").count() == 0


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.click("[data-line='2'] > summary")
    expect(page.locator("svg.trees")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_bad_output_path_is_refused_before_the_work(cli, tmp_path):
    reference = SAMPLES / "cs/ref.txt"
    cli(
        "report", reference, "-r", reference, "-l", "cs", "-o", tmp_path / "no/report.html"
    ).refuses("folder does not exist")


def test_a_kind_of_error_leads_to_its_lines_with_the_finding_marked(page):
    page.click("#kinds [data-system='0'][data-kind='number']")
    assert listed(page) == [2, 14, 26]
    line = page.locator("[data-line='2']")
    assert {"450 milionů", "540 milionů"} <= set(
        line.locator("mark.finding.major").all_inner_texts()
    )
    expect(line).to_contain_text('"540 milionů" should be "450 milionů"')
    assert page.locator("svg.trees").count() == 0


def test_a_missed_lemma_lists_only_lines_that_lack_it(page):
    page.select_option("#system-a", "0")
    page.locator("#most-missed").get_by_role("button", name="most", exact=True).click()
    assert listed(page) == [1, 8, 13, 20, 25, 32]


def test_search_finds_a_no_break_space_and_a_lines_number(page):
    page.fill("#search", "10 km daleko")
    assert (
        listed(page) == [36]
        and page.locator("mark.hit").first.text_content() == "10\u00a0km daleko"
    )
    page.fill("#search", "17")
    assert listed(page)[0] == 17 and page.locator("mark.hit").first.inner_text() == "17"


def test_reloading_and_going_back_keep_the_view(page):
    page.select_option("#sort", "worst")
    page.fill("#search", "most")
    page.click("details.line > summary")
    expect(page).to_have_url(re.compile("open="))
    view = listed(page)
    page.reload()
    expect(page.locator("details.line[open]")).to_have_count(1)
    assert listed(page) == view and page.input_value("#search") == "most"
    page.go_back()
    expect(page.locator("#search")).to_have_value("")
    assert page.input_value("#sort") == "worst" and len(listed(page)) == 30


def test_another_system_or_metric_keeps_the_place(page):
    page.click("#more")
    line = page.locator("[data-line='31']")
    line.evaluate("item => item.scrollIntoView()")
    top = line.bounding_box()["y"]
    for control, value in (("#metric", "bleu"), ("#system-a", "0")):
        page.select_option(control, value)
        assert len(listed(page)) == 37 and line.bounding_box()["y"] == pytest.approx(top, abs=45)


def test_the_systems_can_be_ranked_by_another_metric(page):
    before = page.locator("#scores tbody th").all_inner_texts()
    page.click("[data-rank='bleu']")
    assert page.locator("#scores tbody th").all_inner_texts() == before[::-1]
    assert before[1] in page.locator("#significance tbody th").first.inner_text()


def test_terms_and_labels_are_explained_in_place(page):
    page.select_option("#metric", "sempos-tuned")
    page.click("[data-line='4'] > summary")
    detail = page.locator("[data-line='4'] .detail")
    for phrase in ("a negation lost or added", "ACT: actor", "only in the reference"):
        expect(detail).to_contain_text(phrase)
    assert "0.00" not in detail.locator("td").all_inner_texts()


def test_a_paragraphs_trees_wait_to_be_asked_for(page):
    page.fill("#search", "36")
    page.click("[data-line='36'] > summary")
    expect(page.locator("svg.trees")).to_have_count(2)
    expect(page.locator("svg.trees").first).to_be_hidden()
    page.locator(".tree-view > summary").first.click()
    assert (
        page.locator(".tree-view .scrolls").first.bounding_box()["height"]
        < page.viewport_size["height"]
    )
