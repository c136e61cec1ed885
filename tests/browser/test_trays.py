"""The Devices panel, and rolls from a simulated tray."""

import os
import socket

import pytest
from playwright.sync_api import expect

from fairtable_sim.devices import TrayFirmware
from fairtable_sim.ports import SocketPort
from fairtable_sim.simulator import SimulatedTray
from tests.browser.axe import assert_accessible
from tests.browser.boards import PLAIN, pow_wow
from tests.browser.player import next_to_act, sit_together

# Python runs this as a node starts, so that the node finds the simulator among its USB ports.
ONE_USB_PORT = """
from serial.tools import list_ports, list_ports_common
found = list_ports_common.ListPortInfo({port!r})
found.vid, found.description = 0x2341, "Arduino Uno"
list_ports.comports = lambda: [found]
"""


@pytest.fixture
def tray():
    with SimulatedTray(TrayFirmware("kitchen"), SocketPort()) as tray:
        yield tray


@pytest.mark.long
def test_a_tray_is_picked_read_die_by_die_and_put_away(arrive, tray, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(ONE_USB_PORT.format(port=tray.port.name))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    ann, ben = arrive("Ann"), arrive("Ben")
    sit_together(ann, ben, dice="Real", **pow_wow(PLAIN))
    player = next_to_act([ann, ben])
    page = player.page
    player.press("devices")
    expect(page.get_by_label("Ports found")).to_contain_text("Arduino Uno")
    page.get_by_label(f"Use {tray.port.name}").click()
    expect(page.locator(".attached")).to_contain_text("Connected. Nothing read yet.")
    tray.roll([4])
    expect(page.locator(".attached")).to_contain_text("Last reading: 4.")
    player.press("close")
    expect(page.locator(".seen svg")).to_have_accessible_name("green die")

    tray.roll([1])
    expect(player.prompt).to_contain_text("Take a die")
    assert sorted(player.offers()) == ["take green", "take red"]
    tray.roll([2])
    expect(page.locator(".remark")).to_contain_text("not waiting for a roll")

    player.press("devices")
    page.get_by_role("button", name="Stop using").click()
    expect(page.locator("[data-action=devices]")).to_have_text("Devices")
    expect(page.get_by_label("Ports found")).to_contain_text("Arduino Uno")


@pytest.mark.long
def test_another_nodes_tray_is_allowed_once_and_then_always(arrive, tray):
    ann, ben = arrive("Ann"), arrive("Ben")
    sit_together(ann, ben, dice="Real")
    thrower = next_to_act([ann, ben])
    (owner,) = {ann, ben} - {thrower}
    owner.use_device(tray.port.name)
    for answer in ("once", "always"):
        step = thrower.step()
        tray.roll([6])
        expect(thrower.matter).to_contain_text(f"{owner.name}\u2019s tray says 6")
        assert thrower.step() == step
        thrower.press(answer)
        thrower.page.locator(".turn .moves button").first.click()
        expect(owner.prompt).to_contain_text(f"{thrower.name} to roll")
        for player in (owner, thrower):
            expect(player.page.locator(".table")).to_have_attribute("data-step", str(step + 2))
    tray.roll([2])
    owner.sees_roll(thrower.name, 2)

    thrower.press("devices")
    expect(thrower.page.locator(".answered")).to_contain_text("“kitchen” always plays for you.")
    thrower.press("reconsider")
    expect(thrower.page.locator(".answered")).to_be_hidden()


@pytest.mark.long
def test_a_sketchs_line_is_named_as_a_throw_and_that_outlasts_a_restart(arrive):
    ann = arrive("Ann")
    page, in_use = ann.page, ann.page.locator(".attached")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        ann.use_device(f"plain:socket://127.0.0.1:{server.getsockname()[1]}")
        with server.accept()[0] as sketch:
            sketch.sendall(b"Press 1 to <b>roll</b>\nDice 1: 3  Dice 2: 5\n")
            expect(page.locator("[data-action=devices]")).to_have_text("Devices: lines ignored")
            ann.press("devices")
            expect(in_use).to_contain_text("Press 1 to <b>roll</b>")
            for face in "35":
                in_use.get_by_role("button", name=face, exact=True).click()
            assert_accessible(page)
            in_use.get_by_role("button", name="This is a throw").click()
            expect(page.get_by_label("Lines that are throws")).to_contain_text("Dice")
            ann.node.kill()
        expect(page.locator("#connection")).to_contain_text("not answering")
        ann.node.start()
        page.reload()
        ann.press("devices")
        with server.accept()[0] as sketch:
            expect(in_use).to_contain_text("Connected. Nothing read yet.")
            sketch.sendall(b"Dice 1: 6  Dice 2: 2\n")
            expect(in_use).to_contain_text("Last reading: 6, 2.")
    ann.excuse_lost_connections()


@pytest.mark.long
def test_a_tray_counts_for_a_seat_only_while_its_player_has_it(arrive, tray):
    ann = arrive("Ann")
    # A slow bot leaves the lent seat's throw open.
    ann.node.kill()
    ann.node.start(pace=60)
    ben = arrive("Ben")
    sit_together(ann, ben, dice="Real")
    if next_to_act([ann, ben]) is ben:
        # A 2 moves nothing, so the turn passes.
        ben.type_throw(2)
    expect(ann.page.locator(".pad")).to_be_visible()
    told = ann.page.locator(".story li").count()
    ann.use_device(tray.port.name)
    ann.press("lend")
    expect(ann.page.locator(".pad")).to_have_count(0)
    tray.roll([6])
    expect(ann.page.locator(".remark")).to_contain_text("not waiting for a roll")
    ann.press("unlend")
    expect(ann.page.locator(".pad")).to_be_visible()
    tray.roll([3])
    expect(ann.page.locator(".story li")).to_have_count(told + 1)
    expect(ann.page.locator(".story li").last).to_contain_text("Ann rolls a 3")
    ann.excuse_lost_connections()


def test_a_port_that_is_missing_or_misnamed_gets_a_remedy(arrive, tmp_path):
    ann = arrive("Ann")
    missing = tmp_path / "ttyACM0"
    ann.press("devices")
    ann.page.get_by_label("Port", exact=True).fill(str(missing))
    ann.page.get_by_label("Plain mode").check()
    ann.page.get_by_label("Baud rate").fill("fast")
    ann.press("attach")
    expect(ann.page.locator("dialog[open] [role=alert]")).to_contain_text(
        "'fast' is not a baud rate"
    )
    ann.excuse("400")

    ann.page.get_by_label("Baud rate").fill("19200")
    ann.press("attach")
    in_use = ann.page.locator(".attached")
    expect(in_use).to_contain_text(f"plain:{missing}@19200")
    expect(in_use).to_contain_text(f"There is no {missing}. Plug the device in")
    expect(ann.page.locator("[data-action=devices]")).to_have_text("Devices: 1 not connected")
