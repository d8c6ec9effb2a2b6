"""Muon: momentum whose update to each matrix is first made orthogonal. It needs far fewer passes than Adam.

PyTorch's own works in bfloat16, which most processors are slow at.
"""

import torch

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
MOMENTUM = 0.9


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices, lr: float, decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for matrix in (own for own in group["params"] if own.grad is not None):
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                update = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["decay"])
                matrix.sub_(update, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
