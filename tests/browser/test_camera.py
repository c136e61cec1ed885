"""Thrown dice, in a Chromium that has a video file for its camera."""

from itertools import chain

import pytest
from numpy.random import default_rng
from PIL import Image
from playwright.sync_api import expect

from fairtable_sim.camera import video
from fairtable_sim.camera.stage import Stage
from tests.browser.axe import assert_accessible
from tests.browser.boards import PLAIN, pow_wow
from tests.browser.node import audit
from tests.browser.player import next_to_act, play, sit_together
from tests.browser.test_phones import Guest, seat_ben_too, share
from tests.camera.films import filmed, throws_in

pytestmark = pytest.mark.long

SMALL_PHONE = {"width": 360, "height": 640}
CARD = ".camera-reading .matter"
# In the page, since the reading is there for only a moment.
TAP_WHEN_READ = """([selector, state]) => {
  const key = document.querySelector(`.camera-reading [data-state^="${state}"] ${selector}`);
  key?.click();
  return key !== null;
}"""


def use_the_webcam(player):
    player.press("camera")
    player.press("webcam")
    # In one go, since a throw that is read while the panel is open closes it and is held.
    player.page.wait_for_function(
        """() => {
          const isLive = document.querySelector(".camera-panel video").srcObject !== null;
          if (isLive) document.querySelector("[data-action=close-camera]").click();
          return isLive;
        }"""
    )


def tap_when_read(player, selector, state="counting"):
    player.page.wait_for_function(TAP_WHEN_READ, arg=[selector, state], timeout=120_000)


def throw_or_move(player, turn):
    if "roll" not in player.offers():
        return player.click_an_action(turn)
    step = player.step()
    player.page.wait_for_function(
        """(step) => {
          document.querySelector("[data-action=use-reading]")?.click();
          return document.querySelector(".table").dataset.step != step;
        }""",
        arg=step,
        polling=100,
        timeout=120_000,
    )
    # The pause may have ended just before the tap.
    return player.excuse("400")


def real_throws(player):
    return [throw for throw in throws_in(player.download_log()) if throw["faces"]]


def test_a_quick_game_of_wahoo_is_played_by_thrown_dice(arrive, tmp_path):
    faces = [[6], [6], [5], [6], [1], [6], [4], [6], [2]]
    ann = arrive("Ann", camera=filmed(tmp_path / "dice.mjpeg", faces, rest_seconds=0.8))
    use_the_webcam(ann)
    ann.choose("Players", 2)
    ann.choose("Dice", "Real")
    ann.press("quick")
    play([ann], actions=6, act=throw_or_move)
    ann.page.reload()
    play([ann], act=throw_or_move)

    winners, log = ann.winners(), ann.download_log()
    report = audit(log)
    assert (report["verdict"], report["winners"]) == ("valid", winners)
    throws = [throw for throw in throws_in(log) if throw["faces"]]
    assert len(throws) > 10
    assert all(throw["source"] == "camera" and throw["picture"] for throw in throws)
    assert all(throw["faces"] in faces for throw in throws)
    expect(ann.page.locator(".webcam")).to_be_hidden()


def test_a_round_of_pow_wow_is_thrown_under_one_camera_and_the_next_is_corrected(arrive, tmp_path):
    ann, ben = arrive("Ann", camera=filmed(tmp_path / "dice.mjpeg", [[1, 4]] * 3, 2)), arrive("Ben")
    sit_together(ann, ben, dice="Real", **pow_wow(PLAIN))
    leader = next_to_act([ann, ben])
    use_the_webcam(ann)

    def allow_and_move():
        if leader is ben:
            expect(ben.page.locator(".offers")).to_contain_text("camera")
            ben.press("always")
        # Nobody taps anything: a sure reading counts by itself.
        expect(leader.prompt).to_contain_text("Take a die", timeout=120_000)
        assert sorted(leader.offers()) == ["take green", "take red"]
        while "roll" not in (player := next_to_act([ann, ben])).offers():
            step = player.step()
            player.click_an_action(0)
            expect(player.page.locator(".table")).not_to_have_attribute("data-step", str(step))
        return player

    leader = allow_and_move()
    leader = allow_and_move()
    while leader is not ben:
        leader = allow_and_move()
    tap_when_read(ben, ".faces [data-face='6']")
    expect(ben.prompt).to_contain_text("Take a die")
    assert "take purple" in ben.offers()

    *plain, corrected = real_throws(ben)
    assert [(t["source"], sorted(t["faces"])) for t in plain] == [("camera", [1, 4])] * len(plain)
    assert (corrected["faces"][0], sorted(corrected["read"])) == (6, [1, 4])
    reports = [audit(player.download_log()) for player in (ann, ben)]
    assert [report["verdict"] for report in reports] == ["unfinished"] * 2


