"""The HTML report, in headless Chromium and, where it is installed, Firefox."""

import csv
import json
import operator
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import sempos
from helpers import SAMPLES, require, run, sample, write_lines

pytestmark = pytest.mark.slow

HOSTILE = "</script><script>alert(1)</script> &amp; <img src=x> {{ 7*7 }}"
PARAGRAPH = "Chata je 10\u00a0km „daleko“. " + "Malý pes běží přes louku a hlasitě štěká. " * 19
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
    source = write_lines(folder / "source", [*(sample("en") * 3)[:-1], "", ""])
    arguments = [*systems, "-r", reference, "-s", source, "-l", "cs"]
    assert run("report", *arguments, "-o", folder / "report.html").returncode == 0
    return folder / "report.html", arguments


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    path = shutil.which(request.param)
    if request.param == "firefox" and not path:
        pytest.skip("Firefox is not installed")
    require(path, "Chromium")
    options = {"args": QUIET} if request.param == "chromium" else {"channel": "moz-firefox"}
    with sync_playwright() as playwright:
        yield getattr(playwright, request.param).launch(executable_path=path, **options)


@pytest.fixture
def visit(browser):
    """Opens a report, which may neither complain nor ask for anything."""
    context, trouble = browser.new_context(), []

    def opened(path, address=""):
        page = context.new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda problem: trouble.append(problem))
        page.on(
            "request",
            lambda asked: (
                asked.url.startswith((path.as_uri(), "blob:")) or trouble.append(asked.url)
            ),
        )
        page.goto(path.as_uri() + address)
        page.wait_for_selector("#status[data-count]")
        return page

    yield opened
    context.close()
    assert trouble == []


@pytest.fixture
def page(visit, files):
    return visit(files[0])


def listed(page):
    return page.locator(".line").evaluate_all("lines => lines.map(line => +line.dataset.number)")


def downloaded(page, button, folder):
    if page.context.browser.browser_type.name != "chromium":
        # Playwright does not see Firefox's downloads.
        page.evaluate("void (URL.createObjectURL = blob => (window.made = blob) && '#')")
        page.evaluate(
            "void (HTMLAnchorElement.prototype.click = function () { window.link = this; })"
        )
        page.click(button)
        path = folder / page.evaluate("link.download")
        path.write_bytes(page.evaluate("made.text()").encode())
        return path
    with page.expect_download() as waiting:
        page.click(button)
    waiting.value.save_as(path := folder / waiting.value.suggested_filename)
    return path


def test_the_numbers_and_the_verdict_equal_those_of_score(cli, page, files):
    options = "-m", "sempos-deep", "-m", "sempos", "-m", "bleu", "--confidence", "--fail-if-worse"
    result = cli("score", *files[1], *options, "--format", "json")
    results, rows = json.loads(result.out), page.locator("#scores tbody tr").all()
    for row, of_system in zip(rows, (results[3:], results[:3]), strict=True):
        shown = ["{:.2f}\n{:.2f}–{:.2f}".format(r["score"], *r["ci"]) for r in of_system]
        assert row.locator("td").all_inner_texts()[:3] == shown
    assert all(r["signature"] in page.inner_text("#signatures") for r in results)
    sentence = page.inner_text("#sentence")
    assert sentence.startswith("good is better than <script>&amp; by")
    assert sentence.partition(" by ")[2] in result.err


COUNTS = """async () => {
  const links = () => [...document.querySelectorAll("a[data-count]")];
  const [start, seen] = [location.hash, []];
  for (let i = 0; i < links().length; i++) {
    const [count, title] = [+links()[i].dataset.count, links()[i].title];
    links()[i].click();
    let [lines, unmarked] = [0, 0];
    for (let next = {click() {}}; next; next = document.querySelector("[rel=next]")) {
      next.click();
      for (const line of document.querySelectorAll(".line")) {
        lines++;
        unmarked += !line.querySelector(".counted") && !location.hash.includes("-wins");
      }
    }
    seen.push([title, count, lines, unmarked]);
    history.replaceState(null, "", start || "#");
    dispatchEvent(new Event("popstate"));
  }
  return seen;
}"""


@pytest.mark.parametrize("with_reference", [True, False])
def test_each_count_of_a_real_set_is_the_length_of_its_list(visit, data, tmp_path, with_reference):
    folder = data / "modern/train/wmt24.en-cs"
    names = (
        "source.txt",
        "ref.A.txt",
        "systems/IKUN-C.txt",
        "systems/Aya23.txt",
        "systems/GPT-4.txt",
    )
    source, reference, *systems = (
        write_lines(tmp_path / name, list(sempos.read_lines(folder / name))[::14]) for name in names
    )
    anchors = "-s", source, *["-r", reference] * with_reference
    assert run("report", *systems, *anchors, "-l", "cs", "-o", tmp_path / "r.html").returncode == 0
    counts = visit(tmp_path / "r.html", "#a=0").evaluate(COUNTS)
    assert len(counts) > 30 and max(count for _, count, _, _ in counts) > 5
    assert [row for row in counts if row[1:] != [row[1], row[1], 0]] == []


