/*
 * gcc -O2 examples/verify/fftw.c -o fftw-port -lfftw3f
 * spectral-ocean verify --convention fftw -- ./fftw-port {size} {input} {output}
 */
#include <fftw3.h>
#include <stdio.h>
#include <stdlib.h>

static int fail(const char *action, const char *path) {
  fprintf(stderr, "cannot %s %s\n", action, path);
  return 1;
}

int main(int argc, char **argv) {
  if (argc != 4) {
    fprintf(stderr, "usage: %s SIZE INPUT OUTPUT\n", argv[0]);
    return 2;
  }
  int size = atoi(argv[1]);
  size_t cells = (size_t)size * size;
  fftwf_complex *field = fftwf_alloc_complex(cells);
  fftwf_plan plan = fftwf_plan_dft_2d(size, size, field, field, FFTW_BACKWARD, FFTW_ESTIMATE);

  FILE *input = fopen(argv[2], "rb");
  if (!input || fread(field, sizeof *field, cells, input) != cells) return fail("read", argv[2]);
  fclose(input);

  fftwf_execute(plan);

  FILE *output = fopen(argv[3], "wb");
  if (!output || fwrite(field, sizeof *field, cells, output) != cells || fclose(output)) {
    return fail("write", argv[3]);
  }
  return 0;
}
