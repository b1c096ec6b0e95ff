import datetime
import json
import pickle
import random
import re
import shutil
import subprocess
import threading
from contextlib import contextmanager
from string import Formatter

import msgspec
import numpy as np
import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from msgspec.structs import replace

import analyzer
from analyzer.club.pages.blocks import template
from analyzer.files.checking import replay_source, verdict
from analyzer.review.reporting import report
from analyzer.simulate import simulate_game
from dashboards.components.web.assets import asset, script_catalogue
from parsers import ReadError, messages, preset
from parsers.messages import (
    Message,
    day,
    english,
    from_kept,
    joined,
    listed,
    msg,
    msg_in,
    msg_n,
    speaking,
    to_keep,
    tr,
)
from parsers.sources import Source
from tests import marking
from tests.conftest import ROOT


@contextmanager
def speaking_french(known, folder, monkeypatch):
    with (folder / "fr.po").open("wb") as file:
        write_po(file, known)
    monkeypatch.setattr(messages, "LOCALES", folder)
    forget_catalogues()
    with speaking("fr"):
        yield
    forget_catalogues()


def forget_catalogues():
    for kept in (messages.catalogue, messages._translations, script_catalogue):
        kept.cache_clear()


@pytest.fixture
def french(tmp_path, monkeypatch):
    known = Catalog("fr")
    here = [("page.js", 1)]
    known.add("{name} won {prize}.", "{prize} : gain de {name}.", here)
    plurals = ["{n} tuiles"] * (known.num_plurals - 1)
    known.add(("{n} tile", "{n} tiles"), ("{n} tuile", *plurals), here)
    known.add("East", "Est", here, context="seat")
    known.add("{others} and {last}", "{others} et {last}")
    known.add("line {number}", "ligne {number}")
    with speaking_french(known, tmp_path, monkeypatch):
        yield


def won(name="Aiko", count=2):
    return msg("{name} won {prize}.", name=name, prize=msg_n("{n} tile", "{n} tiles", count))


def test_a_message_is_english_as_a_value_and_the_readers_when_shown(french):
    assert won() == english(won()) == "Aiko won 2 tiles."
    assert json.dumps(won()) == '"Aiko won 2 tiles."'
    assert str(won()) == f"{won()}" == "2 tuiles : gain de Aiko."
    assert str(won(count=0)) == "0 tuile : gain de Aiko."
    assert (str(msg_in("seat", "East")), str(msg_in("round", "East"))) == ("Est", "East")
    assert str(listed(["a", won("{b}"), "c"])) == "a, 2 tuiles : gain de {b}. et c"
    assert str(day(datetime.date(2026, 8, 3))) == "3 août 2026"


def test_what_is_not_translated_stays_english(french):
    assert str(msg_n("{n} game", "{n} games", 3)) == "3 games"
    assert str(msg_n("{n} game", "{n} games", 1.5)) == "1,5 games"


def test_another_thread_keeps_its_own_language(french):
    said = []
    thread = threading.Thread(target=lambda: said.append(str(won())))
    with speaking("en"):
        thread.start()
        thread.join()
    assert [*said, str(won())] == ["Aiko won 2 tiles.", "2 tuiles : gain de Aiko."]


def test_a_message_is_stored_and_passed_on_unworded(french):
    whole = joined([won(count=np.int64(1)), None, listed([won(), "x"])])
    stored = msgspec.json.encode(whole, enc_hook=to_keep)
    assert b"Aiko won" not in stored
    again = msgspec.json.decode(stored, type=Message, dec_hook=from_kept)
    for copy in (again, pickle.loads(pickle.dumps(whole))):
        assert (copy, str(copy)) == (whole, str(whole))
    assert str(whole).startswith("1 tuile :")


