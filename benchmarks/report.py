"""Figures beside their targets."""

from collections.abc import Sequence


def quantile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def line(label: str, figure: str, target: str = "", met: bool | None = None, detail: str = "") -> None:
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"  {label:<52}{figure:>10}  {target:<10}{verdict:<8}{detail}".rstrip(), flush=True)


def at_most(label: str, figure: float, target: float, unit: str = "×", detail: str = "") -> None:
    shown = f"{figure:.2f}×" if unit == "×" else f"{figure:.0f}{unit}"
    line(label, shown, f"≤ {target:g}{unit}", figure <= target, detail)


def at_least(label: str, figure: float, target: float, detail: str = "") -> None:
    line(label, f"{figure:.2f}×", f"≥ {target:g}×", figure >= target, detail)


def compare(label: str, seconds: float, baseline: float, target: float) -> None:
    at_most(label, seconds / baseline, target, detail=f"{ms(seconds)} against {ms(baseline)}")
