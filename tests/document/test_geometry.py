import math

from clausewise.document.geometry import Box, Line, PageMap, Span


def test_the_boxes_of_a_sloping_line_hold_every_character_and_stay_narrow():
    cos, sin = math.cos(math.radians(3)), math.sin(math.radians(3))
    line = Line("x" * 100, Box(1, 50, 100, 550, 112), range(50, 551, 5))
    for turn in ((cos, sin, -sin, cos, 0, 0), (sin, cos, -cos, sin, 600, 0)):
        boxes = PageMap([0], [line], {1: turn}).boxes(Span(0, 100))
        for left in range(50, 550, 5):
            assert any(box.holds_centre_of(Box(1, left, 100, left + 5, 112).turned(turn)) for box in boxes)
        assert all(min(box.width, box.height) < 15 for box in boxes)
    assert PageMap([0], [line]).boxes(Span(0, 100)) == [line.box]
