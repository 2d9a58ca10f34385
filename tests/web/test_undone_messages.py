"""A GM who undoes a message takes its words back from everyone but GMs."""

import pytest

WORDS = "Xyzzy is the traitor"


def found(person):
    return "the traitor" in person.text("history", words="xyzzy")


@pytest.mark.parametrize("is_private", [False, True])
def test_an_undone_message_is_taken_back_from_its_readers(table, is_private):
    entry = table.gm.do("note", text=WORDS, to=str(table.owner.member.pk) if is_private else "everyone")
    assert found(table.owner)
    table.gm.do("undo", entry)
    for page in (table.owner.text("table"), table.owner.text("history"), table.owner.text("log-export", "json")):
        assert "A message, since taken back" in page
        assert WORDS not in page
    assert "since taken back" not in table.owner.text("history", words="xyzzy")
    assert WORDS in table.gm.text("table")
    assert found(table.gm)
