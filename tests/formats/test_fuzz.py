"""Whatever the bytes, a parser ends in a result or in the package's own error.

For a longer search, set SOLVER_FCA_FUZZ to the number of mutants for each parser.
"""

import os
import random
import re

import pytest
from definitions import graph_context

from solver_fca.core.axis import Axis
from solver_fca.errors import FCAError, TimeLimitError
from solver_fca.formats import FORMATS
from solver_fca.formats.document import Document, Options
from solver_fca.formats.mined import read_mined
from solver_fca.formats.records import records
from solver_fca.runtime.budget import Budget

MUTANTS = int(os.environ.get("SOLVER_FCA_FUZZ", "600"))
PATH = graph_context(["1", "2", "3"], [0, 1], [1, 2])
ATTRIBUTES = Axis(["a", "b", "c d"])
RECORDS = [
    'intent,support,stability\na|b,2,0.5\n"c d",1,1e-3\n',
    'title\n\n"Intent";"support"\n"a|\\b";2.0\n',
    '{"intent": ["a", "c d"], "support": 2, "stability": 0.25}\n{"intent": []}\n',
]
BY_HAND = {
    "cxt": ["B\ntitle\n1\n2\ng\nm\nn\nx.\n"],
    "transactions": ['# note\nsep=;\na;"b;c";\nb;;d\n', "1, 2\n3, 4\n"],
    "tuples": ["a,b c d,e\nb c e\n", '# order of axis 1: ["b", "a"]\na|x\nb|y\n'],
    "graph": [
        "source,target,weight\na,b,1\nb,c,2\n",
        "a b {'weight': 1}\nb c {}\n",
        "a b 0,5\nb c 1,5\n",
        "%%MatrixMarket matrix array real general\n2 2\n1\n0\n1e-3\n1\n",
    ],
    "table": ['title\n\n;a;"b;c"\ng;yes;0\nh;-;1.0\n', "a,b\n1,0\n0,1\n"],
    "json": ['{"objects":["g"],"attributes":["m"],"conditions":[1],"relations":[[[1]]]}'],
    "records": RECORDS,
    "intents": [*RECORDS, "a b (2)\nc d #SUP: 1\na, c d\n"],
}
SPLINTERS = [
    *(
        character.encode()
        for character in ' \t\n\r\0,;|"\\#%[]{}<>&/=-.019X²٣\x0c\x85\xa0\u2028\ufeff'
    ),
    *(b"\xff", b'""', b"\n\n", b"9" * 17, b"9" * 5000, b"1e999", b"null", b"[[", b"\\ud800"),
    *(b"&#0;", b"&x;", b"<a>", b"<a/>", b"<![CDATA[", b'<!DOCTYPE a [<!ENTITY x "y">]>'),
]


def samples(parser):
    found = [text.encode() for text in BY_HAND.get(parser, [])]
    if format := FORMATS.get(parser):
        for suffix in sorted({*format.suffixes} - {".xlsx"}):
            pieces = format.write(PATH, suffix)
            found.append(b"".join(p.encode() if isinstance(p, str) else p for p in pieces))
    return found


def mutated(rng, data):
    """The data with a few bytes, words or lines removed, repeated, exchanged or replaced."""
    for _ in range(rng.randint(1, 3)):
        parts = re.findall(rng.choice([rb"(?s).", rb"\w+|\W", rb".*\n|.+"]), data) or [b""]
        here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
        match rng.randrange(6):
            case 0:
                del parts[here]
            case 1:
                del parts[here:]
            case 2:
                parts.insert(here, parts[there])
            case 3:
                parts[here], parts[there] = parts[there], parts[here]
            case 4:
                parts[here] = rng.choice(SPLINTERS)
            case 5:
                parts.insert(here, rng.choice(SPLINTERS))
        data = b"".join(parts)
    return data


def parse(parser, data, folder, header=None):
    budget = Budget(time_limit=20, memory_limit=0.1)
    document = Document("mutant", data, Options(header=header), budget)
    if parser == "intents":
        (folder / "mutant").write_bytes(data)
        intents = read_mined(folder / "mutant", ATTRIBUTES, ["intent"], budget).sets(
            "intent", ATTRIBUTES, "attribute"
        )
        assert {*intents.members.tolist()} <= {0, 1, 2}
    elif parser == "records":
        if found := records(document, ("intent",)):
            assert {*found.sets("intent", ATTRIBUTES, "attribute").members.tolist()} <= {0, 1, 2}
            assert all(value is None or value >= 0 for value in found.integers("support"))
            assert all(isinstance(value, float | None) for value in found.numbers("stability"))
    else:
        context = FORMATS[parser].read(document)
        crosses = list(map(tuple, context.tuples().tolist()))
        assert crosses == sorted(set(crosses))
        assert all(len(axis) == len(set(axis)) for axis in context.axes)
    budget.check()


def is_accepted(*arguments):
    try:
        parse(*arguments)
    except TimeLimitError:  # on so small an input, this is a hang
        raise
    except FCAError:
        return False
    return True


@pytest.mark.parametrize("parser", [*FORMATS, "records", "intents"])
def test_a_mutant_gives_a_result_or_a_message(parser, tmp_path):
    rng, originals, accepted = random.Random(parser), samples(parser), 0
    for _ in range(MUTANTS):
        data = mutated(rng, rng.choice(originals))
        accepted += is_accepted(parser, data, tmp_path, rng.choice([None, None, True, False]))
    assert 0 < accepted < MUTANTS
