"""The score pad: recording a game at the table, and the hand calculator.

Taps are handled in the browser (js/), which is told what may be chosen (`menus`) and asks Python
for every value and payment (`requests`).
"""
