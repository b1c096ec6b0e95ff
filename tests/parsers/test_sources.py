import bz2
import gzip
import io
import lzma
import os
import pickle
import sys
import tarfile
import threading
import tracemalloc
import zipfile

import pytest

import parsers
from parsers.archives import allowance, members
from parsers.errors import ReadError
from parsers.limits import MAX_FILE_BYTES, MAX_NESTING, MEGABYTE
from parsers.sources import Source, find, unpack
from tests.parsers.samples import PLAYERS, XML, one, tarred, zipped

pytestmark = pytest.mark.slow

GAME = XML.encode()
FILES = {"2024/a.xml": GAME, "2024/b.mjlog": gzip.compress(GAME)}
PACKERS = {
    "zip": zipped,
    "stored zip": lambda files: zipped(files, zipfile.ZIP_STORED),
    "bzip2 zip": lambda files: zipped(files, zipfile.ZIP_BZIP2),
    "lzma zip": lambda files: zipped(files, zipfile.ZIP_LZMA),
    "gzip of zip": lambda files: gzip.compress(zipped(files)),
    "tar": tarred,
    "tar.gz": lambda files: gzip.compress(tarred(files)),
    "tar.bz2": lambda files: bz2.compress(tarred(files)),
    "tar.xz": lambda files: lzma.compress(tarred(files), preset=0),
}
every_packer = pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)


def names(found):
    return [item.name if isinstance(item, Source) else str(item) for item in found]


@every_packer
def test_an_archive_gives_its_games_without_the_litter(pack):
    litter = {"__MACOSX/2024/._a.xml": b"\0\5", "2024/.DS_Store": b"\0", ".git/HEAD": b"ref"}
    games = parsers.read_bytes(pack(FILES | litter), "club")
    assert [game.source for game in games] == ["club/2024/a.xml", "club/2024/b.mjlog"]
    assert {game.hands for game in games} == {one(GAME).hands}


@every_packer
def test_archives_inside_archives(pack):
    data = pack({"in.zip": zipped(FILES), "in.tgz": gzip.compress(tarred({"c": GAME}))})
    found = sorted(names(unpack(data, "x")))
    assert found == ["x/in.tgz/c", "x/in.zip/2024/a.xml", "x/in.zip/2024/b.mjlog"]


@every_packer
def test_an_archive_without_files_is_an_error(pack):
    assert names(unpack(pack({}), "x")) == ["x: this archive holds no files"]


@every_packer
def test_a_cut_off_archive_is_never_taken_for_a_whole_one(pack):
    data = pack({f"{number}": os.urandom(600) for number in range(9)})
    for end in (600, 1536, 2000, 3072, 4000):
        assert "damaged or cut-off" in names(unpack(data[:end], "x"))[-1]


@every_packer
def test_standard_input_may_be_a_pipe(pack, monkeypatch):
    reading, writing = os.pipe()
    data = pack(FILES | {"large": os.urandom(200_000)})

    def feed():
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(data)

    feeder = threading.Thread(target=feed)
    feeder.start()
    with os.fdopen(reading, encoding="utf-8") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        found = names(find(["-"]))
    feeder.join()
    assert found == [f"standard input/{name}" for name in (*FILES, "large")]


