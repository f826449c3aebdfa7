"""Holds the schema and `hawser check` against each other, on whole scenes.

Each scene must pass both. With any one key misspelt or any one value of the wrong kind, both must
refuse it.

Usage: agree.py HAWSER SCHEMA SCENE...
"""
import copy
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator, Union

import yaml
from jsonschema import Draft7Validator

Route = tuple[Union[str, int], ...]


class Loader(yaml.SafeLoader):
    """As editors do, it takes 1e6 as a number, and `on` as a word."""

    yaml_implicit_resolvers = {
        first: list(kinds) for first, kinds in yaml.SafeLoader.yaml_implicit_resolvers.items()
        if first not in ("o", "O")
    }


Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^-?[\d.]+e[-+]?\d+$"), None)


def routes(value: Any, route: Route = ()) -> Iterator[Route]:
    members = value.items() if isinstance(value, dict) else []
    for key, member in enumerate(value) if isinstance(value, list) else members:
        if not str(key).startswith("x-"):
            yield route + (key,)
            yield from routes(member, route + (key,))


def spoilt(scene: Any, route: Route, misspell: bool) -> Any:
    scene = parent = copy.deepcopy(scene)
    for key in route[:-1]:
        parent = parent[key]
    if misspell:
        parent[f"{route[-1]}x"] = parent[route[-1]]
    else:
        parent[route[-1]] = [[["wrong"]]]
    return scene


def main() -> None:
    hawser, schema = sys.argv[1], json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    tried = set()
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree("configs/scenes", scratch, dirs_exist_ok=True)

        def passes_check(scene: Any) -> bool:
            file = Path(scratch, "scene.json")
            file.write_text(json.dumps(scene), encoding="utf-8")
            return subprocess.run([hawser, "check", file], capture_output=True).returncode == 0

        for path in sys.argv[3:]:
            scene = yaml.load(Path(path).read_text(encoding="utf-8"), Loader)
            for error in validator.iter_errors(scene):
                sys.exit(f"schema: it refuses {path} at {list(error.path)}: {error.message}")
            if not passes_check(scene):
                sys.exit(f"schema: hawser check refuses {path} as JSON")
            for route in routes(scene):
                keys = tuple(key for key in route if isinstance(key, str))
                if keys in tried:
                    continue
                tried.add(keys)
                for wrong in (spoilt(scene, route, True), spoilt(scene, route, False)):
                    if validator.is_valid(wrong) or passes_check(wrong):
                        sys.exit(f"schema: it or hawser check takes {path} spoilt at {route}")
    print(f"schema: it agrees with hawser check on {len(sys.argv) - 3} scenes, "
          f"and on {2 * len(tried)} spoilt ones")


if __name__ == "__main__":
    main()
