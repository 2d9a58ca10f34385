"""A mind read, and the GM's answer to it."""

from play.questions.replies import reply_send
from play.rolling.rolls import RollRequest, roll
from tests.sheets import every_power


def learn(table, text, *, question="", audience="private", actor=None, target=None, **reply):
    request = RollRequest(
        actor=(actor or table.hero).pk,
        action="mind-reading",
        targets=[(target or table.foe).pk],
        question=question,
        audience=audience,
    )
    return reply_send(viewer=table.gm.viewer, roll=roll(viewer=table.owner.viewer, request=request), text=text, **reply)


def with_mind_reader(table):
    """Gives the table's player a character who can read minds, as its `hero`."""
    table.hero.delete()
    table.hero = table.add(every_power() | {"name": "Seer"}, table.owner)
    return table
