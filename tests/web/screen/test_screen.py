"""The GM's screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.sheets.examples import gurps_actor
from tests.web.screen.conftest import DUEL
from tests.web.screen.room import answer, asked, press, shows, type_in

MAP = "place Ada 0,0\nplace Brute 6,0\n"


def brute(room):
    return room.cli("status")["combatants"]["Brute"]


def centre(page, who):
    """In one step, since the map can be drawn again at any time."""
    box = page.wait_for_function(
        "(token) => document.querySelector(token)?.getBoundingClientRect().toJSON()",
        arg=f"#map .token:not(.was)[data-who='{who}'] .disc",
    ).json_value()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_an_ordinary_hit_is_one_key_and_its_dice_and_makes_one_entry(duel):
    gm = duel.gm
    shows(gm.locator("#acting"), "Brute")
    gm.keyboard.press("1")
    shows(gm.locator(".odds").last, "hits 91%")  # 196 of 216 rolls are 14 or less.
    for question, dice in (("attacks at 14", "9"), ("dodges at 9", "12"), ("damage", "7")):
        shows(asked(gm, "acting"), question)
        gm.keyboard.type(f"{dice}\n")
    shows(gm.locator("#told"), "Brute 14 → 8 HP")
    assert len(duel.entries()) == 2
    press(gm, "Undo")
    shows(gm.locator("#cast > [data-who='#2']"), "14/14")


def test_digits_are_dice_and_not_a_target_while_the_gm_owes_a_roll(duel):
    duel.cli("attack Ada Brute --with Club --roll 9")
    shows(asked(duel.gm, "owed"), "Brute dodges at 9")
    duel.gm.keyboard.type("10\n")
    shows(duel.gm.locator("#owed"), "10 vs 9")


def test_only_the_options_that_apply_are_offered(duel):
    gm = duel.gm
    press(gm, "Brute")
    gm.get_by_text("More options").click()
    gm.get_by_label("Location", exact=True).select_option("skull")
    shows(asked(gm, "acting"), "Ada attacks at 7")
    expect(gm.get_by_label("Bounce", exact=True)).to_be_hidden()
    gm.get_by_label("Weapon", exact=True).select_option("Bolt")
    expect(gm.get_by_label("Bounce", exact=True)).to_be_visible()
    expect(gm.get_by_role("textbox", name="Deceptive")).to_be_hidden()


def test_a_refusal_is_beside_its_field_with_no_flag_in_it(duel):
    gm = duel.gm
    press(gm, "Brute")
    gm.get_by_text("More options").click()
    gm.get_by_role("textbox", name="Deceptive").fill("lots")
    gm.keyboard.press("Tab")
    refusal = gm.locator("[data-field^='deceptive'] [role=alert]")
    shows(refusal, "Deceptive must be")
    assert "--" not in refusal.inner_text()


def test_tokens_are_dragged_walls_drawn_and_a_shot_bounced_by_tapping_one(new_room):
    room = new_room(DUEL + MAP)
    gm = room.gm
    shows(gm.locator("#tools"), "Draw a wall")
    (x, y), (far, _) = centre(gm, "#1"), centre(gm, "#2")
    yard = (far - x) / 6
    press(gm, "Draw a wall")
    drag(gm, (x, y - 2 * yard), (far, y - 2 * yard))
    shows(gm.locator("#told"), "Wall1 stands from 0,2 to 6,2")

    (x, y), (far, _) = centre(gm, "#1"), centre(gm, "#2")
    drag(gm, (far, y), (x + (far - x) * 4 / 6, y))
    shows(gm.locator("#told"), "4,0")

    gm.get_by_label("Weapon", exact=True).select_option("Bolt")
    (x, y), (far, _) = centre(gm, "#1"), centre(gm, "#2")
    gm.mouse.click((x + far) / 2, y - (far - x) / 2)
    gm.mouse.click(far, y)
    shows(gm.locator("#acting"), "off Wall1")
    # Twice 2.8 yards is -3, and the bounce is -2.
    shows(asked(gm, "acting"), "Ada attacks at 13")


def test_an_entry_is_changed_with_its_what_if_beside_it(duel):
    gm = duel.gm
    duel.cli("attack Ada Brute --with Club --roll 12 --defense-roll 12 --damage 5")
    shows(gm.locator("#told"), "Brute 14 → 10 HP")
    press(gm, "Change this entry")
    expect(gm.get_by_label("Damage", exact=True)).to_have_attribute("placeholder", "5")
    type_in(gm.locator("dialog"), Modifier="-3 darkness")
    shows(gm.locator(".compared"), "miss")
    assert brute(duel)["hp"] == 10
    press(gm, "Amend")
    shows(gm.locator("dialog [data-field^='reason']"), "Reason is needed")
    type_in(gm, Reason="It was dark")
    press(gm, "Amend")
    shows(gm.locator("#cast > [data-who='#2']"), "14/14")


def test_sheets_and_house_rules_are_changed(duel):
    gm = duel.gm
    press(gm, "Menu")
    press(gm, "Characters and sheets")
    sheet = gm.locator(".sheet", has_text="Brute")
    sheet.locator("summary").first.click()
    type_in(sheet, DR=3)
    press(sheet, "Save the sheet")
    shows(gm.locator("#told"), "dr")
    press(gm, "Close")
    press(gm, "Menu")
    press(gm, "House rules")
    gm.get_by_label("NPC dice").first.select_option("auto")
    press(gm, "Save")
    expect(gm.locator("dialog")).to_be_hidden()
    assert duel.cli("character show Brute")["sheet"]["dr"] in (3, "3")
    assert duel.cli("rules")["rules"]["npc_dice"] == "auto"


def test_a_file_is_taken_and_a_bad_one_is_refused_in_words(new_room, tmp_path):
    gm = new_room("campaign new Foundry --system gurps").gm
    for name, text in (("good.csv", b"Name,ST\nPike,13\n"), ("bad.gcs", b"{")):
        (tmp_path / name).write_bytes(text)
        gm.get_by_label("Choose files").set_input_files(tmp_path / name)
        shows(gm.locator(".drop"), name)
    shows(gm.get_by_role("alert"), "bad.gcs")
    expect(gm.get_by_role("checkbox", name="Pike")).to_be_checked()


def drop(page, name, text):
    files = page.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [name, text],
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})


def test_a_dropped_bestiary_is_tried_and_then_picked_from(new_room):
    room = new_room("campaign new Foundry --system gurps")
    gm, bestiary = room.gm, json.dumps([gurps_actor(name) for name in ("Newt", "Eft, Red", "Toad")])
    gm.get_by_label("Only try it").check()
    drop(gm, "fen.json", bestiary)
    shows(gm.locator(".drop"), "nothing was stored")
    assert room.cli("character list")["characters"] == []
    gm.get_by_label("Only try it").uncheck()
    gm.get_by_label("As NPCs").check()
    gm.get_by_label("Just these").fill("eft, red; toad")
    drop(gm, "fen.json", bestiary)
    expect(gm.get_by_role("checkbox", name="Toad")).to_be_checked()
    everyone = room.cli("character list")["characters"]
    assert [one["name"] for one in everyone] == ["Eft, Red", "Toad"]
    assert room.cli("character show Toad")["sheet"]["npc"] is True


def test_the_line_takes_commands_and_one_switch_shows_what_the_players_see(duel):
    gm = duel.gm
    shows(gm.locator("#acting"), "Brute")
    gm.keyboard.type('/note "the <b>wyvern</b> waits" --secret\n')
    shows(gm.locator("#log"), "the <b>wyvern</b> waits")
    press(gm, "Players’ view")
    expect(gm.get_by_role("button", name="Undo")).to_be_hidden()
    shows(gm.locator("#cast"), "Brute")
    assert not any(word in gm.locator("body").inner_text() for word in ("wyvern", "14/14"))


def test_a_double_tap_stores_one_entry(duel):
    duel.gm.get_by_role("button", name="Next turn").dblclick()
    shows(duel.gm.locator("#cast > .acting"), "Brute")
    assert len(duel.entries()) == 2


def test_a_reload_in_mid_roll_stores_nothing(duel):
    press(duel.gm, "Brute")
    answer(duel.gm, "acting", "attacks", 9)
    shows(asked(duel.gm, "acting"), "dodges")
    duel.gm.reload()
    shows(duel.gm.locator("#acting"), "Brute")
    assert len(duel.entries()) == 1


@pytest.mark.parametrize("is_stored", [False, True], ids=["request lost", "answer lost"])
def test_with_the_network_down_the_dice_are_kept_and_a_retry_stores_them_once(duel, is_stored):
    gm = duel.gm

    def lose(route):
        if is_stored:
            route.fetch()
        route.abort()

    press(gm, "Brute")
    shows(asked(gm, "acting"), "attacks")
    gm.route("**/play", lose, times=1)
    answer(gm, "acting", "attacks", 16)
    if not is_stored:
        shows(gm.get_by_role("alert"), "nothing was saved")
    expect(gm.locator("#acting .dice")).to_have_value("16")
    gm.locator("#acting .dice").press("Enter")
    expect(gm.locator("#acting .dice")).to_be_hidden()
    assert [entry["command"] for entry in duel.entries()] == ["start", "attack"]


def test_with_no_map_a_player_is_asked_the_range(duel):
    phone = duel.phone("Ada")
    phone.get_by_label("Weapon", exact=True).select_option("Bolt")
    press(phone, "Brute")
    answer(phone, "acting", "Range to Brute in yards", 13)
    shows(asked(phone, "owed"), "Ada attacks at 13")  # 18, and -5 for 13 yards.


def test_whoever_is_beaten_to_a_roll_is_told(duel):
    duel.cli("attack Brute Ada --roll 9")
    phone = duel.phone("Ada")
    shows(asked(phone, "owed"), "Ada dodges at 10")

    def after_the_gm(route):
        duel.cli("roll 5")
        route.continue_()

    phone.route("**/play", after_the_gm)
    press(phone, "Roll it")
    shows(phone.get_by_role("alert"), "GM has already answered that, in #3")
    assert len(duel.entries()) == 3


_FLAWS = """() => {
  const isSeen = (node) => node.checkVisibility({ opacityProperty: true });
  const flaws = document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [];
  for (const node of [...document.querySelectorAll("button, input, select, textarea, summary")]) {
    const { width, height } = (node.closest("label.tick") ?? node).getBoundingClientRect();
    const name = node.ariaLabel || node.labels?.[0]?.innerText || node.innerText;
    if (isSeen(node) && (Math.min(width, height) < 43.5 || !name.trim())) {
      flaws.push(`${width} by ${height}: ${node.outerHTML.slice(0, 120)}`);
    }
  }
  return flaws;
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_at_320_pixels_every_control_has_a_label_and_is_44_across(new_room, scheme):
    room = new_room(f"{DUEL}{MAP}attack Brute Ada --roll 9 --force reach")
    narrow = {"viewport": {"width": 320, "height": 640}, "color_scheme": scheme}
    phone, gm = room.phone("Ada", **narrow), room.open(room.server.said["link"], **narrow)
    for page, dispute in ((phone, "Challenge this"), (gm, "Change this entry")):
        shows(asked(page, "owed"), "Ada dodges")
        page.get_by_text("More options").click()
        expect(page.get_by_label("Location", exact=True)).to_be_visible()
        assert page.evaluate(_FLAWS) == []
        press(page, dispute)
        expect(page.locator("dialog")).to_be_visible()
        assert page.evaluate(_FLAWS) == []
        page.keyboard.press("Tab")
        assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


def test_a_feint_asks_whom_it_is_against_and_is_stored_at_the_first_try(duel):
    gm = duel.gm
    gm.get_by_label("What they do").select_option("act")
    press(gm, "feint")
    expect(gm.get_by_role("button", name="feint", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(gm.get_by_label("Defense", exact=True)).to_be_hidden()
    press(gm, "Record it")
    answer(gm, "acting", "Against whom", "Brute")
    answer(gm, "acting", "Ada feints at 14", 8)
    answer(gm, "acting", "at 13", 12)
    shows(gm.locator("#told"), "Brute defends at -5")  # Made by 6, against 13 made by 1.
    assert len(duel.entries()) == 2


def test_a_seat_shows_its_character_as_they_are_now_whatever_is_being_read(duel):
    duel.cli.play("hurt Ada 2\nhurt Ada 3")
    phone = duel.phone("Ada")
    phone.locator("#log a[href='#1']").click()
    shows(phone.locator("#told"), "Gantry begins")
    shows(phone.locator("#mine"), "7/12")
    duel.cli("heal Ada 1")
    shows(phone.locator("#mine"), "8/12")


def test_a_fight_that_is_given_no_name_gets_one_of_its_own(duel):
    press(duel.gm, "Menu")
    press(duel.gm, "Start another fight")
    press(duel.gm, "Start the fight")
    shows(duel.gm.locator("h1"), "Fight 2")


def test_a_player_can_challenge_a_correction(duel):
    duel.cli.play("hurt Ada 2\namend 2 --amount 5 --reason misread")
    phone = duel.phone("Ada")
    shows(duel.gm.locator("#told"), "Amend #2 with amount 5: misread")
    shows(phone.locator("#told"), "Amend #2: misread")
    press(phone, "Challenge this")
    phone.get_by_label("What is wrong?").fill("It was 2.")
    press(phone, "Send it to the GM")
    shows(duel.gm.locator("#panel"), "challenges #3: “It was 2.”")
