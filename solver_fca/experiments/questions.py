"""What an experiment can ask of an instance, and the methods that answer it."""

from solver_fca import enumeration, solvers
from solver_fca.budget import Budget
from solver_fca.experiments.instance import Instance
from solver_fca.experiments.monotone import count_directly
from solver_fca.methods import model_counters
from solver_fca.polyadic.switching import question as switching
from solver_fca.stability import methods as stability
from solver_fca.stability.generators import count_generators

# The direct count of a formula. It checks the methods, and does not compete with them.
REFERENCE = "dpll"

METHODS = {
    "concepts": list(enumeration.COUNTING_METHODS),
    "generators": list(stability.METHODS),
    "switching": list(switching.COUNTING_METHODS),
    "models": list(model_counters("")),
}


def methods_for(instance: Instance) -> list[str]:
    dyadic = all(len(context.axes) == 2 for context in instance.contexts)
    return [method for method in METHODS[instance.question] if dyadic or method != "lattice"]


def solve(instance: Instance, method: str, budget: Budget) -> int:
    """The instance's answer by one method: each context's count, taken along the way back."""
    if instance.formula and method == REFERENCE:
        return count_directly(instance.formula, budget)
    if instance.formula and instance.question == "models":
        [models] = solvers.count_models([instance.formula.encoded()], method, budget)
        return models
    counts = []
    for context in instance.contexts:
        if instance.question == "concepts":
            count = enumeration.count_concepts(context, method=method, budget=budget)
        elif instance.question == "generators":
            count = count_generators(context, method=method, budget=budget)
        else:
            count = switching.count_switching_generators(
                context, solid=instance.solid, method=method, budget=budget
            )
        counts.append(count)
    return instance.way_back.answer(counts)
