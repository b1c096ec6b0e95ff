"""The replay board: a table with its review, drawn in the browser from data that Python builds.

A whole game is sent at once, so stepping never waits for the server, and its review follows in
instalments. Tiles travel in their usual notation. `data` puts a game together from `frames`,
`outcomes` and `advice`; `requests` answers what is only worked out on demand; `component` mounts
the scripts in `js` and the styles in `css`.
"""
