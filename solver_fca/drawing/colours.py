"""Stability as a colour."""

import math
from dataclasses import dataclass

import numpy as np

from solver_fca.stability.result import StabilityTable

# Viridis from light to dark, which colour-blind readers and grey print keep in order.
_STOPS = np.array(
    [
        list(bytes.fromhex(stop))
        for stop in ("fde725", "a0da39", "4ac16d", "1fa187", "277f8e", "365c8d", "46327e", "440154")
    ]
)
_NEAR_ONE = 0.95


def colour(share: float) -> str:
    """The colour so far along the scale.

    >>> colour(0), colour(1)
    ('#fde725', '#440154')
    """
    places = np.linspace(0, 1, len(_STOPS))
    return "#" + bytes(round(np.interp(share, places, channel)) for channel in _STOPS.T).hex()


@dataclass(frozen=True)
class Scale:
    """A measure, each concept's share of the way along it, and the labels of some shares."""

    is_logarithmic: bool
    shares: list[float]
    ticks: dict[float, str]

    @property
    def title(self) -> str:
        return "log-stability, −log₂(1 − stability)" if self.is_logarithmic else "stability"

    @classmethod
    def of(cls, table: StabilityTable) -> "Scale":
        logs = table.log_stability
        finite = logs[np.isfinite(logs)]
        if len(finite) and np.median(table.stability[np.isfinite(logs)]) >= _NEAR_ONE:
            # One concept is often far ahead, so the axis is geometric.
            low, high = max(math.floor(finite.min()), 1), math.floor(finite.max()) + 1
            shares = np.minimum(np.log(logs.clip(min=low) / low) / math.log(high / low), 1)
            middle = round(math.sqrt(low * high))
            ticks = {
                math.log(n / low) / math.log(high / low): f"{n:,}" for n in (low, middle, high)
            }
            ticks[0] = "0 to " * bool(finite.min() < low) + ticks[0]
            ticks[1] += " to ∞" * (len(finite) < len(logs))
            return cls(True, shares.tolist(), ticks)
        # The axis spans just the values shown, so that close ones still differ.
        least = min(math.floor(20 * table.stability.min()), 19) / 20
        most = max(math.ceil(20 * table.stability.max()) / 20, least + 0.05)
        ticks = {share: f"{least + share * (most - least):.3g}" for share in (0, 0.5, 1)}
        return cls(False, ((table.stability - least) / (most - least)).tolist(), ticks)
