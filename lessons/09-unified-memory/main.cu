// Lesson 09: give a kernel structs that hold pointers, by a deep copy, then through unified memory.
// Build: nvcc -std=c++17 -arch=native main.cu -o unified-memory

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/random.hpp"

// [student]
struct Student {
  int* marks;  // Each student has taken a different number of tests.
  int mark_count;
  int total;  // The kernel fills this in.
};

__global__ void add_up(Student* students, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  Student& student = students[i];
  int total = 0;
  for (int k = 0; k < student.mark_count; ++k) total += student.marks[k];
  student.total = total;
}
// [/student]

using MarkBook = std::vector<std::vector<int>>;  // A list of marks for each student. No list is empty.

void launch_add_up(Student* students, int count) {
  constexpr int kThreads = 32;
  add_up<<<(count + kThreads - 1) / kThreads, kThreads>>>(students, count);
  CUDA_CHECK(cudaGetLastError());
}

// [deep]
std::vector<int> totals_by_deep_copy(const std::vector<Student>& students) {
  // 1. Copy what each pointer points to, and put the new address in a stand-in for the struct.
  std::vector<Student> stand_ins = students;
  for (Student& stand_in : stand_ins) {
    const std::size_t bytes = stand_in.mark_count * sizeof(int);
    int* device_marks = nullptr;
    CUDA_CHECK(cudaMalloc(&device_marks, bytes));
    CUDA_CHECK(cudaMemcpy(device_marks, stand_in.marks, bytes, cudaMemcpyHostToDevice));
    stand_in.marks = device_marks;
  }

  // 2. Copy the stand-ins, and launch.
  const std::size_t bytes = students.size() * sizeof(Student);
  Student* device_students = nullptr;
  CUDA_CHECK(cudaMalloc(&device_students, bytes));
  CUDA_CHECK(cudaMemcpy(device_students, stand_ins.data(), bytes, cudaMemcpyHostToDevice));
  launch_add_up(device_students, static_cast<int>(students.size()));

  // 3. Copy back into the stand-ins. The originals would lose their host pointers.
  CUDA_CHECK(cudaMemcpy(stand_ins.data(), device_students, bytes, cudaMemcpyDeviceToHost));
  std::vector<int> totals;
  for (const Student& stand_in : stand_ins) {
    totals.push_back(stand_in.total);
    CUDA_CHECK(cudaFree(stand_in.marks));
  }
  CUDA_CHECK(cudaFree(device_students));
  return totals;
}
// [/deep]

// [managed]
std::vector<int> totals_in_managed_memory(const MarkBook& book) {
  const int count = static_cast<int>(book.size());
  Student* students = nullptr;
  CUDA_CHECK(cudaMallocManaged(&students, count * sizeof(Student)));
  for (int i = 0; i < count; ++i) {
    students[i] = Student{nullptr, static_cast<int>(book[i].size()), /*total=*/-1};
    CUDA_CHECK(cudaMallocManaged(&students[i].marks, book[i].size() * sizeof(int)));
    std::copy(book[i].begin(), book[i].end(), students[i].marks);  // Ordinary host code.
  }

  launch_add_up(students, count);
  CUDA_CHECK(cudaDeviceSynchronize());  // There is no cudaMemcpy to do the waiting.

  std::vector<int> totals;
  for (int i = 0; i < count; ++i) totals.push_back(students[i].total);
  for (int i = 0; i < count; ++i) CUDA_CHECK(cudaFree(students[i].marks));
  CUDA_CHECK(cudaFree(students));
  return totals;
}
// [/managed]

bool check_class_of(int count) {
  MarkBook book;
  for (const int tests : random_ints(count, 1, 12, /*seed=*/1)) {
    book.push_back(random_ints(tests, 0, 100, /*seed=*/2 + book.size()));
  }
  std::vector<Student> students;
  std::vector<int> expected;
  for (std::vector<int>& marks : book) {
    students.push_back(Student{marks.data(), static_cast<int>(marks.size()), /*total=*/-1});
    expected.push_back(std::accumulate(marks.begin(), marks.end(), 0));
  }

  std::printf("A class of %d\n", count);
  const bool copied = check_equal("deep copy", totals_by_deep_copy(students), expected);
  return check_equal("managed memory", totals_in_managed_memory(book), expected) && copied;
}

int main() {
  int supported = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&supported, cudaDevAttrManagedMemory, /*device=*/0));
  if (supported == 0) {
    std::printf("This GPU or its driver does not offer managed memory.\n");
    return 77;  // The runner reports the lesson as skipped.
  }
  bool ok = true;
  for (const int count : {1, 33, 101}) ok &= check_class_of(count);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
