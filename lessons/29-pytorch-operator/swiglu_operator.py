"""Importing this builds the operator, loads it, and tells PyTorch its gradient and its shapes."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch
from torch.utils import cpp_extension

# [load]
cpp_extension.load(
    name="lessons_swiglu",
    sources=[str(Path(__file__).with_name(name)) for name in ("operator.cpp", "swiglu.cu")],
    is_python_module=False,  # The library registers its operators as it loads; there is nothing to import.
)
swiglu = torch.ops.lessons.swiglu
# [/load]


# [gradient]
def remember_inputs(ctx: Any, inputs: tuple[torch.Tensor, ...], output: torch.Tensor) -> None:
    ctx.save_for_backward(*inputs)


def gradients(ctx: Any, grad_y: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    grad_a, grad_b = torch.ops.lessons.swiglu_backward(grad_y, *ctx.saved_tensors)
    return grad_a, grad_b


torch.library.register_autograd("lessons::swiglu", gradients, setup_context=remember_inputs)
# [/gradient]

# [fake]
torch.library.register_fake("lessons::swiglu", lambda a, b: a.new_empty(a.shape))
torch.library.register_fake("lessons::swiglu_backward", lambda _, a, b: (a.new_empty(a.shape), b.new_empty(b.shape)))
# [/fake]