def test_a_kind_of_error_leads_to_its_lines_with_the_finding_marked(page):
    page.locator("#kinds [data-kind='number'] td").nth(2).locator("a").click()
    assert sorted(listed(page)) == [2, 14, 26]
    line = page.locator("[data-number='2']")
    assert {"450 milionů", "540 milionů"} <= set(line.locator("mark.counted").all_inner_texts())
    expect(line).to_contain_text('"540 milionů" should be "450 milionů"')
    expect(page.locator("#status")).to_be_in_viewport()


def test_missed_words_are_telling_ones_and_follow_the_metric(page):
    page.select_option("#metric", "sempos")
    lemmas = [text.split()[0] for text in page.locator("#most-missed li").all_inner_texts()]
    assert lemmas and not {"být", "mít", "#perspron", "ten"} & set(lemmas)
    expect(page.locator("#words-note")).to_contain_text("that sempos matched")


def test_the_recall_chart_equals_explains_counts(cli, page, files):
    lines = cli("explain", *files[1][1:], "--worst", 37, "-m", "sempos", "--format", "json").json
    matched, wanted = (
        sum(e["counts"].get("v", {}).get(key, 0) for e in lines) for key in ("matched", "reference")
    )
    page.select_option("#metric", "sempos")
    expect(page.locator("#by-class [data-label='v']")).to_contain_text(
        f"A {100 * matched / wanted:.1f}%"
    )


def test_search_ignores_case_accents_spaces_and_the_style_of_quotes(page):
    for query, lines in (
        ("STAVENISTI", [10, 22, 34]),
        ("shopkeepers", [5, 17, 29]),
        ('10 km "daleko"', [36]),
    ):
        page.fill("#search", query)
        assert sorted(listed(page)) == lines
    assert page.locator("mark.hit").first.text_content() == "10\u00a0km „daleko“"
    page.fill("#search", "17")
    assert listed(page)[0] == 17


def test_sorting_and_pages(cli, page, files):
    b, a = (
        r["segments"]
        for r in cli("score", *files[1], "-m", "bleu", "--segments", "--format", "json").json
    )
    page.select_option("#metric", "bleu")
    page.select_option("#a", label="good")
    page.select_option("#sort", "worst")
    first = listed(page)
    page.click("[rel=next]")
    assert first + listed(page) == sorted(range(1, 38), key=lambda i: round(a[i - 1], 2))
    page.select_option("#sort", "b-wins")
    assert b[listed(page)[0] - 1] - a[listed(page)[0] - 1] == pytest.approx(
        max(map(operator.sub, b, a)), abs=0.02
    )


BACK = "new Promise(done => { addEventListener('popstate', () => done()); history.back(); })"


def view(page):
    values = [
        page.input_value(f"#{name}") for name in ("a", "b", "metric", "show", "sort", "search")
    ]
    return (
        values,
        page.inner_text("#sentence"),
        listed(page),
        page.locator(".opener[aria-expanded=true]").count(),
    )


def test_back_reload_and_a_link_give_the_same_view(page, visit, files):
    views = [view(page)]
    for control, value in (("#a", "0"), ("#metric", "bleu"), ("#sort", "line")):
        page.select_option(control, value)
        views.append(view(page))
    for button in ("[rel=next]", ".opener"):
        page.locator(button).first.click()
        views.append(view(page))
    assert len({str(seen) for seen in views}) == 6
    assert view(visit(files[0], "#" + page.url.partition("#")[2])) == views[-1]
    page.reload()
    expect(page.locator(".detail")).to_be_in_viewport()
    for earlier in views[::-1]:
        assert view(page) == earlier
        if earlier is not views[0]:
            page.evaluate(BACK)


def test_a_damaged_address_gives_the_usual_view(page, visit, files):
    assert view(visit(files[0], "#a=9&metric=x&show=zz:1&sort=constructor&page=-4&open=x")) == view(
        page
    )


