"""The desk in Chromium."""

from playwright.sync_api import expect

from statwire.generator.newsroom.desk.guard import Access
from statwire.generator.newsroom.desk.publisher import Publisher
from statwire.generator.newsroom.review import Action
from statwire.generator.newsroom.stories import Edit
from support.browser import PHONE, overflows, tab
from support.eurostat_server import api_tsv
from support.newsroom import act, entry, story_id

MARKUP = "</textarea></option><img src=x onerror=x()><b id=own>{{7*7}}"
ONE_STORY = ("--lang", "en", "--place", "FI")

expect.set_options(timeout=30_000)


def choose(page, label, value):
    with page.expect_navigation():
        page.get_by_role("combobox", name=label).select_option(value)


def press(page, text):
    with page.expect_navigation():
        page.get_by_text(text, exact=True).click()


def upload(page, name, content):
    with page.expect_navigation():
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Upload a file").set_input_files(file)


def open_story(page, desk, editor="first editor"):
    page.goto(f"{desk.url}/queue/{story_id()}")
    page.get_by_label("Your name").fill(editor)


def test_the_playground_sets_languages_and_variation_side_by_side(page, desk):
    page.goto(f"{desk.url}/?variation=off")
    choose(page, "Dataset", "debt")
    choose(page, "Place", "IT")
    choose(page, "Period", "2023")
    expect(page.locator(".chart svg")).to_have_count(2)
    page.locator(".text .sentence").first.click()
    expect(page.locator(".evidence:visible")).to_contain_text("2023")

    press(page, "Deutsch")
    german, english = page.locator(".story h1").all()
    assert (
        english.inner_text()
        == desk.report("debt", place="IT", period=2023).json()["headline"]["text"]
    )
    assert german.bounding_box()["y"] == english.bounding_box()["y"]

    press(page, "Compare")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    plain, varied = page.locator(".story[lang=en] .text").all()
    assert plain.locator(".sentence mark").count() == 0 < varied.locator(".sentence mark").count()

    choose(page, "Dataset", "unemployment")
    expect(page.locator(".kicker").first).to_contain_text("Italien")


def test_a_file_of_several_series_asks_which_one(page, desk):
    rows = {
        f"A,PC,{kind},{geo}": ["1.5", value]
        for kind, value in (("CAT", "2.5"), ("DOG", "3.5"))
        for geo in ("FI",)
    }
    page.goto(f"{desk.url}/?variation=off")
    upload(page, "pets.tsv", api_tsv("freq,unit,pet,geo", ["2023", "2024"], rows).encode())
    expect(page.locator(".due")).to_contain_text("pet")
    assert "--select" not in page.inner_text("main")
    press(page, "Try pet=CAT")
    expect(page.locator(".story h1")).to_contain_text("2.5%")
    choose(page, "pet", "pet=DOG")
    expect(page.locator(".story h1")).to_contain_text("3.5%")
    upload(page, "empty.csv", b" ")
    expect(page.get_by_role("alert")).to_contain_text("empty.csv is empty")


def test_a_file_that_two_datasets_are_made_from_offers_both(page, desk):
    items = (("GD", "61.0"), ("B9", "-2.0"))
    rows = {f"A,PC_GDP,S13,{item},FI": [value, value] for item, value in items}
    table = api_tsv("freq,unit,sector,na_item,geo", ["2023", "2024"], rows)
    page.goto(f"{desk.url}/?variation=off")
    upload(page, "gov_10dd_edpt1.tsv", table.encode())
    expect(page.get_by_text("Tell it as")).to_have_count(2)
    press(page, "Tell it as deficit")
    expect(page.locator(".story h1")).to_contain_text("deficit")


