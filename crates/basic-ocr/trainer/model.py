"""The line reader, and its weights as `src/network.rs` reads them."""

import struct
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from alphabet import CHARACTERS

WIDTH = 160
OUTPUTS = len(CHARACTERS) + 2
"""The blank, the characters, and the odds that the type is proportional."""


class Layer(nn.Module):
    """A convolution and a rectifier. Where its input and output are alike, it adds to its input."""

    def __init__(self, convolution: nn.Conv2d, is_residual: bool = False) -> None:
        super().__init__()
        self.convolution, self.is_residual = convolution, is_residual
        self.norm = nn.BatchNorm2d(convolution.out_channels)

    def forward(self, given: Tensor) -> Tensor:
        made = torch.relu(self.norm(self.convolution(given)))
        return given + made if self.is_residual else made


def reader() -> nn.Sequential:
    """Three layers see strokes, the fourth a whole character, and the rest its neighbours."""
    context = (nn.Conv2d(WIDTH, WIDTH, (1, 3), padding=(0, step), dilation=step, bias=False) for step in (1, 2, 3, 1))
    return nn.Sequential(
        Layer(nn.Conv2d(1, 32, 5, stride=2, padding=2, bias=False)),
        Layer(nn.Conv2d(32, 48, 3, stride=(2, 1), padding=1, bias=False)),
        Layer(nn.Conv2d(48, 80, 3, stride=2, padding=1, bias=False)),
        Layer(nn.Conv2d(80, WIDTH, (4, 3), padding=(0, 1), bias=False)),
        *(Layer(convolution, is_residual=True) for convolution in context),
        nn.Conv2d(WIDTH, OUTPUTS, 1),
    )


def export(network: nn.Sequential, path: Path) -> None:
    """Writes each layer's scales and biases as little-endian floats, then its weights as signed bytes.

    The weights are in the order of output channel, column, row and input channel.
    """
    with path.open("wb") as file:
        for layer in network.eval():
            fused = fuse_conv_bn_eval(layer.convolution, layer.norm) if isinstance(layer, Layer) else layer
            assert isinstance(fused, nn.Conv2d) and fused.bias is not None
            weights = fused.weight.detach().permute(0, 3, 2, 1).flatten(1)
            scales = weights.abs().amax(1) / 127
            file.write(struct.pack(f"<{2 * len(scales)}f", *scales.tolist(), *fused.bias.tolist()))
            file.write((weights / scales[:, None]).round().to(torch.int8).numpy().tobytes())
