from functools import partial
from pathlib import Path

import click

from solver_fca import formats
from solver_fca.cli import dialogue, tell
from solver_fca.cli.job import Job, require_distinct
from solver_fca.cli.options import PATH, question
from solver_fca.contexts import Context, dyadic
from solver_fca.core.spelling import encoded
from solver_fca.errors import InputError
from solver_fca.formats.files import writing
from solver_fca.formats.mined import read_mined
from solver_fca.formats.results import WRITERS
from solver_fca.implications.exploration import Exploration, answering_from


@click.command()
@click.option(
    "--background",
    type=PATH,
    metavar="FILE",
    help="Implications that are known, and are not asked.",
)
@click.option("--expert", type=PATH, metavar="SOURCE", help="A context that answers in your place.")
@click.option(
    "--examples",
    type=PATH,
    metavar="FILE",
    help="Save the examples here, and the rules beside it.  [default: NAME-examples.cxt]",
)
@question
def explore(job: Job, background: str | None, expert: str | None, examples: str | None) -> None:
    """Complete the implications of SOURCE by asking you, or an expert, about each.

    Answer yes, or give a counterexample. All is saved after each answer, and the same command goes
    on where it stopped.

    \b
    Example:
      solver-fca explore living-beings --expert living-beings
    """
    source = str(job.settings.source)
    if not expert and source == "-":
        raise InputError("the answers come from standard input, so SOURCE cannot")
    if not expert and not examples:
        examples = f"{Path(source).stem}-examples.cxt"
    rules = examples and str(Path(examples).with_name(f"{Path(examples).stem}-rules.csv"))
    require_distinct(source=source, examples=examples, rules=rules, output=job.settings.output)
    require_distinct(
        background=background, examples=examples, rules=rules, output=job.settings.output
    )
    require_distinct(expert=expert, examples=examples, rules=rules, output=job.settings.output)
    context = dyadic(job.read(), "exploration")
    accepted = []
    if examples and rules and Path(examples).exists():
        context = _resumed(context, dyadic(formats.read(examples)), examples)
        accepted = _rules_in(rules, context, job) if Path(rules).exists() else []
        tell(f"going on from {examples}, with {len(accepted):,} accepted rules")
    elif rules and Path(rules).exists():
        raise InputError(f"{rules} is there without {examples}; move it, or give other --examples")
    exploration = Exploration(
        context, _rules_in(background, context, job) if background else (), accepted
    )

    def save() -> None:
        if examples and rules:
            so_far = exploration.result()
            formats.write(so_far.examples, examples)
            with writing(rules) as file:
                file.writelines(
                    encoded(text) for text, _ in WRITERS["csv"](None).listings([so_far])
                )

    if expert:
        ask = answering_from(hidden := dyadic(job.read(expert), "an expert"), context)
        exploration.require_agreement(hidden)
    else:
        ask = partial(dialogue.ask, context.attributes)
        job.hide_progress()
        tell(f"{dialogue.HOW_TO_ANSWER} All is saved in {examples} and {rules}.")
    save()
    while proposal := exploration.proposal(job.budget):
        try:
            exploration.take(ask(*proposal), job.budget)
        except InputError as refusal:
            if expert:
                raise
            tell(str(refusal))
        save()
    job.write(exploration.result())


def _resumed(source: Context, saved: Context, name: str) -> Context:
    if (
        saved.attributes != source.attributes
        or not set(source.objects) <= set(saved.objects)
        or saved.subcontext(source.objects, source.attributes) != source
    ):
        raise InputError(f"{name} holds the examples of another context; give other --examples")
    return saved


def _rules_in(path: str, context: Context, job: Job) -> list[tuple[tuple[str, ...], ...]]:
    records = read_mined(path, context.attributes, ["premise"], job.budget)
    sides = (
        records.sets(side, context.attributes, "attribute") for side in ("premise", "conclusion")
    )
    return [tuple(map(context.attributes.names, rule)) for rule in zip(*sides, strict=True)]
