"""The forms that a scene's plain values take, and samples that tell them apart."""
from typing import Any, Optional

Schema = dict[str, Any]


def list_of(items: Schema, least: int = 0, most: Optional[int] = None) -> Schema:
    bounds = {"minItems": least, "maxItems": most}
    return {"type": "array", "items": items, **{k: v for k, v in bounds.items() if v}}


NUMBER = {"type": "number"}
POSITIVE = {"type": "number", "exclusiveMinimum": 0}
COUNT = {"type": "integer", "minimum": 0}
NAME = {"type": ["string", "number"], "minLength": 1, "maxLength": 63}
VECTOR = list_of(NUMBER, 2, 3)
LINE = {"anyOf": [COUNT, {"const": "last"}]}

# Of two that take the same samples, the first is used.
FORMS: dict[str, Schema] = {
    "number": NUMBER,
    "positive": POSITIVE,
    "not_negative": {"type": "number", "minimum": 0},
    "count": COUNT,
    "positive_count": {"type": "integer", "minimum": 1},
    "flag": {"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": "^(yes|no|on|off)$"}]},
    "name": NAME,
    "path": {"type": ["string", "number"], "minLength": 1},
    "lines": {"anyOf": [LINE, list_of(LINE, 2, 2)]},
    "vector": VECTOR,
    "pair": list_of(NUMBER, 2, 2),
    "triple": list_of(NUMBER, 3, 3),
    "sizes": list_of(POSITIVE, 2, 3),
    "two_sizes": list_of(POSITIVE, 2, 2),
    "names": list_of(NAME),
    "layers": list_of({**COUNT, "maximum": 31}),
    "vectors": list_of(VECTOR),
    "triples": list_of(list_of(NUMBER, 3, 3)),
    "triangles": list_of(list_of(COUNT, 3, 3), 1),
    "heights": list_of(list_of(NUMBER, 2), 2),
    "empty": {"type": "null"},
}

SAMPLES: list[Any] = [
    None, True, "off", "last", "word", "w" * 64, -1, 0, 1, 1.5,
    [], [1], [32], ["word"], [1, 2], [-1, 1.5], [1, 2, 3], [-1, 1.5, 3], [1, 2, 3, 4],
    [0, "last"], [[0, 1]], [[0, 1, 2]], [[-1, 1.5, 3]], [[0, 1], [1, 2]],
]

# What must stand beside a key before it is read at all.
TRIANGLE = {"vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1]]}
BESIDE: dict[str, Schema] = {
    "triangles": TRIANGLE,
    "scale": {"mesh": {**TRIANGLE, "triangles": [[0, 1, 2]]}},
}
