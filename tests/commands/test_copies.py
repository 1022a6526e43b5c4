"""Whatever is made to be passed on is the players' view, unless the GM asks for their own."""

import pytest

PLOT = """
campaign new Plot --system gurps
character add Ada
character add Orc npc=yes hp=7331
character add Spy npc=yes
fight start Gate Ada Orc
hurt Ada 1 --reason "the Duke's poison" --secret
hurt Ada 2 --reason "a rock"
"""
DREAM = "fight end\nfight start Dream Ada Spy --secret\n"
PIPED = [
    *(f"recap --format {form}" for form in ("text", "markdown", "html", "chat")),
    *("recap --all", "recap --session 1", "recap --format html --links"),
    *("replay --format markdown", "replay --format html", "replay --format markdown --as-played"),
]
FILES = [
    *(f"{verb} -o out.{end}" for verb in ("recap", "replay") for end in ("txt", "md", "html")),
    *("recap --format chat -o out.txt", "history Ada -o out.csv"),
]


@pytest.fixture
def plot(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm.play(PLOT)
    return gm


@pytest.mark.parametrize("line", PIPED)
def test_what_is_printed_has_no_secrets_and_the_word_on_that_is_not_piped(plot, line):
    status, out, err = plot.attempt(line)
    assert (status, "a rock" in out, "Duke" in out, "7331" in out) == (0, True, False, False)
    assert err.strip() == "It is the players' view, with no secrets. --gm gives yours."
    assert out == plot.text(f"{line} --players")
    assert plot(line)["view"] == "players"
    assert "Duke" not in str(plot(line))


@pytest.mark.parametrize("line", PIPED)
def test_the_gms_copy_says_on_its_face_that_it_has_secrets(plot, line):
    _, out, err = plot.attempt(f"{line} --gm")
    assert "Duke" in out
    assert ", with secrets" in out
    assert "the GM's view" in err
    assert plot(f"{line} --gm")["view"] == "gm"


@pytest.mark.parametrize("line", FILES)
def test_a_file_has_secrets_only_if_they_are_asked_for(plot, tmp_path, line):
    file = tmp_path / line.split()[-1]
    assert "the players' view" in plot.text(line)
    written = file.read_text(encoding="utf-8")
    assert ("a rock" in written, "Duke" in written, "7331" in written) == (True, False, False)
    assert plot(f"{line} --replace")["view"] == "players"

    assert "the GM's view, with secrets" in plot.text(f"{line} --replace --gm")
    written = file.read_text(encoding="utf-8")
    assert "Duke" in written
    assert (", with secrets" in written) == (file.suffix != ".csv")


@pytest.mark.parametrize("line", ["replay", "replay --gm", "history Ada --format csv"])
def test_what_the_gm_reads_at_the_terminal_is_still_whole(plot, line):
    _, out, err = plot.attempt(line)
    assert ("Duke" in out, err) == (True, "")


@pytest.mark.parametrize("line", ["recap", "replay --format html", "replay -o out.txt"])
def test_a_secret_latest_fight_is_not_swapped_for_an_older_one(plot, tmp_path, line):
    plot.play(DREAM)
    assert plot.refusal(line).startswith("The latest fight is secret. Add --gm")
    assert not (tmp_path / "out.txt").exists()
    assert "Dream" in plot.text(f"{line} --gm")
    assert "Gate" in plot.text(f"{line} --fight Gate --replace")


def test_nor_is_one_that_has_the_name_of_an_older_one(plot):
    plot.play(DREAM.replace("Dream", "Gate"))
    assert "could be fight 1 (Gate) or 2 (Gate)" in plot.refusal("recap Gate")
    assert plot.refusal("recap 2").startswith("That fight is secret. Add --gm")


@pytest.mark.parametrize(
    "line", ["replay Gate --format markdown --from 2", "history Spy -o out.csv", "recap Dream"]
)
def test_asking_for_a_secret_names_the_option_but_a_player_learns_nothing(plot, line):
    plot.play(DREAM)
    assert "Add --gm" in plot.refusal(line)
    assert "--gm" not in plot.refusal(f"{line} --players")
    assert plot.attempt(f"{line} --gm").status == 0


def test_a_slip_is_not_blamed_on_a_secret(plot):
    assert plot.refusal("replay --format markdown --from 9") == plot.refusal("replay --from 9")
    assert plot.refusal("recap Gote") == plot.refusal("replay Gote")
    assert "Choose one of --gm and --players" in plot.refusal("recap --gm --players")


def test_a_real_pipe_gets_only_the_recap(plot):
    _, out, err = plot.process("recap", "--format", "markdown")
    assert out == plot("recap")["markdown"] + "\n"
    assert "players' view" in err
