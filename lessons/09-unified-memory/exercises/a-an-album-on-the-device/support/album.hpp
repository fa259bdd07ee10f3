#pragma once

struct Track {
  int* samples;
  int length;
  int peak;  // The kernel fills this in.
};

struct Album {
  Track* tracks;
  int track_count;
  int gain;
};

// To be written in your file.
void amplify_on_gpu(const Album& album);
