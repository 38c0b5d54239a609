"""Run another Python package on a context, in an environment of its own under build/peers."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from solver_fca import Context

REQUIREMENTS = {
    "hitman": ["python-sat>=1.9.dev27"],
    "caspailleur": ["caspailleur", "scikit-learn==1.6.*"],
    "odis": ["odis-python"],
}
ENVIRONMENTS = Path(__file__).parents[2] / "build" / "peers"


def run_peer(peer: str, job: str, context: Context, limit: float) -> tuple[Any, float] | None:
    """The answer of a job in `jobs.py` and the seconds that it took, or None past the limit."""
    environment = ENVIRONMENTS / peer
    python = environment / "bin" / "python"
    if not (environment / "ready").exists():
        subprocess.check_call([sys.executable, "-m", "venv", environment])
        subprocess.check_call([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS[peer]])
        (environment / "ready").touch()
    try:
        output = subprocess.check_output(
            [python, "-P", "-Wignore", Path(__file__).with_name("jobs.py"), job],
            input=json.dumps([context.rows.tolist(), len(context.attributes)]),
            text=True,
            timeout=limit,
        )
    except subprocess.TimeoutExpired:
        return None
    answer, seconds = json.loads(output)
    return answer, seconds
