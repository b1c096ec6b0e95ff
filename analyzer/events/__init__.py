"""Club nights and tournaments: seating, rounds, the clock and what is published."""
