"""A GM and two phones, from an empty database to a settled challenge and a clean audit."""

from playwright.sync_api import expect

from tests.web.screen.room import answer, asked, press, shows, type_in

HEROES = """
Anvil
Dex: 06 Str: 08 Bod: 07
Int: 04 Wil: 04 Min: 04
Inf: 04 Aur: 04 Spi: 04
Init: 014 HP: 020
Powers: Force field: 04

Wisp
Dex: 04 Str: 02 Bod: 03
Int: 04 Wil: 04 Min: 04
Inf: 04 Aur: 04 Spi: 04
Init: 012 HP: 030
"""


def add(gm, is_an_npc=False, **fields):
    type_in(gm, **fields)
    gm.get_by_label("NPC", exact=True).set_checked(is_an_npc)
    press(gm, "Add")
    shows(gm.locator("#setup"), "Start the fight")
    expect(gm.get_by_role("checkbox", name=fields["Name"])).to_be_checked()


def challenge(phone, entry, reason, **change):
    phone.locator(f"#log a[href='#{entry}']").click()
    shows(phone.locator("#told"), f"#{entry}")
    press(phone, "Challenge this")
    phone.get_by_label("What is wrong?").fill(reason)
    phone.get_by_text("Propose a change").click()
    type_in(phone.locator("dialog"), **change)
    press(phone, "Send it to the GM")


def settle(gm, would_be, verdict, reason):
    press(gm, "Look into it")
    shows(gm.locator(".compared"), would_be)
    type_in(gm, Reason=reason)
    press(gm, verdict)
    expect(gm.locator("dialog")).to_be_hidden()


def assert_the_audit_passes(gm, finding):
    press(gm, "Menu")
    press(gm, "Audit")
    shows(gm.locator("dialog"), "The audit passes")
    shows(gm.locator("dialog"), finding)


def test_gurps(new_room):
    room = new_room()
    gm = room.gm
    press(gm, "GURPS")
    add(gm, Name="Ada", DX=14, Weapon="Club", Skill_with_it=14, Damage="2d cr")
    add(gm, Name="Bo", DX=12, Weapon="Staff", Skill_with_it=12, Damage="1d cr")
    add(gm, Name="Brute", ST=20, Weapon="Fist", Skill_with_it=13, Damage="1d cr", is_an_npc=True)
    press(gm, "Start the fight")
    ada, bo = room.hand_out_codes("Ada", "Bo")

    shows(ada.locator("#acting"), "Your turn")
    shows(bo.locator("#acting"), "Ada is up")
    press(ada, "Brute")
    press(ada, "Attack Brute")
    answer(ada, "owed", "Ada attacks at 14", 9)
    answer(gm, "owed", "Brute dodges at 8", 12)
    answer(ada, "owed", "Ada rolls damage (2d)", 7)
    shows(gm.locator("#cast > [data-who='#3']"), "13/20")
    assert "13" not in ada.locator("#cast > [data-who='#3']").inner_text()

    shows(bo.locator("#acting"), "Your turn")
    press(gm, "Brute")  # The GM plays for Bo.
    answer(gm, "acting", "Bo attacks at 12", 15)
    shows(gm.locator("#told"), "miss")

    press(gm, "Bo")
    answer(gm, "acting", "Brute attacks at 10", 8)  # 13, less 7 // 2 for shock at 20 HP.
    shows(asked(bo, "owed"), "Bo dodges at 8")
    bo.get_by_label("Retreat").check()
    answer(bo, "owed", "Bo dodges at 11", 12)
    answer(gm, "owed", "Brute rolls damage (1d)", 4)
    shows(bo.locator("#mine"), "6/10")

    challenge(bo, 8, "That was an 11.", Roll=11)
    settle(gm, "11 vs 11", "Accept", "So it was.")
    shows(bo.locator("#panel"), "It was accepted: “So it was.”")
    bo.reload()
    shows(bo.locator("#mine"), "HP 10/10")
    assert_the_audit_passes(gm, "That was an 11.")
    authors = [entry["by"] for entry in room.entries()[1:5]]
    assert authors == ["Ada's player", "Ada's player", "GM", "Ada's player"]


def test_megs(new_room):
    room = new_room()
    gm = room.gm
    press(gm, "MEGS (DC Heroes)")
    gm.get_by_label("Pasted sheets").fill(HEROES)
    press(gm, "Read what is pasted")
    expect(gm.get_by_role("checkbox", name="Wisp")).to_be_checked()
    add(gm, Name="Thug", DEX=4, STR=8, BODY=9, is_an_npc=True)
    press(gm, "Start the fight")
    anvil, wisp = room.hand_out_codes("Anvil", "Wisp")

    press(gm, "Initiative")
    answer(gm, "owed", "Thug rolls initiative", 10)  # 18.
    shows(asked(anvil, "owed"), "Anvil rolls initiative")
    type_in(anvil, Hero_Points=3)
    answer(anvil, "owed", "Anvil rolls initiative", 5)  # 14 + 3 + 5.
    answer(wisp, "owed", "Wisp rolls initiative", 1)  # 13.
    shows(anvil.locator("#mine"), "init 22")

    press(anvil, "Force Field")
    expect(anvil.get_by_role("button", name="Force Field")).to_have_attribute(
        "aria-pressed", "true"
    )
    press(anvil, "Thug")
    press(anvil, "Attack Thug")
    answer(anvil, "owed", "Anvil attacks at 9", 5)
    shows(anvil.locator("#told"), "miss")

    # No shift, and EV 8 against RV 3 is 4 RAPs, of Wisp's 3 Body.
    press(gm, "Wisp")
    answer(gm, "acting", "Thug attacks at 11", 11)
    shows(wisp.locator("#panel"), "Wisp can stay up for 2 of 30 Hero Points")
    press(wisp, "Yes")
    shows(wisp.locator("#mine"), "Body 1/3")

    challenge(anvil, 8, "It was a 9.", Roll=9)
    settle(gm, "9 vs 9", "Let it stand", "Too late now.")
    shows(anvil.locator("#panel"), "It was let stand")
    assert_the_audit_passes(gm, "Too late now.")
    assert room.cli("status")["combatants"]["Thug"]["body"] == 9