def test_a_zip_with_wide_offsets_and_a_comment(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = b"club games"
        for name in "ba":
            archive.writestr(name, GAME)
    assert b"PK\x06\x06" in buffer.getvalue()
    assert list(unpack(buffer.getvalue(), "x")) == [("x/a", GAME), ("x/b", GAME)]


@pytest.mark.parametrize("limit", ["MAX_ZIP_MEMBERS", "MAX_FILE_BYTES"])
def test_a_zip_that_lists_too_much_is_refused_whole(limit, monkeypatch):
    data = zipped({f"{number:060}": b"<" for number in range(101)})
    monkeypatch.setattr(members, limit, {"MAX_ZIP_MEMBERS": 100, "MAX_FILE_BYTES": 10_000}[limit])
    (refusal,) = names(unpack(data, "x"))
    assert "which is the limit for a zip" in refusal


@pytest.mark.parametrize("damage", [b"?" * 100, bytes(tarfile.BLOCKSIZE)], ids=["junk", "zeros"])
def test_a_damaged_header_is_not_taken_for_the_end_of_a_tar(damage):
    data = bytearray(tarred({"a": b"<", "b": b"<", "c": b"<"}))
    data[1024 : 1024 + len(damage)] = damage
    first, error = names(unpack(bytes(data), "x"))
    assert first == "x/a" and error.startswith("x: is a damaged or cut-off tar file")


def test_a_huge_header_in_a_tar_is_not_read_whole(monkeypatch):
    monkeypatch.setattr(members, "MAX_FILE_BYTES", 50_000)
    assert len(names(unpack(tarred(dict.fromkeys("abc", b"<" * 60_000))))) == 3
    assert "impossible header size" in names(unpack(tarred({"a" * 100_000: GAME})))[0]


def test_one_damaged_member_of_a_zip_costs_only_itself():
    data = zipped({"a": b"first", "b": GAME}, zipfile.ZIP_STORED).replace(b"first", b"worst")
    damaged, whole = unpack(data, "x")
    assert str(damaged).startswith("x/a: is a damaged")
    assert whole == ("x/b", GAME)


def test_a_zip_with_a_password_says_so():
    data = bytearray(zipped({"a": GAME}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert names(unpack(bytes(data), "x")) == ["x/a: needs a password. Unpack the archive first"]


def test_a_workbook_is_one_source_even_inside_a_zip():
    workbook = zipped({"[Content_Types].xml": b"<Types/>", "xl/workbook.xml": b"<workbook/>"})
    assert list(unpack(workbook, "a.xlsx")) == [("a.xlsx", workbook)]
    (source,) = unpack(zipped({"a.xlsx": workbook}), "x")
    assert source == ("x/a.xlsx", workbook)


def test_a_folder_goes_by_name_and_follows_links_once(tmp_path):
    for name in ("b/2", "b/1", "a", "c", ".git/HEAD", "._a", "Thumbs.db"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(GAME)
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    found = list(find([tmp_path]))
    assert names(found) == [str(tmp_path / name) for name in ("a", "b/1", "b/2", "c")]
    assert pickle.loads(pickle.dumps(found)) == found


def test_missing_and_empty_paths_stop_nothing(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "game").write_bytes(GAME)
    gone, empty, game = parsers.read_all(tmp_path / name for name in ("gone", "empty", "game"))
    assert str(gone) == f"{tmp_path / 'gone'}: there is no such file or folder"
    assert str(pickle.loads(pickle.dumps(empty))) == f"{empty.source}: this folder holds no files"
    assert game.players == PLAYERS


def test_names_in_another_encoding_are_readable(tmp_path):
    for raw in ("牌譜です".encode("cp932"), b"\x81\xff\x8d"):
        (tmp_path / os.fsdecode(raw)).write_bytes(GAME)
    found = [name.rpartition("/")[2] for name in names(find(tmp_path))]
    assert sorted(found) == ["牌譜です", "\ufffd" * 3]
    old_zip = zipped({"12345678": GAME}).replace(b"12345678", "牌譜です".encode("cp932"))
    assert names(unpack(old_zip)) == ["牌譜です"]


def test_several_gzip_members_and_a_cut_off_one():
    assert one(gzip.compress(GAME[:300]) + gzip.compress(GAME[300:])) == one(GAME)
    events = one(gzip.compress(GAME)[:-40]).hands[0].events
    assert events == one(GAME).hands[0].events[:-1]


@pytest.fixture(scope="module")
def too_much():
    return b"<" * (2 * MAX_FILE_BYTES)


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: zipped({"a": data}),
        lambda data: zipped({"a": data}, zipfile.ZIP_BZIP2),
        lambda data: gzip.compress(tarred({"a": data})),
    ],
)
def test_a_bomb_is_refused_before_it_is_unpacked(pack, too_much):
    bomb = pack(too_much)
    tracemalloc.start()
    with pytest.raises(ReadError, match="limit of 32 MB"):
        parsers.read_bytes(bomb)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3.2 * MAX_FILE_BYTES


PACKED = gzip.compress(b"<" * MEGABYTE)
MEMBERS = {
    "plain": b"<" * MEGABYTE,
    "gzip": PACKED,
    "forged size": PACKED[:-4] + bytes(4),
    "zeros after the end": PACKED + bytes(4),
    "a small member last": PACKED + gzip.compress(b""),
}


@pytest.mark.parametrize("member", MEMBERS.values(), ids=MEMBERS)
def test_a_bomb_of_many_members_ends_at_the_allowance(member, monkeypatch):
    monkeypatch.setattr(allowance, "FREE_UNPACKED_BYTES", 2 * MEGABYTE)
    found = names(unpack(gzip.compress(zipped(dict.fromkeys("abcdefghij", member))), "x"))
    assert len(found) < 5
    assert found[-1].startswith("x: unpacks to more than the limit")


def test_the_allowance_grows_with_a_real_archive(monkeypatch):
    monkeypatch.setattr(allowance, "FREE_UNPACKED_BYTES", 0)
    files = {f"{number:03}": GAME + os.urandom(50) for number in range(300)}
    assert names(unpack(gzip.compress(tarred(files)))) == list(files)


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a": data})],
    ids=["gzip", "bzip2", "xz", "zip"],
)
def test_the_limit_on_nesting_is_the_same_for_every_packing(pack):
    data = GAME
    for _ in range(MAX_NESTING):
        data = pack(data)
    assert one(data) == one(GAME)
    assert "layers deep" in names(unpack(pack(data)))[0]


def test_the_limit_on_members(monkeypatch):
    monkeypatch.setattr(allowance, "MAX_MEMBERS", 1)
    for pack in (zipped, tarred):
        assert "files, which is the limit" in names(unpack(pack(FILES)))[-1]


def test_memory_does_not_grow_with_a_tar():
    def peak(count):
        data = PACKERS["tar.gz"]({f"{number}": b"<" for number in range(count)})
        tracemalloc.start()
        assert sum(1 for _ in unpack(data)) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(3000) < peak(1000) + 150_000
