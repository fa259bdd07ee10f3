// Softmax and attention on the CPU, in double precision, as the formulas read.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

// A double holds exp(700), so the test's values need no care here.
inline std::vector<double> softmax_on_cpu(std::vector<double> x, std::size_t width) {
  for (std::size_t row = 0; row < x.size(); row += width) {
    double sum = 0;
    for (std::size_t i = row; i < row + width; ++i) sum += std::exp(x[i]);
    for (std::size_t i = row; i < row + width; ++i) x[i] = std::exp(x[i]) / sum;
  }
  return x;
}

// Each matrix is heads by length by dim.
inline std::vector<double> attention_on_cpu(const std::vector<double>& q, const std::vector<double>& k,
                                            const std::vector<double>& v, std::size_t length, std::size_t dim) {
  std::vector<double> out(q.size(), 0.0);
  for (std::size_t query = 0; query < q.size() / dim; ++query) {
    const std::size_t first = query / length * length;  // of the keys in this query's head
    std::vector<double> scores(length, 0.0);
    for (std::size_t key = 0; key < length; ++key) {
      for (std::size_t d = 0; d < dim; ++d) scores[key] += q[query * dim + d] * k[(first + key) * dim + d];
      scores[key] /= std::sqrt(static_cast<double>(dim));
    }
    const std::vector<double> weights = softmax_on_cpu(scores, length);
    for (std::size_t key = 0; key < length; ++key) {
      for (std::size_t d = 0; d < dim; ++d) out[query * dim + d] += weights[key] * v[(first + key) * dim + d];
    }
  }
  return out;
}
