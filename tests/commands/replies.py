"""Reading what the command line answers."""


def state(gm, who, options=""):
    return gm(f"status {options}")["combatants"][who]


def events(reply, kind):
    return [event for event in reply["events"] if event["type"] == kind]


def event(reply, kind):
    (only,) = events(reply, kind)
    return only


def owed(reply):
    return [(roll["for"], roll["who"], roll.get("target_number")) for roll in reply["owed"]]


def entries(gm, options=""):
    return {entry["entry"]: entry for entry in gm(f"replay {options}")["entries"]}


def head(gm):
    """It changes if anything at all is stored."""
    return gm("checkpoint")["checkpoint"]


def prose(text):
    """Without its line breaks and padding."""
    return " ".join(text.split())