@pytest.mark.parametrize(
    ("metric", "phrases"),
    [
        ("sempos-deep", ["the penalty for likely errors", "ACT: actor", "only in the reference"]),
        ("sempos", ["Matched", "noun"]),
        ("bleu", ["matched 4-grams", "An n-gram is"]),
    ],
)
def test_an_opened_line_shows_the_chosen_metrics_workings(visit, files, metric, phrases):
    detail = visit(files[0], f"#metric={metric}&sort=line&open=4").locator(".detail")
    for phrase in (f"on {metric}", *phrases):
        expect(detail).to_contain_text(phrase)


def test_decisions_by_keys_outlive_a_reload_and_steer_check(cli, page, files, tmp_path, visit):
    page.select_option("#a", "0")
    page.select_option("#show", "major:number")
    page.keyboard.press("Escape")
    for key in "jda":
        page.keyboard.press(key)
    page.reload()
    expect(page.locator("[data-decision=dismissed]")).to_have_count(1)
    expect(page.locator("[data-decision=accepted] [aria-pressed=true]")).to_have_text("Accept")
    table = downloaded(page, "#export", tmp_path)
    rows = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    [dismissed] = [row for row in rows if row["decision"] == "dismissed"]
    assert len(rows) == 2 and "450" in dismissed["source"] and "540" in dismissed["translation"]
    before, after = (
        cli("check", *files[1], *more, "--format", "json").json
        for more in ([], ["--dismissed", table])
    )
    assert {f["text"] for f in before if f not in after} == {"540 milionů"}
    copy = visit(downloaded(page, "#save", tmp_path))
    assert view(copy) == view(page) and copy.locator("[data-decision=dismissed]").count() == 1


def test_an_exported_cell_is_no_formula(visit, tmp_path):
    output, source = (
        write_lines(tmp_path / n, [t]) for n, t in (("o", "=1+1 souborů"), ("s", "@x has %s files"))
    )
    assert (
        run("report", output, "-s", source, "-l", "en-cs", "-o", tmp_path / "r.html").returncode
        == 0
    )
    page = visit(tmp_path / "r.html")
    page.get_by_role("button", name="Dismiss").first.click()
    [row] = csv.DictReader(
        downloaded(page, "#export", tmp_path).read_text(encoding="utf-8-sig").splitlines()
    )
    assert (row["translation"], row["source"]) == ("'=1+1 souborů", "'@x has %s files")


def test_markup_in_segments_and_file_names_stays_text(page):
    page.fill("#search", "alert")
    page.click(".opener")
    expect(page.locator("svg.trees")).to_have_count(2)
    assert HOSTILE in page.inner_text(".line") and "<script>&amp;" in page.inner_text("#scores")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("width", [360, 800, 1300])