def test_when_unsure_it_asks_and_fits_a_small_screen(arrive, tmp_path):
    stage, path = Stage.plain(1), tmp_path / "dice.mjpeg"
    dice = stage.scatter([1, 2, 3, 4, 5, 6], default_rng(2))
    # A change of the table that comes with the throw, and stays, makes any reader unsure.
    changed = Stage.plain(1)
    changed.ground[:, :24] = 0.5
    video.write_video(chain(video.resting(stage, [], 12), video.resting(changed, dice, 60)), path)
    ann = arrive("Ann", camera=path, viewport=SMALL_PHONE)
    ann.choose("Players", 6)
    for name in ("Ben", "Cleo", "Dan", "Eve", "Flo"):
        ann.press("add-person")
        ann.page.get_by_label("Also playing here").last.fill(name)
    ann.make_table(players=6, dice="Real", game="Pow Wow")
    # Its player need not uncover their cards to throw.
    expect(ann.prompt).to_contain_text("s turn", timeout=120_000)
    step = ann.step()
    use_the_webcam(ann)
    card = ann.page.locator(CARD)
    expect(card).to_contain_text("The camera is not sure", timeout=120_000)
    expect(card.locator(".die-mark")).to_have_count(6)
    box = card.bounding_box()
    assert 0 <= box["y"] <= box["y"] + box["height"] <= SMALL_PHONE["height"]
    assert ann.page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    assert_accessible(ann.page)
    card.get_by_role("group", name="Die 2").get_by_role("button", name="red").click()
    ann.page.wait_for_timeout(5000)
    assert ann.step() == step
    ann.press("use-reading")
    expect(card).to_have_count(0)
    assert [throw["faces"][1] for throw in real_throws(ann)] == [1]


def test_a_phone_takes_a_photo_over_plain_http_and_one_tap_corrects_it(arrive, tmp_path):
    stage, photo = Stage.plain(1, 1000, 750), tmp_path / "photo.jpg"
    pixels = stage.render(stage.scatter([4], default_rng(1)))
    upright = Image.Exif()
    upright[0x0112] = 6
    Image.fromarray(pixels[:, :, ::-1]).resize((4000, 3000)).save(photo, exif=upright)
    owner = arrive("Ann")
    seat_ben_too(owner, players=2, dice="Real")
    share(owner)
    phones = [Guest(owner, name) for name in ("Ann", "Ben")]
    phone = next_to_act(phones)
    (other,) = set(phones) - {phone}
    expect(other.page.get_by_text("Take a photo")).to_be_hidden()

    def send(file):
        with phone.page.expect_file_chooser() as chooser:
            phone.page.get_by_role("button", name="Take a photo of the dice").click()
        assert chooser.value.element.get_attribute("capture") == "environment"
        chooser.value.set_files(file)

    send({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"Buy milk."})
    expect(phone.page.locator(".photo")).to_contain_text("cannot open that picture")
    send(photo)
    tap_when_read(phone, ".faces [data-face='6']")
    other.sees_roll(phone.name, 6)
    sizes = [frame["table"]["tabletop"] for frame in phone.frames if "table" in frame]
    assert {tuple(t["reading"]["size"]) for t in sizes if t and t["reading"]} == {(1200, 1600)}
    owner.press("close-phones")
    (throw,) = real_throws(owner)
    assert (throw["source"], throw["faces"], throw["read"]) == ("camera", [6], [4])


