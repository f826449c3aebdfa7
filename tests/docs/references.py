"""Holds the manual's links, names and lists against the tree, from the top of the repository.

Usage: references.py HAWSER
"""
import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

README = Path("README.md")
PAGES = sorted(Path("docs").glob("*.md"))


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links() -> Iterator[str]:
    for page in [README, *PAGES]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page}: the link to {link} leads nowhere"
    for page in PAGES:
        if f"]({page}) |" not in prose(README):
            yield f"{README}: its table lacks {page}"


def unknown_names(headers: str) -> Iterator[str]:
    declared = set(re.findall(r"\w+", headers))
    for page in [README, *PAGES]:
        for name in sorted(set(re.findall(r"`((?:hwc?|HWC?)_\w*[^\W_])\b", prose(page)))):
            if name not in declared:
                yield f"{page}: no header has {name}"


def unlisted_commands_and_events(headers: str) -> Iterator[str]:
    page = Path("docs/commands.md")
    first_cells = " ".join(re.findall(r"^\| ([^|]*)", prose(page), re.MULTILINE))
    for enum, prefix in (("hw_command_type", "HW_COMMAND_"), ("hw_event_type", "HW_EVENT_")):
        body = re.findall(rf"enum {enum} {{(.*?)}}", headers, re.DOTALL)[0]
        for name in re.findall(prefix + r"(\w+) =", body):
            if f"`{name.lower()}`" not in first_cells:
                yield f"{page}: no row for {prefix}{name}"


def unlisted_flags(hawser: str) -> Iterator[str]:
    def help_of(*words: str) -> str:
        return subprocess.check_output([hawser, *words, "--help"], text=True)

    page = Path("docs/cli.md")
    sections = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", prose(page), re.DOTALL | re.M))
    # Operation lists the rest of serve's options as a config's keys.
    keys = re.findall(r"`([\w-]+)`", prose(Path("docs/operation.md")))
    sections["serve"] += "".join(f" --{key.lstrip('-').replace('_', '-')}" for key in keys)
    sections["replay"] += sections["serve"]
    for command in re.findall(r"^  (\w+)  ", help_of(), re.MULTILINE):
        listed = {"--help", *re.findall(r"--[\w-]+", sections.get(command, ""))}
        for flag in re.findall(r"^  (--[\w-]+)", help_of(command), re.MULTILINE):
            if flag not in listed:
                yield f"{page}: {command} lacks {flag}"


def main() -> int:
    folders = [Path("server"), Path("clients/c")]
    headers = "".join(file.read_text("utf-8") for top in folders for file in top.rglob("*.h"))
    faults = [*broken_links(), *unknown_names(headers), *unlisted_commands_and_events(headers),
              *unlisted_flags(sys.argv[1])]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
