"""Times steps 3 to 5 beside PyTorch's attention, on the same tensors. Needs PyTorch, a GPU and nvcc."""

from __future__ import annotations

import ctypes
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

SKIPPED = 77
try:
    import torch
    from torch.nn.attention import SDPBackend, sdpa_kernel
    from torch.nn.functional import scaled_dot_product_attention
except ImportError:
    print("Skipped: this needs PyTorch 2.3 or later. Install it with: pip install torch")
    sys.exit(SKIPPED)

HEADS, DIM = 16, 64
LENGTHS = (1024, 4096, 16384)
SAMPLES, CALLS_PER_SAMPLE = 7, 5


def build_library(nvcc: str, folder: str) -> ctypes.CDLL:
    source, library = Path(__file__).with_name("library.cu"), os.path.join(folder, "attention.so")
    flags = ["-std=c++17", "-O2", "-arch=native", "-shared", *([] if os.name == "nt" else ["-Xcompiler=-fPIC"])]
    subprocess.run([nvcc, *flags, str(source), "-o", library], check=True)
    loaded = ctypes.CDLL(library)
    loaded.attend.argtypes = [ctypes.c_int, *[ctypes.c_void_p] * 5, ctypes.c_int, ctypes.c_int]
    loaded.attend.restype = ctypes.c_char_p
    return loaded


def our_step(library: ctypes.CDLL, step: int, q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    """PyTorch allocates for us too, so that memory is counted in one way for all."""
    length = q.shape[2]
    out = torch.empty_like(q)
    scores = torch.empty((HEADS, length, length) if step == 3 else 0, dtype=torch.float32, device="cuda")
    if error := library.attend(step, *(t.data_ptr() for t in (q, k, v, out, scores)), HEADS, length):
        raise RuntimeError(error.decode())
    return out


def pytorch_unfused(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    return torch.softmax((q * DIM**-0.5) @ k.transpose(-2, -1), dim=-1) @ v


def median_milliseconds(work: Callable[[], torch.Tensor]) -> float:
    times: list[float] = []
    for _ in range(SAMPLES):
        start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        work()  # Keeps the GPU busy while Python queues the first timed call.
        start.record()
        for _ in range(CALLS_PER_SAMPLE):
            work()
        stop.record()
        stop.synchronize()
        times.append(start.elapsed_time(stop) / CALLS_PER_SAMPLE)
    return statistics.median(times)


def report(name: str, work: Callable[[], torch.Tensor], expected: torch.Tensor) -> bool:
    """Prints one row. False if the answer is wrong."""
    try:
        error = (work().float() - expected).abs().max().item()
        before = torch.cuda.memory_allocated()
        torch.cuda.reset_peak_memory_stats()
        milliseconds = median_milliseconds(work)
    except RuntimeError as problem:  # Out of memory, or too new for this card.
        print(f"  {name:<22} skipped: {str(problem).split('.')[0]}")
        return True
    if not error <= 5e-3:
        print(f"  {name:<22} FAIL: off by {error}")
        return False
    teraflops = 4 * HEADS * expected.shape[2] ** 2 * DIM / milliseconds / 1e9
    mebibytes = (torch.cuda.max_memory_allocated() - before) / 2**20
    print(f"  {name:<22}{milliseconds:9.3f}{teraflops:9.1f}{mebibytes:9.0f}")
    return True


def main() -> int:
    nvcc = shutil.which(os.environ.get("CUDACXX") or "nvcc")
    if not nvcc or not torch.cuda.is_available():
        print("Skipped: this needs a GPU that PyTorch can see, and nvcc on PATH or in CUDACXX.")
        return SKIPPED
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = build_library(nvcc, folder)
    ways: dict[str, Callable[..., torch.Tensor]] = {
        "step 3, unfused": partial(our_step, library, 3),
        "step 4, fused": partial(our_step, library, 4),
        "step 5, tensor cores": partial(our_step, library, 5),
        "PyTorch, unfused": pytorch_unfused,
        "PyTorch, SDPA default": scaled_dot_product_attention,
    }
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, {HEADS} heads of {DIM} halves")
    torch.manual_seed(1)
    ok = True
    for length in LENGTHS:
        q, k, v = (torch.randn(1, HEADS, length, DIM, dtype=torch.float16, device="cuda") for _ in range(3))
        expected = scaled_dot_product_attention(q.float(), k.float(), v.float())
        print(f"{f'length {length}':<24}{'ms':>9}{'TFLOP/s':>9}{'MiB':>9}")
        for name, attend in ways.items():
            ok &= report(name, partial(attend, q, k, v), expected)
        with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
            ok &= report("PyTorch, SDPA flash", partial(scaled_dot_product_attention, q, k, v), expected)
    return 0 if ok else 1


if __name__ == "__main__":
    sys.exit(main())
