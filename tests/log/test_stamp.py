from dataclasses import fields, replace

from topboard.log.protocol import Stamp


def test_a_stamp_keeps_every_field_when_it_is_given_its_time():
    stamp = Stamp(**{each.name: f"own {each.name}" for each in fields(Stamp)})
    assert stamp.sent_at(1.0) == replace(stamp, at=1.0)
