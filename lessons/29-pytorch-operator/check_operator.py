"""Lesson 29: checks the operator with PyTorch on a GPU. Exits with 77 where that cannot be done."""

from __future__ import annotations

import statistics
import sys
from collections.abc import Callable

from sees_gpu import SKIPPED, require_gpu

require_gpu()

import torch  # noqa: E402

if not hasattr(torch.library, "register_autograd"):
    print("This lesson needs PyTorch 2.4 or later. Run: pip install --upgrade torch")
    sys.exit(SKIPPED)
print("Loading the operator. The first time, this compiles it.", flush=True)

from swiglu_operator import swiglu  # noqa: E402


def reference(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.silu(a) * b


def random_pair(*shape: int, dtype: torch.dtype = torch.float32) -> list[torch.Tensor]:
    return [torch.randn(*shape, dtype=dtype, device="cuda", requires_grad=True) for _ in range(2)]


# [checks]
def assert_same_as_pytorch(a: torch.Tensor, b: torch.Tensor) -> None:
    ours, theirs, grad_y = swiglu(a, b), reference(a, b), torch.randn_like(a)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(torch.autograd.grad(ours, (a, b), grad_y), torch.autograd.grad(theirs, (a, b), grad_y))


def awkward_sizes() -> None:
    for shape in [(0,), (1,), (1025,), (3, 67, 101)]:
        assert_same_as_pytorch(*random_pair(*shape))


def transposed_input() -> None:
    a, b = random_pair(67, 67)
    assert_same_as_pytorch(a, b.t())


def gradcheck() -> None:
    torch.autograd.gradcheck(swiglu, random_pair(5, 7, dtype=torch.float64))


def opcheck() -> None:
    torch.library.opcheck(swiglu.default, tuple(random_pair(5, 7)))
    # [/checks]


def current_stream() -> None:
    """A graph records only what is launched in the stream that is being captured."""
    a, b = (tensor.detach() for tensor in random_pair(257))
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        y = swiglu(a, b)
    a.normal_()
    graph.replay()
    torch.testing.assert_close(y, reference(a, b))


def bad_input_is_refused() -> None:
    a, b = random_pair(8)
    for other, cause in [(b[:4], "shapes"), (b.cpu(), "devices"), (b.double(), "types")]:
        try:
            swiglu(a, other)
        except RuntimeError as error:
            if f"{cause} differ" in str(error):
                continue
            raise
        raise AssertionError(f"different {cause} were accepted")


def passes(check: Callable[[], None]) -> bool:
    name = check.__name__.replace("_", " ")
    try:
        check()
    except Exception as error:
        print(f"FAIL {name}: " + " ".join(str(error).splitlines()[:3]))
        return False
    print(f"PASS {name}")
    return True


def print_time(label: str, function: Callable[..., torch.Tensor], a: torch.Tensor, b: torch.Tensor) -> None:
    events = [torch.cuda.Event(enable_timing=True) for _ in range(12)]
    for event in events:  # The first call, which is before the first event, is the warm-up.
        function(a, b)
        event.record()
    torch.cuda.synchronize()
    times = [start.elapsed_time(stop) for start, stop in zip(events, events[1:], strict=False)]
    print(f"TIME {label:<12} {statistics.median(times):.4f} ms")


def main() -> int:
    torch.manual_seed(1)
    checks = [awkward_sizes, transposed_input, gradcheck, opcheck, current_stream, bad_input_is_refused]
    if not all([passes(check) for check in checks]):
        return 1
    a, b = (tensor.detach() for tensor in random_pair(1 << 25))
    print_time("silu(a) * b", reference, a, b)
    print_time("swiglu(a, b)", swiglu, a, b)
    return 0


if __name__ == "__main__":
    sys.exit(main())
