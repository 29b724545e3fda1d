"""What the long torch runs share: batches of like length, a schedule, and checkpoints to resume from."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import torch
import typer
from safetensors.torch import load_file, save_file
from torch import Tensor

_CHECKPOINT_SECONDS = 120
_WARM_UP = 0.05


def batches(lengths: Tensor, weights: Tensor, words: int) -> Iterator[Tensor]:
    """Endless batches of sentences of like length. A sentence comes up `weight` times an epoch."""
    while True:
        repeats = (weights + torch.rand(len(weights))).long()
        drawn = torch.repeat_interleave(repeats)
        drawn = drawn[(lengths[drawn] + 3 * torch.rand(len(drawn))).argsort()]
        # Short sentences count as longer, so that they do not make up huge batches.
        groups = (lengths[drawn] + 4).cumsum(0) // words
        epoch = drawn.split(groups.unique_consecutive(return_counts=True)[1].tolist())
        yield from (epoch[index] for index in torch.randperm(len(epoch)))


class Run:
    def __init__(
        self, output: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer, report_steps: int = 500
    ) -> None:
        """Takes up the checkpoint beside `output`, if a stopped run left one."""
        self.output, self.network, self.optimizer, self.report_steps = output, network, optimizer, report_steps
        self.checkpoint = output.with_suffix(".checkpoint")
        output.parent.mkdir(parents=True, exist_ok=True)
        self.step, self.progress = self._load() if self.checkpoint.exists() else (0, 0.0)
        self._recent: list[Mapping[str, Tensor]] = []

    def rates(self, steps: int, seconds: float, seed: int) -> Iterator[float]:
        """The share of the full learning rate for each step, until the steps or the seconds are used up."""
        torch.manual_seed(seed + self.step)
        # Even a short run reports twice, to show whether it learned.
        self.report_steps = min(self.report_steps, max(steps // 2, 1))
        # The gradients of a confident softmax are tiny enough to slow a CPU several times over.
        torch.set_flush_denormal(True)
        began = saved = time.monotonic()
        resumed = self.progress
        while self.step < steps:
            self.progress = max(self.step / steps, resumed + (time.monotonic() - began) / seconds if seconds else 0)
            if self.progress >= 1:
                return
            yield min(self.progress / _WARM_UP + 0.01, 1.0, (1 - self.progress) / 0.8)
            self.step += 1
            if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                self._save()
                saved = time.monotonic()

    def report(self, losses: Mapping[str, Tensor]) -> None:
        self._recent.append(losses)
        if len(self._recent) == self.report_steps:
            means = (f"{name} {torch.stack([parts[name] for parts in self._recent]).mean():.3f}" for name in losses)
            typer.echo(f"step {self.step + 1} ({self.progress:.0%}): {', '.join(means)}", err=True)
            self._recent = []

    def finish(self) -> None:
        """Call once the output is written."""
        torch.set_flush_denormal(False)
        self.checkpoint.unlink(missing_ok=True)
        typer.echo(f"wrote {self.output} after {self.step} steps", err=True)

    def _save(self) -> None:
        state = {f"network.{name}": tensor.clone() for name, tensor in self.network.state_dict().items()}
        for index, moments in self.optimizer.state_dict()["state"].items():
            state |= {f"{index}.{name}": tensor for name, tensor in moments.items()}
        save_file({**state, "run.at": torch.tensor([self.step, self.progress])}, self.checkpoint.with_suffix(".part"))
        self.checkpoint.with_suffix(".part").replace(self.checkpoint)

    def _load(self) -> tuple[int, float]:
        parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in load_file(self.checkpoint).items():
            owner, _, name = key.partition(".")
            parts[owner][name] = tensor
        self.network.load_state_dict(parts.pop("network"))
        step, progress = parts.pop("run")["at"].tolist()
        moments = {int(index): state for index, state in parts.items()}
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": moments})
        return int(step), progress
