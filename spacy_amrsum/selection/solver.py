"""Integer programs in OR-Tools' SCIP. The limit counts nodes, not seconds, so answers repeat."""

from collections.abc import Iterable, Sequence

from ortools.linear_solver.pywraplp import Solver, Variable

# On programs this small, cuts and restarts cost more than the search that they save.
# SCIP would take Ctrl-C for itself, end one search early, and let the program go on.
_SETTINGS = """
misc/catchctrlc = FALSE
separating/maxrounds = 0
separating/maxroundsroot = 0
presolving/maxrestarts = 0
presolving/maxrounds = 1
"""


class Program:
    """A program that maximizes."""

    def __init__(self, node_limit: int) -> None:
        self._solver = Solver.CreateSolver("SCIP")
        self._solver.SetSolverSpecificParametersAsString(f"{_SETTINGS}limits/totalnodes = {node_limit}\n")
        self._solver.Objective().SetMaximization()

    def flag(self, gain: float = 0.0) -> Variable:
        return self._gains(self._solver.BoolVar(""), gain)

    def number(self, highest: float, gain: float = 0.0) -> Variable:
        return self._gains(self._solver.NumVar(0, highest, ""), gain)

    def _gains(self, variable: Variable, gain: float) -> Variable:
        self._solver.Objective().SetCoefficient(variable, gain)
        return variable

    def at_most(self, limit: float, terms: Iterable[tuple[Variable, float]]) -> None:
        row = self._solver.Constraint(-self._solver.infinity(), limit)
        for variable, factor in terms:
            row.SetCoefficient(variable, row.GetCoefficient(variable) + factor)

    def solve(self, flags: Sequence[Variable]) -> list[int] | None:
        """Which of the flags are set in the best solution found, if there is one."""
        if self._solver.Solve() not in (Solver.OPTIMAL, Solver.FEASIBLE):
            return None
        return [index for index, flag in enumerate(flags) if flag.solution_value() > 0.5]
