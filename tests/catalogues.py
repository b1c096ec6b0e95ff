"""Brings the catalogues into step with the source, and says what each still lacks.

python -m tests.catalogues [NEW_LANGUAGE...]
"""

import sys
from string import Formatter

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from parsers.messages import LOCALES
from tests.marking import extracted

HEADER = "# Paifu in {}. It is model-translated: corrections from players are welcome."


def key(entry):
    return entry.context, entry.id if isinstance(entry.id, str) else tuple(entry.id)


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def loaded(language):
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file)


def write(language, source, texts):
    """`texts` has the translations by `key`."""
    new = Catalog(language.replace("-", "_"), project="Paifu", fuzzy=False)
    new.header_comment = HEADER.format(new.locale.english_name)
    for entry in filter(lambda entry: entry.id, source):
        blank = ("",) * new.num_plurals if entry.pluralizable else ""
        places = sorted({(path, None) for path, _ in entry.locations})
        added = new.add(entry.id, texts.get(key(entry), blank), places, context=entry.context)
        added.flags.clear()
    kept = ("Language", "Plural-Forms", "MIME-Version", "Content-Type")
    header = [(name, value) for name, value in new.mime_headers if name in kept]
    new.__class__ = type(
        "Bare", (Catalog,), {"mime_headers": header}
    )  # no dates, to keep diffs small
    with (LOCALES / f"{language}.po").open("wb") as file:
        write_po(file, new, width=0)


def _places(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def _in_script(entry):
    return any(path.endswith(".js") for path, _ in entry.locations)


def faults(known, source):
    due, found = ({key(entry): entry for entry in each if entry.id} for each in (source, known))
    yield from (f"stale: {one}" for one in found.keys() - due.keys())
    for one, original in due.items():
        entry = found.get(one)
        if entry is None or entry.fuzzy or not all(forms(entry.string)):
            yield f"missing: {one}"
        elif _in_script(entry) != _in_script(original):
            yield f"moved: {one}"
        else:
            places = set().union(*map(_places, forms(original.id)))
            needed = {place for place in places if place[0] != "n" or not original.pluralizable}
            if not all(needed <= _places(text) <= places for text in forms(entry.string)):
                yield f"other placeholders: {one}"


if __name__ == "__main__":
    source = extracted()
    for language in sorted({*sys.argv[1:], *(file.stem for file in LOCALES.glob("*.po"))}):
        old = loaded(language) if (LOCALES / f"{language}.po").exists() else ()
        write(language, source, {key(entry): entry.string for entry in old if not entry.fuzzy})
        for fault in faults(loaded(language), source):
            print(language, fault)
