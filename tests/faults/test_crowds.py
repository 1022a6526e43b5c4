from contextlib import ExitStack

import pytest

from tests.faults.length import LONG
from tests.faults.writers import all_heard, processes, run_commands, writer
from tests.store.alley import ALLEY, notes


@pytest.mark.parametrize("attempt", range(3 if LONG else 1))
def test_eight_writers_from_the_first_run_on_lose_and_double_nothing(
    gm_anywhere, db, tmp_path, attempt
):
    each, ready = 50 if LONG else 6, processes.Barrier(8, timeout=120)
    (file := tmp_path / "alley.fight").write_text(ALLEY)
    texts = [[f"{name}{number}" for number in range(each)] for name in "ABCDEFGH"]
    with ExitStack() as stack:
        pipes = []
        for own in texts:
            lines = [["run", file], *(["--json", "note", text] for text in own)]
            pipes.append(stack.enter_context(writer(run_commands, db, lines, ready))[1])
        replies = [all_heard(pipe) for pipe in pipes]

    # All eight race to migrate and to set up the fight, and seven find that it has been done.
    refusals = [first.err for first, *_ in replies if first.status]
    assert len(refusals) == 7
    assert all("already a campaign called Harbour" in said for said in refusals), refusals

    acknowledged = {3: "The lights go out."}
    for own, (_, *answers) in zip(texts, replies, strict=True):
        for text, answer in zip(own, answers, strict=True):
            assert answer.status == 0, answer
            acknowledged[answer.json["entry"]] = text
    assert notes(gm_anywhere) == acknowledged
    audit = gm_anywhere("audit")
    assert (audit["findings"], audit["entries"]) == ([], 4 + 8 * each)
    assert len(acknowledged) == 1 + 8 * each
