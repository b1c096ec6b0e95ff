import parsers
from parsers.model.events import Discard


def test_a_tile_kept_from_a_draw_and_cut_after_a_call_comes_from_the_hand():
    hands = " ".join(
        f'hai{seat}="{",".join(map(str, range(13 * seat, 13 * seat + 13)))}"' for seat in range(4)
    )
    # East draws tile 100 and keeps it. Two pons bring the turn back with no draw between.
    (record,) = parsers.read_bytes(
        '<mjloggm ver="2.3"><GO type="169"/><UN n0="a" n1="b" n2="c" n3="d"/>'
        f'<INIT seed="0,0,0,1,1,90" ten="250,250,250,250" oya="0" {hands}/>'
        '<T100/><D0/><N who="1" m="43051"/><E13/><N who="0" m="43049"/><D100/></mjloggm>'
    )
    assert record.hands[0].events[-1] == Discard(0, 25, drawn=False)
