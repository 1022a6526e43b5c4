"""A short fight to store, and what to ask of it afterwards."""

ALLEY = """
campaign new Harbour --system gurps
character add Ada dx=14
character add Brute st=12 hp=14 dr=4
weapon add Ada Club skill=14 damage="2d cr nkb"
fight start Alley Ada Brute
attack Ada Brute --roll 10 --defense none --damage 9
note The lights go out.
hurt Ada 2
"""
"""Four entries. In the second, 9 damage less DR 4 takes Brute from 14 HP to 9."""


def hp(gm, who):
    return gm("status")["combatants"][who]["hp"]


def notes(gm):
    """The text of each note in the fight, by its entry's number."""
    return {
        entry["entry"]: event["text"]
        for entry in gm("replay")["entries"]
        for event in entry["events"]
        if event["type"] == "note"
    }


def errors(gm, *options):
    """Those of an audit that must fail."""
    reply = gm.attempt(["--json", "audit", *options])
    assert reply.status == 1, reply
    assert reply.json.get("ok") is False, reply
    return [finding for finding in reply.json["findings"] if finding["severity"] == "error"]


def one_line(reply):
    """The message of a command that must be refused."""
    assert (reply.status, reply.out) == (1, ""), reply
    assert len(reply.err.splitlines()) == 1, reply.err
    return reply.err
