"""The explorer in a real browser."""

import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from entrawl.web.rendering import name_list, song_list
from extractors.lists import read_names
from extractors.lyrics.song_lists import read_songs
from extractors.lyrics.values import Song
from tests.support.commands import eventually
from tests.support.explorer import HOSTILE, Server

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*",
]
PAGES = [
    *("/", "/entities", "/entities/Q1", "/entities/Q2", "/entities/Q666", "/songs", "/categories"),
    *("/collection", "/jobs", "/api", "/nowhere", "/documents?q=trap", "/documents/3"),
    "/categories/{cooccur}",
    *(f"/jobs/{{{kind}}}" for kind in ("entity", "song", "cooccur", "crawl", "evaluate")),
    *(f"/new/{kind}" for kind in ("song", "cooccur", "crawl", "evaluate")),
    *(f"{start}{quote(HOSTILE)}" for start in ("/search?q=", "/new/entity?names=", "/entities/Q1?tag=")),
    "/categories/{cooccur}/name?name=Trapper",
    "/lyrics?artist=Trapper&title=Trap",
    "/lyrics?artist=The+Tin+Herons&title=Slack+Water",
]
INSPECTION = """() => ({
    owned: window.owned ?? document.querySelector("img, main script")?.outerHTML ?? null,
    reordered: document.body.textContent.includes("\u202e"),
    schemes: [...document.querySelectorAll("a[href]")]
        .map((link) => link.getAttribute("href")).filter((href) => !/^(https?:|\\/[^/]|\\/$|#)/.test(href)),
    unnamed: [...document.querySelectorAll("input:not([type=hidden]), select, textarea, a, button")]
        .filter((one) => !(one.labels?.length || one.ariaLabel || one.title || one.textContent.trim()))
        .map((one) => one.outerHTML),
    overflow: document.documentElement.scrollWidth - innerWidth,
    headings: document.querySelectorAll("h1").length,
})"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def page(browser, server):
    complaints = []
    with browser.new_context(base_url=server.url) as context:
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda said: "status of 40" in said.text or complaints.append(said.text))
        yield page
    assert complaints == []


@pytest.fixture
def plain_page(browser, server):
    with browser.new_context(base_url=server.url, java_script_enabled=False) as context:
        yield context.new_page()


def test_every_page_keeps_hostile_text_as_text_and_fits_a_phone(page, jobs):
    page.set_viewport_size({"width": 360, "height": 700})
    sound = {"owned": None, "reordered": False, "schemes": [], "unnamed": [], "overflow": 0, "headings": 1}
    for path in PAGES:
        assert page.goto(path.format(**jobs)).status == (404 if path == "/nowhere" else 200), path
        assert page.evaluate(INSPECTION) == sound, path
    page.goto("/entities/Q666")
    expect(page.locator("h1")).to_contain_text("<script>window.owned=1</script>")


def test_suggestions_by_keyboard(page):
    page.goto("/jobs")
    page.keyboard.type("/trap")
    expect(page.get_by_role("option")).to_contain_text("<script>")
    page.keyboard.press("Escape")
    expect(page.get_by_role("option")).to_have_count(0)
    page.get_by_role("combobox").fill("ac/")
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("AC/DC {100%}?#")


def test_a_timeline_opens_the_archived_copy_or_the_stored_text(page):
    page.goto("/entities/Q1")
    page.get_by_title("2009: the Wayback").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("The copy of 2012")
    for year, words in (2003, "First lessons"), (2005, "A first concert"):
        page.goto("/entities/Q1")
        page.get_by_title(f"{year}: the text").click()
        expect(page.locator("article")).to_contain_text(words)


def test_searching_and_filtering_need_no_script(plain_page):
    page, rows = plain_page, plain_page.locator(".uris > li")
    page.goto("/search?q=mira+vos")
    page.get_by_role("link", name="Mira Voss").click()
    expect(rows).to_have_count(25)
    page.get_by_text("Next page").click()
    expect(rows).to_have_count(7)
    for control, uri in [
        (page.get_by_title("2012: 1 URI"), "voss.example"),
        (page.get_by_role("link", name="1 dead link"), "pages.example"),
        (page.get_by_role("link", name="music"), "voss.example"),
        (page.get_by_role("link", name="wikipedia"), "pages.example"),
    ]:
        control.click()
        expect(rows).to_contain_text(uri)
        page.get_by_label("Remove the filter").click()
    page.locator(".graph a").get_by_text("Lantern Quartet", exact=True).click()
    expect(page.get_by_text("No URIs yet")).to_be_visible()


def test_curating_needs_no_script(plain_page):
    page, changed = plain_page, plain_page.locator("#changed")
    page.goto("/entities/Q1")
    for label, value in (
        ("Address", "new.example/a"),
        ("Vote", "1"),
        ("Tags", "live set, tour"),
        ("Your", "Zoë"),
    ):
        page.locator("#add").get_by_label(label).fill(value)
    page.get_by_role("button", name="Add").click()
    expect(changed.locator("summary")).to_contain_text("user 1 #live-set #tour")
    expect(changed.locator(".rank")).to_have_text("33")
    changed.locator("summary").click()
    changed.get_by_label("Vote").fill("10")
    changed.get_by_role("button", name="Save").click()
    expect(changed.locator(".rank")).to_have_text("2")
    changed.locator("summary").click()
    changed.get_by_role("button", name="Hide").click()
    page.get_by_role("link", name="hidden URIs").click()
    page.locator("summary").click()
    expect(page.locator(".drawer")).to_contain_text("Zoë")
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(".axis h2")).to_have_text("32 URIs")


def test_the_stored_text_of_an_edited_page_is_its_latest(server):
    assert "Mended" in server(server("/stored?url=edited.example").headers["Location"]).text


def test_uris_download_as_csv(server):
    answer = server("/entities/Q3/uris.csv")
    assert "http://arabic.example/" in answer.text
    assert quote("ميرا فوس") in answer.headers["Content-Disposition"]


def test_right_to_left_text_and_the_dark_scheme(page):
    page.goto("/entities/Q3")
    for selector in ("h1 bdi", ".uris h3 bdi", ".snippet"):
        expect(page.locator(selector)).to_have_css("direction", "rtl")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_css("background-color", "rgb(22, 25, 26)")


def test_a_song_shows_its_disputes_and_outliers(page, jobs):
    page.goto("/search?q=the+tin")
    page.get_by_role("link", name="Slack Water").click()
    assert "fairy" in page.locator(".lyrics mark", has_text="ferryman").get_attribute("title")
    assert {"fairy", "man", "girls"} < set(page.locator(".versions mark").all_inner_texts())
    expect(
        page.locator(".outliers li", has_text="shares too little").locator(".address").last
    ).to_contain_text("programme")


def test_a_count_opens_its_snippets(page, jobs):
    page.goto(f"/categories/{jobs['cooccur']}")
    page.locator("tr", has=page.locator("th", has_text="Gravel Choir")).locator(".shade5 a").click()
    expect(page.locator(".quotation", has_text="the slowest").locator("mark").last).to_have_text(
        "heavy metal"
    )
    expect(page.locator(".graph")).to_contain_text("Sleet")


def test_the_collection_plots_the_evaluation(page, server):
    quality = next(row for row in server("/api/evaluation").json["quality"] if row["source"] == "bookmarks")
    page.goto("/collection")
    row = page.locator("section", has_text="Rank among the others").locator("tr", has_text="bookmarks")
    expect(row.locator("td")).to_have_text([f"{quality['mrr']:.3f}", f"{quality['ndcg']:.3f}"])


def test_an_uploaded_list_is_estimated_run_and_retried(page, web):
    pasted, saved = (
        web.page("live", f"/{name}", name.title(), status=status)
        for name, status in [("kept", 200), ("down", 500)]
    )
    page.goto("/new/crawl")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_contain_text("empty")
    page.locator("textarea").fill(pasted)
    table = f"Title;URL\r\nÉté;{saved}\r\n".encode("utf-16")
    page.get_by_label("URLs from a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": table}
    )
    page.get_by_role("button", name="Estimate").click()
    expect(page.get_by_role("status")).to_contain_text("3 requests")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#heading .state")).to_have_text("done")
    expect(page.locator("#results")).to_contain_text("Kept")
    expect(page.locator("#progress")).to_contain_text("HTTP 500")
    web.page("live", "/down", "Mended")
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#results")).to_contain_text("Mended")


@pytest.mark.parametrize(
    ("kind", "fields", "result"),
    [
        ("entity", "names=Oda+Brandt&dates=0&sources=wikidata", "/entities/Q77"),
        ("song", "songs=The+Tin+Herons+-+Slack+Water", "confidence"),
        ("cooccur", "instances=Sleet&categories=rock&synonyms=rock,metal&sources=searxng", "rock"),
        ("evaluate", "engine=searxng&sample=1", "entities asked about"),
    ],
)
def test_each_form_enqueues_its_job(server, jobs, kind, fields, result):
    job = server(f"/new/{kind}", fields).headers["Location"]
    eventually(lambda: "The job is done" in server(job).text)
    assert result in server(job).text


@pytest.mark.parametrize("kind", ["cooccur", "evaluate"])
def test_a_form_offers_the_engines(page, kind):
    page.goto(f"/new/{kind}")
    assert page.get_by_label("Engine").select_option("searxng") == ["searxng"]


@pytest.mark.parametrize("name", ["Mira Voss", "Artist", "# 1 Dads", '"Heroes"'])
def test_a_form_that_is_filled_in_gives_the_name_back(name):
    assert read_names(name_list(name)) == [name]
    assert read_songs(song_list(name, name)) == [Song(name, name)]


def test_a_new_user_signs_in_to_helpful_pages_and_follows_a_job_live(entrawl, web, page):
    # `page` comes last so that it closes before this server stops.
    server = Server(entrawl, "--no-workers", ENTRAWL_TOKEN="correct-horse-battery")
    page.goto(f"{server.url}/collection")
    page.get_by_label("Token").fill("correct-horse-battery")
    page.keyboard.press("Enter")
    expect(page.locator(".empty")).to_contain_text("entrawl import")
    for section in ("Entities", "Songs", "Categories", "Jobs"):
        page.get_by_role("link", name=section, exact=True).click()
        expect(page.locator(".empty a")).to_have_count(1)
    page.goto(f"{server.url}/new/crawl?urls={web.site('brandt')}")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#heading .state")).to_have_text("queued")
    server("/api/jobs/1/cancel", b"", Authorization="Bearer correct-horse-battery")
    expect(page.locator("#heading .state")).to_have_text("cancelled")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Token")).to_be_visible()
