"""Each browser in its own language, at one table."""

import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

import fairtable_node
from fairtable_protocol.crypto.key_words import WORDS
from tests.browser.axe import assert_accessible
from tests.browser.boards import SWAPS, pow_wow
from tests.browser.node import FAIRTABLE
from tests.browser.player import next_to_act, play
from tests.browser.test_in_view import assert_in_view
from tests.browser.test_room import SMALL, Phone, let_in, open_room
from tests.languages import catalogues
from tests.protocol import harness

LOCALES = Path(fairtable_node.__file__).with_name("locales")
GAMES = {"wahoo": {"game": "Wahoo"}, "powwow": pow_wow(SWAPS), "lotus": {"game": "Lotus"}}
GUESTS = {"es": ("es-MX", "Inés"), "de": ("de-AT", "Jörg"), "fr": ("fr-CA", "<b>{names}")}
YOUR_TURN = {"es": "Te toca", "de": "Du bist dran", "fr": "À toi"}
GUIDE = {"es": "Cómo se juega", "de": "Anleitung", "fr": "Règles du jeu"}
# All that is shown or spoken, in closed dialogs too, but for names, key words and addresses.
TEXTS = """() => {
  const body = document.body.cloneNode(true);
  const exempt = `bdi, code, noscript, script, .key-words, .signer-words, .qr a, .monogram,
    option[lang]`;
  for (const each of body.querySelectorAll(exempt)) each.remove();
  const texts = [document.title];
  for (const each of body.querySelectorAll("*")) {
    for (const name of ["aria-label", "title", "alt", "placeholder", "data-players"])
      texts.push(each.getAttribute(name) ?? "");
    for (const child of each.childNodes) if (child.data) texts.push(child.data);
  }
  return texts;
}"""


def words_in(texts):
    text = re.sub(r"\{\w+\}", " ", " ".join(texts))
    return set(re.findall(r"[^\W\d]{2,}", text.lower()))


@cache
def english_words(language):
    """Those of the English messages that no translation into this language uses."""
    english, translated = [], []
    for path in (LOCALES / language).glob("*.po"):
        for message in catalogues.read(path):
            english += message.id if message.pluralizable else [message.id]
            translated += message.string if message.pluralizable else [message.string]
    return words_in(english) - words_in(translated) - {"lotus", "pow", "wow", "wahoo"}


def english_on(page, language):
    return [text for text in page.evaluate(TEXTS) if words_in([text]) & english_words(language)]


def assert_all_in(language, page):
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert english_on(page, language) == []


def choose_language(page, name):
    with page.expect_navigation():
        page.locator(".language select").select_option(label=name)


@pytest.fixture
def party(arrive, browser):
    """An English owner, and in the room a phone whose browser prefers each other language."""
    owner = arrive("")
    code = open_room(owner)
    phones = {}
    for language, (locale, name) in GUESTS.items():
        context = browser.new_context(viewport=SMALL, reduced_motion="reduce", locale=locale)
        phone = phones[language] = Phone(owner, context, name, code, None)
        phone.page.locator(".door input").fill(name)
        assert_all_in(language, phone.page)
        phone.press("enter")
        let_in(owner)
        expect(phone.page.locator(".between h2")).to_contain_text(name)
        assert_all_in(language, phone.page)
    yield owner, phones
    for phone in phones.values():
        phone.page.context.close()


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_one_table_is_played_in_four_languages(party, game):
    owner, phones = party
    owner.make_table(players=3, **GAMES[game])
    seen = set()

    def check_and_play(player, turn):
        (language,) = (code for code, phone in phones.items() if phone is player)
        seen.add(language)
        expect(player.prompt).to_contain_text(YOUR_TURN[language])
        expect(owner.prompt).to_contain_text(f"{player.name} to ")
        assert_in_view(player, growth=0)
        assert_all_in(language, player.page)
        step = player.step()
        if player.page.locator("[data-take]").count():
            player.page.locator("[data-take]").first.click()
        player.click_an_action(turn)
        expect(player.page.locator(".table")).not_to_have_attribute("data-step", str(step))

    play(list(phones.values()), actions=6, act=check_and_play)
    assert seen == set(phones)
    for language, phone in phones.items():
        expect(phone.seats.last).to_contain_text("<b>{names}")
        phone.page.get_by_role("button", name=GUIDE[language]).click()
        expect(phone.page.locator(".guide-steps")).to_be_visible()
        assert_all_in(language, phone.page)
    assert len(english_on(owner.page, "de")) > 20


@pytest.mark.long
def test_the_menu_outranks_the_browser_and_is_remembered(arrive):
    ann = arrive("Ann", viewport=SMALL)
    page = ann.page
    choose_language(page, "Deutsch")
    expect(page.locator("[data-action=new]")).to_have_text("Gegen 3 Bots spielen")
    ann.choose("Spieler", 2)
    expect(page.locator("[data-action=new]")).to_have_text("Gegen 1 Bot spielen")
    page.get_by_label("Dein Name").fill("Ann")
    page.get_by_label("Erhaltene Einladung").fill("???")
    ann.press("join")
    expect(page.locator("form .error:not(:empty)")).to_be_visible()
    ann.excuse("400")
    assert_all_in("de", page)

    ann.press("new")
    next_to_act([ann])
    step = ann.step()
    assert_in_view(ann, growth=0)
    choose_language(page, "Français")
    expect(ann.prompt).to_contain_text("À toi")
    assert ann.step() == step
    assert_in_view(ann, growth=0)
    assert_all_in("fr", page)

    table = page.locator(".ending a").first.get_attribute("href")
    page.goto(ann.node.address + table)
    expect(page.get_by_role("link", name="Rediffusion")).to_be_visible()
    # Key words are English in every language. A new key has any six of them, so try them all.
    page.locator(".signer-words").evaluate("(each, words) => each.append(words)", " ".join(WORDS))
    assert_all_in("fr", page)
    choose_language(page, "English")
    expect(page.get_by_role("link", name="Replay")).to_be_visible()


@pytest.mark.long
def test_the_menu_is_accessible_and_needs_no_storage(arrive):
    page = arrive("Ann").page
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.reload()
    page.get_by_label("Language").select_option(label="Español")
    expect(page.get_by_label("Idioma")).to_have_value("es")
    expect(page.get_by_label("Tu nombre")).to_be_visible()
    assert_accessible(page)


def test_a_written_audit_keeps_the_language_that_it_was_made_in(browser, tmp_path):
    log, out = tmp_path / "log", tmp_path / "audit.html"
    circle = harness.Circle(1, 1, game="wahoo").play_to_step(10)
    log.write_text("".join(circle[0].export()))
    command = [FAIRTABLE, "audit", log, "--html", out, "--lang", "de", "--data", tmp_path / "data"]
    subprocess.run(command, check=False)
    with browser.new_context(locale="fr-FR") as context:
        page = context.new_page()
        page.goto(out.as_uri())
        expect(page.get_by_role("img", name="Das Wahoo-Brett")).to_be_visible()
        page.get_by_role("link", name="Wiedergabe").click()
        assert_all_in("de", page)