def test_errors_and_templates_are_worded_when_shown(french):
    error = ReadError(won(), msg("line {number}", number=3), "a.json").within("hands")
    error = pickle.loads(pickle.dumps(error))
    assert str(error) == "a.json: hands.ligne 3: 2 tuiles : gain de Aiko."
    assert error.message == "a.json: hands.line 3: Aiko won 2 tiles."
    page = template('{{ news }} {{ tr_n("{n} tile", "{n} tiles", 1) }}').render(news=won("<b>"))
    assert page == "2 tuiles : gain de &lt;b&gt;. 1 tuile"
    assert type(tr("line {number}", number=1)) is str


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_scripts_use_the_same_catalogue(french):
    use = """const prize = trN("{n} tile", "{n} tiles", 0);
    console.log(tr("{name} won {prize}.", {name: "$&{prize}", prize}),
        trIn("seat", "East"), trN("{n} game", "{n} games", 2))"""

    def said(language):
        source = script_catalogue(language) + asset("web/messages.js") + use
        node = ["node", "--input-type=module"]
        return subprocess.check_output(node, input=source, encoding="utf-8").strip()

    assert said("fr") == "0 tuile : gain de $&{prize}. Est 2 games"
    assert said("en") == "$&{prize} won 0 tiles. East 2 games"


@pytest.mark.parametrize(
    ("find", "source"),
    [
        (marking.in_python, 'fail("no such game")'),
        (marking.in_python, 'st.button("Save")'),
        (marking.in_python, 'say(f"{name} won")'),
        (marking.in_python, 'msg(f"{name} won")'),
        (marking.in_python, 'msg("{name} won")'),
        (marking.in_python, "f\"<b>{tr('Won')}</b>\""),
        (marking.in_python, 'msg("Won", name=name)'),
        (marking.in_python, 'msg("{name} won", name="the dealer")'),
        (marking.in_script, 'el("button", "Save")'),
        (marking.in_script, "el(`${name} won`)"),
        (marking.in_template, "<p>{{ name }} won</p>"),
        (marking.in_template, '<a title="Open"></a>'),
    ],
)
def test_text_that_no_translator_would_get_is_found(find, source):
    assert len(list(find(source))) == 1


@pytest.mark.slow
def test_all_text_is_marked():
    assert [fault for file in marking.sources() for fault in marking.faults(file)] == []


def veiled(pattern):
    """A translation in which nothing is left of the English."""
    return "".join(
        re.sub("[A-Za-z]", "\u00e9", text).replace("{", "{{").replace("}", "}}")
        + ("" if name is None else f"{{{name}{'!' + how if how else ''}{spec and ':' + spec}}}")
        for text, name, spec, how in Formatter().parse(pattern)
    )


@pytest.mark.slow
def test_findings_and_notes_are_worded_when_shown_and_json_is_not(tmp_path, monkeypatch):
    files = sorted((ROOT / "sample_logs").glob("*.[jx][sm]*"))
    games = [game for f in files for game in replay_source(Source(f.name, f.read_bytes()))]
    sets = ("tenhou", "ema", "tenhou-sanma", "hkma")
    clumsy = [simulate_game(n, 3, ["beginner"] * preset(n).seats) for n in sets]
    games += [*map(analyzer.replay, clumsy), *map(analyzer.replay, map(_spoilt, clumsy))]

    def for_programs():
        lines = [(verdict(game), report(game, None, decisions=False)) for game in games]
        return msgspec.json.encode(lines, enc_hook=english)

    in_english = for_programs()
    stored = [msgspec.json.encode(analyzer.review_game(g), enc_hook=to_keep) for g in games]
    known = Catalog("fr")
    for one in marking.extracted(["analyzer", "parsers"]):
        ids = [one.id] if isinstance(one.id, str) else one.id
        texts = [veiled(ids[min(form, len(ids) - 1)]) for form in range(known.num_plurals)]
        known.add(one.id, texts if one.pluralizable else texts[0], context=one.context)
    with speaking_french(known, tmp_path, monkeypatch):
        reviews = [msgspec.json.decode(s, type=analyzer.Review, dec_hook=from_kept) for s in stored]
        notes = [note for review in reviews for note in review.notes]
        findings = [finding for game in games for finding in game.findings]
        assert min(len({each.code for each in said}) for said in (notes, findings)) >= 6
        shown = [str(each.message) for each in (*notes, *findings)]
        assert [text for text in shown if re.search("[A-Za-z]{2}", text)] == []
        assert for_programs() == in_english


def _spoilt(record):
    """In each hand, one event is overwritten by another."""
    chance = random.Random(1)
    gaps = [chance.randrange(1, len(hand.events)) for hand in record.hands]
    hands = (
        replace(
            hand,
            events=(*hand.events[:gap], chance.choice(hand.events[1:]), *hand.events[gap + 1 :]),
        )
        for hand, gap in zip(record.hands, gaps, strict=True)
    )
    return replace(record, hands=tuple(hands))
