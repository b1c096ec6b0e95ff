"""What Paifu refuses to read. Every limit is far above real use.

docs/reference/formats.md lists them.
"""

MEGABYTE = 2**20

MAX_FILE_BYTES = 32 * MEGABYTE  # one file or archive member, unpacked; a game is under 0.3 MB
MAX_MEMBERS = 5_000_000  # in one archive, with those of the archives inside it
MAX_ZIP_MEMBERS = 250_000  # its list of them is held in memory, at about 600 bytes each
MAX_NESTING = 5  # layers of archive and compression; game.gz in a .tar.gz is three

# An archive may unpack to this much, and beyond that to a multiple of its own size. Logs
# compress up to 30 times, so a real archive of any size passes and a bomb stops early.
FREE_UNPACKED_BYTES = 256 * MEGABYTE
MAX_UNPACK_RATIO = 200

MAX_JSON_CONTAINERS = 1_000_000  # lists and objects in one file; an mjai game has 1,500
MAX_XML_BYTES = 4 * MEGABYTE  # one Tenhou game, whose tree is held whole; a real one has 0.03 MB
MAX_GAMES = 10_000  # in one file of logs; a score sheet is limited by its cells
MAX_HANDS = 500  # in one game
MAX_EVENTS = 1_000  # in one hand; a real one has under 250

MAX_LINKS = 200  # fetched for one list
MAX_MOVES_RATED = 14  # in one opinion of a reviewer
MAX_OTHER_RULES = 256  # a game may be refereed once under each
MAX_POINTS = 100_000_000  # any score or payment, either way
MAX_COUNT = 10_000  # honba, sticks, han and fu
MAX_TEXT = 1_000  # characters in a name, title or remark
MAX_TILES = 144  # in one hand, set or wall

MAX_SHEET_CELLS = 3_000_000  # in one CSV file or worksheet, and filled in one workbook
MAX_SHEET_COLUMNS = 2_000  # of a score sheet; those further right are not read