def test_titles_labels_edits_and_names_stay_text(page, desk, jobless):
    rows = (f"{kind},FI,{year},{year - 2000}\n" for kind in (MARKUP, "B") for year in (2023, 2024))
    page.goto(f"{desk.url}/?variation=off")
    upload(page, f"{MARKUP}.csv", "".join(["kind,geo,period,value\n", *rows]).encode())
    choose(page, "kind", f"kind={MARKUP}")
    with page.expect_navigation():
        page.get_by_label("What the figures measure").fill(MARKUP)
        page.keyboard.press("Tab")
    expect(page.locator(".story h1")).to_contain_text(MARKUP)
    assert page.locator("#own, img").count() == 0

    jobless.batch(*ONE_STORY)
    act(Action.EDIT, Edit(MARKUP, [MARKUP]), editor=MARKUP)
    for path in ("/queue", "/log", f"/queue/{story_id()}"):
        page.goto(desk.url + path)
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert page.locator("#own, img").count() == 0


def test_a_conflict_keeps_what_was_typed(page, desk, jobless):
    jobless.batch(*ONE_STORY)
    open_story(page, desk, "second editor")
    page.get_by_role("textbox", name="Text").fill("Typed with care.\n\nAnd more.")
    act(Action.EDIT, Edit("Theirs", ["Their text."]))
    press(page, "Save and approve")

    expect(page.get_by_role("alert")).to_contain_text("by first editor")
    expect(page.locator(".story")).to_contain_text("Their text.")
    expect(page.get_by_role("textbox", name="Text")).to_have_value("Typed with care.\n\nAnd more.")
    assert (entry().edit.headline, entry().status) == ("Theirs", "pending")
    press(page, "Save and approve")
    assert (entry().edit.paragraphs, entry().status) == (
        ["Typed with care.", "And more."],
        "approved",
    )


def test_approving_after_a_conflict_does_not_bring_the_old_text_back(page, desk, jobless):
    jobless.batch(*ONE_STORY)
    open_story(page, desk)
    jobless.watch(FI="7.0 7.1 6.9")
    press(page, "Approve")
    assert entry().status == "pending"
    expect(page.locator("main")).to_contain_text("The headline that went out is no longer true")
    press(page, "Approve")
    assert (entry().status, entry().edit, entry().untrue_headline) == ("approved", None, None)


def test_an_edit_that_is_refused_stays_in_the_form(page, desk, jobless):
    jobless.batch(*ONE_STORY)
    open_story(page, desk)
    page.get_by_label("Headline").fill("")
    page.get_by_role("textbox", name="Text").fill("Typed with care.")
    press(page, "Save edit")
    expect(page.get_by_role("alert")).to_contain_text("needs a headline")
    expect(page.get_by_role("textbox", name="Text")).to_have_value("Typed with care.")


def test_next_story_walks_the_queue_in_its_order(page, desk, jobless):
    jobless.batch("--lang", "en")
    page.goto(f"{desk.url}/queue")
    first, *rest = page.locator(".entries a").all_inner_texts()
    press(page, first)
    for headline in rest:
        press(page, "Next story ›")
        expect(page.locator(".story h1")).to_have_text(headline)
    expect(page.get_by_text("Next story")).to_have_count(0)


def test_editors_are_told_when_their_reviews_cannot_be_published(page, start, jobless, tmp_path):
    jobless.batch(*ONE_STORY)
    (tmp_path / "in the way").touch()
    publisher = Publisher(tmp_path / "in the way" / "out", "json")
    publisher.close()
    page.goto(f"{start(publisher=publisher).url}/queue")
    expect(page.get_by_role("alert")).to_contain_text("not yet published")


def test_a_browser_signs_in_and_the_manual_works_offline(page, start):
    page.goto(f"{start(Access('a-token-for-these-tests')).url}/docs")
    for token in ("wrong", "a-token-for-these-tests"):
        page.get_by_label("Token").fill(token)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    page.get_by_text("List Languages").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Suomi")


def test_every_page_fits_a_phone(browser, desk, jobless):
    jobless.batch(*ONE_STORY)
    act(Action.EDIT, Edit("W" * 200, ["W" * 200]), editor="W" * 80)
    jobless.watch(FI="7.0 7.1 6.9")
    with tab(browser, PHONE) as page:
        for path in ("/?lang=en&lang=de&variation=off", "/queue", f"/queue/{story_id()}", "/log"):
            assert page.goto(desk.url + path).ok
            assert not overflows(page), path
