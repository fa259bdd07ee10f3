// Joins the kernels to PyTorch: tensors in, pointers to the kernels, tensors out. PyTorch's builder compiles it.

// These few compile much faster than <torch/extension.h>, which includes everything.
#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include <tuple>

#include "swiglu.hpp"

namespace {

// [forward]
// A kernel takes a tensor for `numel()` values in a row, on its own GPU. This makes that true, or throws.
at::Tensor as_array(const at::Tensor& tensor, const at::Tensor& like) {
  TORCH_CHECK(tensor.sizes() == like.sizes(), "swiglu: shapes differ: ", like.sizes(), " and ", tensor.sizes());
  TORCH_CHECK(tensor.device() == like.device(), "swiglu: devices differ: ", like.device(), " and ", tensor.device());
  TORCH_CHECK(tensor.dtype() == like.dtype(), "swiglu: types differ: ", like.dtype(), " and ", tensor.dtype());
  return tensor.contiguous();
}

at::Tensor swiglu(const at::Tensor& given_a, const at::Tensor& given_b) {
  const at::Tensor a = as_array(given_a, given_a);
  const at::Tensor b = as_array(given_b, given_a);
  const c10::cuda::CUDAGuard guard(a.device());
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  at::Tensor y = at::empty_like(a);
  AT_DISPATCH_FLOATING_TYPES(a.scalar_type(), "swiglu", [&] {
    C10_CUDA_CHECK(
        launch_forward(a.data_ptr<scalar_t>(), b.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), a.numel(), stream));
  });
  return y;
}
// [/forward]

std::tuple<at::Tensor, at::Tensor> swiglu_backward(const at::Tensor& given_grad_y, const at::Tensor& given_a,
                                                   const at::Tensor& given_b) {
  const at::Tensor grad_y = as_array(given_grad_y, given_a);
  const at::Tensor a = as_array(given_a, given_a);
  const at::Tensor b = as_array(given_b, given_a);
  const c10::cuda::CUDAGuard guard(a.device());
  at::Tensor grad_a = at::empty_like(a);
  at::Tensor grad_b = at::empty_like(b);
  AT_DISPATCH_FLOATING_TYPES(a.scalar_type(), "swiglu_backward", [&] {
    C10_CUDA_CHECK(launch_backward(grad_y.data_ptr<scalar_t>(), a.data_ptr<scalar_t>(), b.data_ptr<scalar_t>(),
                                   grad_a.data_ptr<scalar_t>(), grad_b.data_ptr<scalar_t>(), a.numel(),
                                   c10::cuda::getCurrentCUDAStream()));
  });
  return {grad_a, grad_b};
}

}  // namespace

// [register]
TORCH_LIBRARY(lessons, library) {
  library.def("swiglu(Tensor a, Tensor b) -> Tensor");
  library.def("swiglu_backward(Tensor grad_y, Tensor a, Tensor b) -> (Tensor, Tensor)");
}

TORCH_LIBRARY_IMPL(lessons, CUDA, library) {
  library.impl("swiglu", &swiglu);
  library.impl("swiglu_backward", &swiglu_backward);
}
// [/register]