def test_a_phone_is_the_camera_over_https_until_it_is_stopped(arrive, tmp_path):
    ann = arrive("Ann", camera=filmed(tmp_path / "dice.mjpeg", [[2]] * 3, 2))
    ann.make_table(players=2, dice="Real")
    ann.press("camera")
    panel = ann.page.get_by_role("dialog", name="Camera")
    expect(panel).to_contain_text("will warn that the connection is not private")
    ann.press("camera-link")
    expect(panel.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    expect(panel.get_by_role("img", name="QR code")).to_have_js_property("complete", True)
    assert_accessible(ann.page)

    context = ann.page.context.browser.new_context(viewport=SMALL_PHONE, permissions=["camera"])
    phone = context.new_page()
    phone.add_init_script(
        "navigator.wakeLock && (navigator.wakeLock.request = async (kind) =>"
        "(window.awake = Object.assign(new EventTarget(), { kind })))"
    )
    with pytest.raises(Exception, match="ERR_CERT_AUTHORITY_INVALID"):
        phone.goto(panel.get_by_role("link").inner_text())
    phone.locator("#details-button").click()
    phone.locator("#proceed-link").click()
    expect(phone.locator(".die-mark[data-face='2']")).to_be_attached(timeout=120_000)
    assert phone.evaluate("window.awake.kind") == "screen"
    # The open panel would have hidden the reading, so it makes way, and the throw waits.
    expect(ann.page.locator(CARD)).to_have_attribute("data-state", "held", timeout=120_000)
    expect(panel).to_be_hidden()
    ann.press("camera")
    expect(panel).to_contain_text("Connected")
    ann.press("camera-link")
    expect(phone.get_by_role("alert")).to_contain_text("Fairtable did not answer")
    ann.press("close-camera")
    expect(ann.page.locator("[data-action=camera]")).to_have_text("Camera")
    ann.press("use-reading")
    ann.sees_roll("Ann", 2)


def test_a_second_tab_says_beside_the_board_that_the_first_has_the_webcam(arrive, tmp_path):
    ann = arrive("Ann", camera=filmed(tmp_path / "dice.mjpeg", [[2, 3]]))
    use_the_webcam(ann)
    ann.make_table(players=2, dice="Real")
    expect(ann.page.locator(".webcam .die-mark").first).to_be_attached(timeout=120_000)
    tab = ann.page.context.new_page()
    tab.goto(ann.page.url)
    expect(tab.locator(".webcam")).to_contain_text("Another tab")
    ann.page.close()
    expect(tab.locator(".webcam .die-mark").first).to_be_attached(timeout=120_000)
    expect(tab.locator(".webcam")).not_to_contain_text("Another tab")


def test_a_refused_webcam_is_explained_and_a_lost_one_comes_back(arrive, tmp_path):
    ann = arrive("Ann", camera=filmed(tmp_path / "dice.mjpeg", [[3]]))
    page, panel = ann.page, ann.page.get_by_role("dialog", name="Camera")
    page.context.clear_permissions()
    page.context.grant_permissions(["clipboard-read"])
    ann.press("camera")
    ann.press("webcam")
    expect(panel).to_contain_text("The browser may not use the camera")
    page.context.grant_permissions(["camera"])
    ann.press("retry-webcam")
    expect(panel.locator(".die-mark[data-face='3']")).to_be_attached(timeout=120_000)

    # As when its cable is pulled: the track ends, and no camera is found until it is back.
    page.evaluate("""() => {
      const missing = new DOMException("", "NotFoundError");
      navigator.mediaDevices.getUserMedia = () => Promise.reject(missing);
      document.querySelector("dialog[open] video").srcObject.getTracks()[0].stop();
    }""")
    expect(panel).to_contain_text("No camera was found")
    page.evaluate("delete navigator.mediaDevices.getUserMedia")
    expect(panel.locator("video")).to_be_visible()

    track = page.evaluate_handle(
        "document.querySelector('dialog[open] video').srcObject.getTracks()[0]"
    )
    ann.press("close-camera")
    page.wait_for_function("track => track.readyState === 'ended'", arg=track)
    page.reload()
    expect(page.locator("[data-action=camera]")).to_have_text("Camera: on")


def test_a_dies_number_lies_beside_it_even_at_the_edge_of_the_picture(arrive):
    top_of_tag = """async (top) => {
      const { dieMark } = await import("./camera/viewfinder.js");
      const die = { face: 3, sure: true, box: [100, top, 150, top + 50] };
      return Number(dieMark(die, 40, [0, 0, 640, 480]).querySelector(".tag").getAttribute("y"));
    }"""
    page = arrive("Ann").page
    assert [page.evaluate(top_of_tag, top) for top in (0, 39, 40, 430)] == [50, 89, 0, 390]
