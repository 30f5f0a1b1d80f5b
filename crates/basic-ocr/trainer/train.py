"""Trains the line reader on made-up rows, and writes its weights."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import model
from rows import FRAMES, Label, Press

SEED = 1
BATCH = 24


def loss(outputs: Tensor, rows: list[list[Label]]) -> Tensor:
    """CTC, with a pull of each character towards its middle, by which the reader counts spaces."""
    classes = outputs[..., :-1].log_softmax(-1)
    labelled = [(at, it.frame, it.index, it.is_proportional) for at, row in enumerate(rows) for it in row]
    row, frame, index, is_proportional = torch.tensor(labelled).T.contiguous()
    lengths = [len(row) for row in rows]
    frames = [FRAMES] * len(rows)
    ctc = functional.ctc_loss(
        classes.transpose(0, 1), index, torch.tensor(frames), torch.tensor(lengths), reduction="sum", zero_infinity=True
    )
    middles = -classes[row, frame, index].mean()
    faces = functional.binary_cross_entropy_with_logits(outputs[row, frame, -1], is_proportional.float())
    return ctc / len(index) + 0.2 * middles + 0.1 * faces


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--steps", type=int, default=16_000)
    arguments = parser.parse_args()
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    cv2.setNumThreads(0)

    press, network = Press(SEED), model.reader()
    for weights in network.parameters():
        if weights.dim() == 4:
            weights.data = weights.data.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, arguments.steps, pct_start=0.04, anneal_strategy="linear"
    )
    recent = []
    for step in range(1, arguments.steps + 1):
        if step % 2 == 0:
            press.renew()
        strips, labels = zip(*(press.row() for _ in range(BATCH)))
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(torch.from_numpy(np.stack(strips))[:, None].contiguous(memory_format=torch.channels_last))
        error = loss(outputs[:, :, 0].transpose(1, 2).float(), list(labels))
        optimiser.zero_grad()
        torch.autograd.backward(error)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        recent.append(error.item())
        if step % 500 == 0 or step == arguments.steps:
            print(f"step {step}: loss {np.mean(recent[-500:]):.4f}", flush=True)
            model.export(network, arguments.weights)
            network.train()


if __name__ == "__main__":
    main()
