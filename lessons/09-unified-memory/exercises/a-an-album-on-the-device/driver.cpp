#include "driver.hpp"
#include "album.hpp"

void driver::run_case(Case& test) {
  const int count = test.value<int>("tracks");
  const int* lengths = test.array<int>("lengths");
  int* samples = test.array<int>("samples");
  int* peaks = test.array<int>("peaks");

  // Each track is an allocation of its own, so that no answer can rely on their lying end to end.
  std::vector<std::vector<int>> storage(count);
  std::vector<Track> tracks(count);
  for (int i = 0, start = 0; i < count; start += lengths[i++]) {
    storage[i].assign(samples + start, samples + start + lengths[i]);
    tracks[i] = {storage[i].data(), lengths[i], peaks[i]};
  }

  amplify_on_gpu({tracks.data(), count, test.value<int>("gain")});

  int& pointers_lost = *test.array<int>("pointers_lost");
  pointers_lost = 0;
  for (int i = 0, start = 0; i < count; start += lengths[i++]) {
    std::memcpy(samples + start, storage[i].data(), lengths[i] * sizeof(int));
    peaks[i] = tracks[i].peak;
    if (tracks[i].samples != storage[i].data()) ++pointers_lost;
  }
}
