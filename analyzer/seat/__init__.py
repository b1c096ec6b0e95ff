"""What one seat knows: the only input of the review's advice and of the bots."""

from analyzer.seat.ready import Ready, Wait, Worth
from analyzer.seat.view import SeatView, view_of

__all__ = ["Ready", "SeatView", "Wait", "Worth", "view_of"]
