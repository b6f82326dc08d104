"""Three steps of a 2-2-1 network from all zeros: small enough to follow by hand."""

import torch
from torch import Tensor, nn

from callthecurve.recording import LabBook
from callthecurve.training import Examples, Setup, Snapshot, starts, train

EXAMPLE = Examples(inputs=torch.tensor([[1.0, 0.5]]), targets=torch.tensor([[1.0]]))
RATE, STEPS = 1.0, 3


def half_squared_error(output: Tensor, target: Tensor) -> Tensor:
    return 0.5 * (output - target).square().mean()


def trace(hidden_units: int, activation: nn.Module, example: Examples) -> list[dict[str, float]]:
    """For each step, what the network computes and what the update leaves behind."""
    width = example.inputs.shape[1]
    model = nn.Sequential(nn.Linear(width, hidden_units), activation, nn.Linear(hidden_units, 1), nn.Sigmoid())
    run = Setup(starts.started(model, starts.zeros, seed=0), example, half_squared_error, rate=RATE)

    def state(run: Snapshot) -> Tensor:
        seen = run.activations(run.data.inputs)
        w, v = run.weights["0.weight"], run.weights["2.weight"]
        return torch.stack(
            [seen["1"][0, 0], seen["3"][0, 0], w[0, 0], w[-1, 0], v[0, 0], v[0, -1], *run.weights["2.bias"]]
        )

    (history,) = train([run], STEPS, every=1, probes={"state": state})
    hidden, output, w, twin_w, v, twin_v, bias = history["state"].values.T
    return [
        {
            "hidden": hidden[step],
            "output": output[step],
            "loss": history["batch_loss"].values[step],
            "output_slope": (bias[step] - bias[step + 1]) / RATE,
            "grad_w11": (w[step] - w[step + 1]) / RATE,
            "v_after": v[step + 1],
            "bias_after": bias[step + 1],
            "twin_gap": abs(w - twin_w)[step + 1] + abs(v - twin_v)[step + 1],
        }
        for step in range(STEPS)
    ]


def record(book: LabBook) -> None:
    sigmoid, tanh = trace(2, nn.Sigmoid(), EXAMPLE), trace(2, nn.Tanh(), EXAMPLE)
    book.settings(rate=RATE, steps=STEPS)
    book.value("trace", sigmoid)
    # The third hint works the same steps on a 1-1-1 network with another example.
    book.value("smaller", trace(1, nn.Sigmoid(), Examples(torch.tensor([[2.0]]), torch.tensor([[0.0]]))))

    book.claim("The first step moves no first-layer weight.", sigmoid[0]["grad_w11"] == 0)
    book.claim("Sigmoid units move from the second step.", sigmoid[1]["grad_w11"] != 0)
    book.claim("The two sigmoid units stay twins.", all(step["twin_gap"] == 0 for step in sigmoid))
    book.claim("Tanh units never move.", all(step["grad_w11"] == step["v_after"] == 0 for step in tanh))
