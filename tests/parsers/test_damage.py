"""Whatever happens to a file, reading and refereeing it ends in a result or in our own error."""

import bz2
import gzip
import lzma
import random

import pytest

import analyzer
import parsers
from parsers.errors import ReadError
from parsers.formats.registry import FORMATS
from parsers.sources import find
from tests.parsers.damage import damaged, damaged_bytes, outcomes, text_of
from tests.parsers.every_format import EXAMPLES, SAMPLES, VALID
from tests.parsers.samples import XML, one, tarred, zipped

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
def test_every_format_has_samples_that_its_reader_reads(format, monkeypatch):
    monkeypatch.setattr("parsers.detection.FORMATS", (format,))
    assert all(parsers.read_bytes(text) for text in SAMPLES[format.name].values())


@pytest.mark.parametrize("text", [XML, *EXAMPLES.values()], ids=["xml", *EXAMPLES])
def test_the_undamaged_examples_break_no_rule(text):
    assert not analyzer.replay(one(text)).findings


@pytest.mark.parametrize("name", VALID)
def test_damaged_logs(name):
    rng = random.Random(name)
    results = [result for _ in range(120) for result in outcomes(damaged(VALID[name], rng))]
    refused = sum(isinstance(result, ReadError) for result in results)
    assert 0 < refused < len(results)  # the damage reaches both the reader and the referee


@pytest.mark.parametrize(
    "pack",
    [
        zipped,
        tarred,
        lambda files: gzip.compress(files["a"], mtime=0),
        lambda files: gzip.compress(tarred(files), mtime=0),
        lambda files: bz2.compress(zipped(files)),
        lambda files: lzma.compress(tarred(files), preset=0),
        lambda files: files["b"].decode().encode("utf-16"),
    ],
    ids=["zip", "tar", "gz", "tar.gz", "zip.bz2", "tar.xz", "utf-16"],
)
def test_damaged_containers(pack):
    data = pack({"a": XML.encode(), "b": EXAMPLES["totals"].encode()})
    rng = random.Random(1)
    results = [result for _ in range(100) for result in outcomes(damaged_bytes(data, rng))]
    assert any(isinstance(result, ReadError) for result in results)


@pytest.mark.parametrize("folder", ["tenhou-xml", "tenhou-json", "mjai", "majsoul"])
def test_damaged_real_games(records, folder):
    rng = random.Random(folder)
    paths = rng.choices(sorted((records / folder).iterdir()), k=8)
    texts = [text_of(source) for source in find(paths)]
    results = [result for text in texts for result in outcomes(damaged(text, rng))]
    assert not all(isinstance(result, ReadError) for result in results)