def test_everything_fits_the_window_and_headers_stay_in_sight(page, width):
    page.set_viewport_size({"width": width, "height": 300})
    page.locator(".opener").first.click()
    expect(page.locator("svg.trees")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.locator("#kinds tbody tr").last.evaluate("row => row.scrollIntoView({block: 'end'})")
    expect(page.locator("#kinds thead")).to_be_in_viewport(ratio=0.95)


def test_a_paragraphs_trees_wait_to_be_asked_for(visit, files):
    page = visit(files[0], "#search=36&open=36")
    expect(page.locator("svg.trees")).to_have_count(2)
    expect(page.locator("svg.trees").first).to_be_hidden()
    page.locator(".tree-view > summary").first.click()
    assert (
        page.locator(".tree-view .scrolls").first.bounding_box()["height"]
        < page.viewport_size["height"]
    )


def test_a_bad_output_path_is_refused_before_the_work(cli, tmp_path):
    reference = SAMPLES / "cs/ref.txt"
    cli(
        "report", reference, "-r", reference, "-l", "cs", "-o", tmp_path / "no/report.html"
    ).refuses("folder does not exist")


def focused(page):
    return page.evaluate("document.activeElement.closest('li.finding')?.dataset.key")


def decided(page, folder):
    table = downloaded(page, "#export", folder).read_text(encoding="utf-8-sig")
    return sorted(row["decision"] for row in csv.DictReader(table.splitlines()))


def test_choosing_b_by_keys_leaves_a_and_is_one_step(visit, tmp_path):
    lines = sample("cs")
    systems = [
        write_lines(tmp_path / name, [*lines[:-i], *["Ne."] * i])
        for i, name in enumerate("wxyz", 1)
    ]
    path = tmp_path / "r.html"
    assert (
        run(
            "report", *systems, "-r", SAMPLES / "cs/ref.txt", "-l", "cs", "-m", "ter", "-o", path
        ).returncode
        == 0
    )
    page = visit(path, "#a=1&b=0")
    assert page.locator("#scores td.cluster").first.inner_text() == "1"
    steps = page.evaluate("history.length")
    page.focus("#b")
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    assert (page.input_value("#a"), page.input_value("#b")) == ("1", "3")
    assert page.evaluate("history.length") == steps + 1


@pytest.mark.parametrize("section", ["verdict", "ranking", "errors", "review", "words"])
def test_a_link_a_reload_and_back_lead_to_the_section(page, visit, files, section):
    page.click(f"[data-section={section}]")
    heading = f"#{section} h2"
    expect(visit(files[0], "#" + page.url.partition("#")[2]).locator(heading)).to_be_in_viewport()
    page.reload()
    expect(page.locator(heading)).to_be_in_viewport()
    page.click(f"[data-section={'ranking' if section == 'words' else 'words'}]")
    page.evaluate(BACK)
    expect(page.locator(heading)).to_be_in_viewport()


def test_two_tabs_export_each_others_decisions(visit, files, tmp_path):
    first, second = (visit(files[0], "#a=0&show=major") for _ in range(2))
    for page, keys in ((first, "jd"), (second, "jja")):
        for key in keys:
            page.keyboard.press(key)
    expect(first.locator("[data-decision=accepted]")).to_have_count(1)
    assert decided(first, tmp_path) == decided(second, tmp_path) == ["accepted", "dismissed"]


def test_the_place_is_kept_and_only_undo_erases(visit, files, tmp_path):
    page = visit(files[0], "#a=0&show=major:number")
    for key in "ja":
        page.keyboard.press(key)
    second = focused(page)
    page.keyboard.press("o")
    assert focused(page) == second
    for key in "jaaa":
        page.keyboard.press(key)
    assert decided(page, tmp_path) == ["accepted", "accepted"]
    page.locator("[data-decision=accepted]").last.focus()
    page.keyboard.press("u")
    assert decided(page, tmp_path) == ["accepted"]


def test_keys_follow_the_filter_across_pages(cli, visit, files, tmp_path):
    system, reference = (
        write_lines(tmp_path / name, sample("cs", name) * 8) for name in ("careless", "ref")
    )
    assert cli("report", system, "-r", reference, "-l", "cs", "-o", tmp_path / "a.html").status == 0
    page = visit(tmp_path / "a.html", "#a=0&show=any&sort=line")
    page.keyboard.press("n")
    page.keyboard.press("j")
    assert "page=2" in page.url
    first = focused(page)
    page.keyboard.press("k")
    assert "page=2" not in page.url and focused(page) not in (first, None)
    page.keyboard.press("j")
    assert focused(page) == first
    page = visit(files[0], "#a=0&show=major:number")
    for _ in range(4):
        page.keyboard.press("j")
        expect(page.locator("li.finding:focus")).to_contain_text("major number")
        assert page.locator("mark.pointed").first.inner_text() in ("450 million", "450 milionů")


def test_decisions_on_b_are_counted_and_a_dismissed_finding_is_not_marked(visit, files):
    page = visit(files[0], "#show=only&of=b&search=540")
    marks = page.locator("mark.found").count()
    for key in "jd":
        page.keyboard.press(key)
    expect(page.locator("#decided")).to_contain_text("0 findings accepted, 1 finding dismissed")
    assert page.locator("mark.found").count() < marks


def test_a_search_says_what_the_filter_hides(visit, files):
    page = visit(files[0], "#show=major:number&search=stavenisti")
    expect(page.locator("#status")).to_contain_text("hides 3 lines")
    page.get_by_text("Search without it").click()
    assert sorted(listed(page)) == [10, 22, 34]


def test_a_phone_held_sideways_has_room_and_the_ways_out(page):
    page.set_viewport_size({"width": 800, "height": 360})
    page.locator(".line").nth(8).scroll_into_view_if_needed()
    for at_hand in ("[data-section=words]", "[rel=next]"):
        expect(page.locator(at_hand)).to_be_in_viewport()
    expect(page.locator("#choice")).not_to_be_in_viewport()


def test_a_catalogue_with_ids_and_no_reference_can_be_reviewed(cli, visit, tmp_path):
    entries = ['msgid "Hello, %s\\n" msgstr "Ahoj\\n"', 'msgid "Save" msgstr ""']
    path = write_lines(tmp_path / "cs.po", entries)
    assert run("report", path, "-l", "cs", "-o", tmp_path / "r.html").returncode == 0
    page = visit(tmp_path / "r.html")
    expect(page.locator("header")).to_contain_text("1 untranslated")
    for key in "jd":
        page.keyboard.press(key)
    gate = "check", path, "-l", "cs", "--kind", "markup", "--fail-on", "major"
    assert cli(*gate).status == 1
    assert cli(*gate, "--dismissed", downloaded(page, "#export", tmp_path)).status == 0
