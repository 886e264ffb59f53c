/*
 * Times FFTW's f32 transform on one thread, for bench/cpu.ts.
 *
 *     fftw SIZE WISDOM INPUT [OUTPUT]
 *
 * INPUT and OUTPUT are raw re, im pairs in natural order. It prints the shortest time in ms of
 * four layouts, and writes that layout's result. Plans are kept in WISDOM from run to run. Planning
 * has no time limit, since at 1024 a limit of a few seconds leaves FFTW with a slower plan.
 */
#include <fftw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNS = 4 };

static const struct { int padding, in_place; } LAYOUTS[] = {{0, 1}, {0, 0}, {8, 1}, {8, 0}};

static double now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec * 1e-6;
}

static void copy_rows(fftwf_complex *to, int to_stride, fftwf_complex *from, int from_stride, int n) {
  for (int z = 0; z < n; z++) memcpy(to + z * to_stride, from + z * from_stride, n * sizeof *to);
}

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  int n = atoi(argv[1]);
  size_t cells = (size_t)n * n;
  fftwf_complex *input = fftwf_alloc_complex(cells), *result = fftwf_alloc_complex(cells);
  FILE *file = fopen(argv[3], "rb");
  if (!file || fread(input, sizeof *input, cells, file) != cells) return 2;
  fclose(file);
  fftwf_import_wisdom_from_filename(argv[2]);

  double best = INFINITY;
  for (size_t layout = 0; layout < sizeof LAYOUTS / sizeof *LAYOUTS; layout++) {
    int stride = n + LAYOUTS[layout].padding, shape[] = {n, n}, stored[] = {n, stride};
    fftwf_complex *from = fftwf_alloc_complex(n * stride);
    fftwf_complex *to = LAYOUTS[layout].in_place ? from : fftwf_alloc_complex(n * stride);
    fftwf_plan plan = fftwf_plan_many_dft(2, shape, 1, from, stored, 1, 0, to, stored, 1, 0,
                                          FFTW_BACKWARD, FFTW_PATIENT | FFTW_DESTROY_INPUT);
    for (int run = 0; run < RUNS; run++) {
      copy_rows(from, stride, input, n, n);
      double start = now_ms();
      fftwf_execute(plan);
      double elapsed = now_ms() - start;
      if (elapsed < best) {
        best = elapsed;
        copy_rows(result, n, to, stride, n);
      }
    }
  }

  fftwf_export_wisdom_to_filename(argv[2]);
  printf("%f\n", best);
  if (argc == 4) return 0;
  file = fopen(argv[4], "wb");
  return !file || fwrite(result, sizeof *result, cells, file) != cells || fclose(file);
}
