import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from combatlog.render.markdown import escaped

WIKI = MarkdownIt("commonmark").enable(["table", "strikethrough"])
AWKWARD = [
    "**bold** _and_ `code` ~~gone~~",
    "[link](http://example.com) ![image](x.png) <http://example.com>",
    "<script>alert(1)</script> <!-- &amp;",
    "a | b \\| c \\",
    "end #",
    "``` ---",
]


def structure(markdown):
    return [(t.type, [child.type for child in t.children or ()]) for t in WIKI.parse(markdown)]


def texts(markdown):
    return [child.content for token in WIKI.parse(markdown) for child in token.children or ()]


def recap(gm, words):
    gm(["character", "add", words])
    gm(["fight", "start", words, words])
    gm(["note", words])
    gm(["act", words, words, "--note", words])
    gm(["ruling", words, "body=1", "--reason", words])
    gm(["void", "2", "--reason", words])
    return gm.text("replay --format markdown")


@pytest.mark.parametrize("words", AWKWARD)
def test_markdown_in_names_and_notes_stays_text(gm, words):
    gm("campaign new Wiki --system megs")
    awkward, ordinary = recap(gm, words), recap(gm, "Qwerty")
    assert structure(awkward) == structure(ordinary)
    assert texts(awkward) == [text.replace("Qwerty", words) for text in texts(ordinary)]


def test_a_note_of_many_lines_stays_in_its_item(harbour):
    harbour(["note", "one\n\n# two\n- three\n\n    four"])
    assert " Note: one # two - three     four" in texts(harbour.text("replay --format markdown"))


@given(st.text("\\`*_[]()<>&;|~#!=%$-+.:/a1 ", max_size=30))
def test_any_punctuation_reads_back_as_it_was_typed(words):
    assert texts(f"({escaped(words)})") == [f"({words})"]


def test_the_recap_tells_the_fight_and_how_it_stands(harbour):
    lines = harbour.text("replay Alley --format markdown").splitlines()
    assert lines[:3] == ["# Alley", "", "## Phase 1"]
    assert "- **3.** Anvil punches Thug (for knockback)" in lines
    assert "| Thug | 2/4 Body, stunned |" in lines
