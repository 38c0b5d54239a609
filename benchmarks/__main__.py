import re
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import hardware

SUITES = [
    "stability",
    "counting",
    "commands",
    "direct",
    "sofia",
    "covers",
    "papers",
    "implications",
    "implication_peers",
    "implicpbdd",
    "polyadic",
    "power",
    "communities",
    "features",
    "frequent",
    "shapes",
    "rules",
    "factors",
    "cliffs",
]
DOCS = Path(__file__).parent.parent / "docs"


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
def main(suites: tuple[str, ...]) -> None:
    """Run the named SUITES, or all, and rewrite their tables wherever docs/ marks them.

    SOLVER_FCA_DATA must name the folder of public data sets.
    """
    publish("hardware", hardware())
    for suite in suites or SUITES:
        lines = []
        for line in import_module(f"benchmarks.{suite}").report():
            print(line, flush=True)
            lines.append(line)
        publish(suite, "\n".join(lines))


def publish(section: str, text: str) -> None:
    marked = re.compile(f"(<!-- {section} -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in DOCS.glob("*.md"):
        if marked.search(old := page.read_text()):
            page.write_text(marked.sub(lambda match: f"{match[1]}{text}\n{match[2]}", old))


if __name__ == "__main__":
    main()
