"""Times cuFFT for bench/gpu.ts. Reads "SIZE COUNT" lines; answers each with µs for one batch."""

import functools
import sys

import torch

REPLAYS = 50


@functools.lru_cache(maxsize=1)
def capture(size, count):
    """A CUDA graph of many unnormalised inverse transforms, so that no launch gap is timed."""
    spectra = torch.randn(count, size, size, dtype=torch.complex64, device="cuda")
    torch.fft.ifft2(spectra, norm="forward")  # Plans cannot be made during a capture.
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(REPLAYS):
            fields = torch.fft.ifft2(spectra, norm="forward")
    graph.replay()
    exact = torch.fft.ifft2(spectra.to(torch.complex128), norm="forward")
    assert (fields - exact).norm() / exact.norm() < 1e-6
    return graph, spectra


def microseconds(graph):
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    graph.replay()
    end.record()
    end.synchronize()
    return 1000 * start.elapsed_time(end) / REPLAYS


print(torch.cuda.get_device_name(), flush=True)
for line in sys.stdin:
    graph, _ = capture(*map(int, line.split()))
    print(min(microseconds(graph) for _ in range(2)), flush=True)
