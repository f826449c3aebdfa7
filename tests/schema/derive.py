"""Prints the JSON Schema of scenes, which it learns by asking the parser.

Descriptions are written by hand in the schema, and are carried over from there.

Usage: derive.py PROBE SCHEMA
"""
import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Optional

from jsonschema import Draft7Validator

from forms import BESIDE, FORMS, SAMPLES, Schema

Route = tuple[Optional[str], ...]  # keys from the root; None is an item of a list

TAKEN = {
    name: {i for i, sample in enumerate(SAMPLES) if Draft7Validator(form).is_valid(sample)}
    for name, form in FORMS.items()
}


def spelled(route: Route) -> str:
    return ".".join(key for key in route if key is not None)


def reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


class Survey:
    def __init__(self, probe: "subprocess.Popen[str]", old: Schema) -> None:
        self.probe = probe
        self.old = {**old.get("definitions", {}), "": old}
        self.definitions: Schema = {}
        self.tables: dict[str, str] = {}

    def ask(self, route: Route, value: Any, flat: bool = False) -> Schema:
        for key in reversed(route):
            value = [value] if key is None else {**BESIDE.get(key, {}), key: value}
        if flat and route[0] != "world":
            value = {"world": {"plane": "xy"}, **value}
        elif flat and len(route) > 1:
            value = {"world": {"plane": "xy", **value["world"]}}
        depth = sum(key is not None for key in route)
        print(depth, json.dumps(value), file=self.probe.stdin, flush=True)
        answer = self.probe.stdout.readline()
        if not answer:
            sys.exit(f"schema: the parser crashed on {json.dumps(value)}")
        return json.loads(answer)

    def fits(self, route: Route, value: Any) -> bool:
        return any(self.ask(route, value, flat).get("fits") for flat in (False, True))

    def plain_forms(self, route: Route, is_list: bool) -> list[Schema]:
        taken = {i for i, sample in enumerate(SAMPLES) if self.fits(route, sample)}
        if SAMPLES.index("word") in taken:
            taken.discard(SAMPLES.index(True))  # a word to the parser, and no name to suggest
        left = taken - {SAMPLES.index([])} if is_list else set(taken)
        chosen = []
        for name in sorted(FORMS, key=lambda name: -len(TAKEN[name])):
            if TAKEN[name] <= taken and TAKEN[name] & left:
                left -= TAKEN[name]
                self.definitions[name] = FORMS[name]
                chosen.append(reference(name))
        if left:
            samples = json.dumps([SAMPLES[i] for i in sorted(taken)])
            sys.exit(f"schema: {spelled(route)} takes {samples}; add its form to forms.py")
        return chosen

    def map_at(self, route: Route, answer: Schema) -> Schema:
        old = self.old.get(spelled(route), {}).get("properties", {})
        properties = {}
        for key in answer["keys"]:
            said = {k: v for k, v in old.get(key, {}).items() if k == "description"}
            properties[key] = {**said, **self.value_at(route + (key,))}
        required = [key for key, is_required in answer["keys"].items() if is_required]
        return {"type": "object", **({"required": required} if required else {}),
                "additionalProperties": False, "properties": properties}

    def named_map(self, route: Route) -> Optional[Schema]:
        answer = self.ask(route, {})
        if "keys" not in answer:
            return None
        if answer["table"] not in self.tables:
            self.tables[answer["table"]] = spelled(route)
            self.definitions[spelled(route)] = self.map_at(route, answer)
        return reference(self.tables[answer["table"]])

    def word_at(self, route: Route) -> Optional[Schema]:
        words = self.ask(route, "word").get("words")
        return {"enum": words} if words and self.fits(route, words[0]) else None

    def value_at(self, route: Route) -> Schema:
        whole = self.named_map(route) or self.word_at(route)
        item = self.named_map(route + (None,)) or self.word_at(route + (None,))
        forms = [whole] if whole else []
        forms += [{"type": "array", "items": item}] if item else []
        forms += self.plain_forms(route, item is not None)
        if not forms:
            sys.exit(f"schema: {spelled(route)} takes no sample; add one to forms.py")
        # Beside a bare $ref, a description would be ignored.
        return forms[0] if len(forms) == 1 and "$ref" not in forms[0] else {"anyOf": forms}


def main() -> None:
    old = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.argv[1]], stdin=pipe, stdout=pipe, text=True) as probe:
        survey = Survey(probe, old)
        root = survey.map_at((), survey.ask((), {}))
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Hawser scene",
        **root,
        "patternProperties": {"^x-": {"description": "Ignored: a place for YAML anchors."},
                              "^\\$schema$": {"description": "Ignored: it is for the editor."}},
        "definitions": dict(sorted(survey.definitions.items())),
    }
    print(laid_out(schema))


def laid_out(value: Any, indent: str = "") -> str:
    """A line for each key of a scene, so that a change reads well."""
    line = json.dumps(value)
    if not isinstance(value, dict) or ('"properties"' not in line and len(line) < 400):
        return line
    inner = indent + "  "
    members = (f"{inner}{json.dumps(k)}: {laid_out(v, inner)}" for k, v in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


if __name__ == "__main__":
    main()
