"""A 2-4-3 network learns a shop's rule for shirt sizes from height and mass."""

import itertools
from collections.abc import Callable, Iterable
from typing import Any

import contourpy
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, mse_loss

from callthecurve.recording import LabBook
from callthecurve.recording.outlines import class_outlines, outline
from callthecurve.training import Examples, History, Probe, Setup, probes, train

RATE, GENTLE_RATE, STEPS = 0.5, 0.001, 3000
SEEDS = range(16)
S, M, L = range(3)
# Each pair is a height in cm and a mass in kg.
SMALL_BELOW, LARGE_ABOVE = torch.tensor([165.0, 60.0]), torch.tensor([180.0, 85.0])
LOWEST, RANGE = torch.tensor([150.0, 45.0]), torch.tensor([45.0, 60.0])
FIRST_CUSTOMER = (178, 70)
TAP_HEIGHTS, TAP_MASSES = range(150, 195, 4), range(45, 106, 5)
FRAMES = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000]
# The strip where most misses lie: medium customers who weigh more than this.
HEAVY = 80


def shop_rule(people: Tensor) -> Tensor:
    is_large, is_small = (people > LARGE_ABOVE).any(-1), (people < SMALL_BELOW).all(-1)
    return torch.where(is_large, L, torch.where(is_small, S, M))


def customers(count: int, seed: int) -> Examples:
    stream = torch.Generator().manual_seed(seed)
    people = LOWEST + RANGE * torch.stack([torch.rand(count, generator=stream) for _ in LOWEST], dim=1)
    return Examples(people, shop_rule(people))


def scaled(people: Tensor) -> Tensor:
    centre = torch.tensor([170.0, 75.0])
    spread = torch.tensor([10.0, 15.0])
    return (people - centre) / spread


def network(seed: int) -> nn.Sequential:
    torch.manual_seed(seed)
    return nn.Sequential(
        nn.Linear(2, 4),
        nn.ReLU(),
        nn.Linear(4, 3),
    )


def loss_by_hand(scores: Tensor, sizes: Tensor) -> Tensor:
    logs = scores.log_softmax(dim=1)
    right = logs.gather(1, sizes[:, None])
    return -right.mean()


def without_hidden_layer(seed: int) -> nn.Sequential:
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(2, 3))


def with_one_output(seed: int) -> nn.Sequential:
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(2, 4), nn.ReLU(), nn.Linear(4, 1))


def record(book: LabBook) -> None:
    known, new = customers(80, seed=0), customers(200, seed=99)
    book.settings(seeds=SEEDS, rate=RATE, gentle_rate=GENTLE_RATE, steps=STEPS, frames=FRAMES, heavy=HEAVY)
    book.settings(small_below=SMALL_BELOW, large_above=LARGE_ABOVE, first_customer=FIRST_CUSTOMER)
    book.settings(tap_heights=TAP_HEIGHTS, tap_masses=TAP_MASSES, known_count=80, new_count=200)
    book.value("known", by_size(known), digits=4)
    book.value("new", by_size(new), digits=4)

    models = record_training(book, known)
    record_straight_lines(book, known)
    record_one_neuron(book)
    record_one_number(book)
    record_softmax(book)
    record_taps(book, {"before": network(0), "after": models[0]})
    record_misses(book, models, known, new)
    record_unscaled(book, known)

    scores = network(0)(scaled(known.inputs)).detach()
    losses = loss_by_hand(scores, known.targets), nn.CrossEntropyLoss()(scores, known.targets)
    book.value("first_loss", dict(zip(("by_hand", "built_in"), losses, strict=True)))
    book.claim("Log-softmax and gather give the same loss as CrossEntropyLoss.", torch.allclose(*losses))


def record_training(book: LabBook, known: Examples) -> list[nn.Sequential]:
    weights = {name: probes.weight(name) for name, _ in network(0).named_parameters()}
    # A frame shows the network as that step finds it, before its update.
    models, histories = fit(network, prepared(known), every=[step - 1 for step in FRAMES], probes=weights)
    frames = []
    for step in FRAMES:
        at = list(histories[0]["0.bias"].steps).index(step - 1)
        model = loaded(network(0), {name: torch.tensor(histories[0][name].values[at]) for name in weights})
        frames.append({"regions": regions(model), "lines": neuron_lines(model), "right": count_right(model, known)})
    book.value("maps", frames, digits=4)
    book.run("scaled", loss=logged_loss(histories[0]))

    right = [count_right(model, known) for model in models]
    book.value("right", right)
    book.claim("With a hidden layer, every seed gets at least 78 of the 80 right.", min(right) >= 78)
    book.claim("With scaled inputs, every seed ends below a loss of 0.05.", max(map(last_loss, histories)) < 0.05)
    on_edges = [sum(map(follows_an_edge, neuron_lines(model))) for model in models]
    book.claim("No neuron's line in the pictured run ends up along an edge of the rule.", on_edges[0] == 0)
    book.value("lines_on_edges", sum(on_edges), chaotic=True)
    book.claim("Over all seeds, under a quarter of the lines follow an edge of the rule.", np.mean(on_edges) / 4 < 0.25)
    return models


def record_straight_lines(book: LabBook, known: Examples) -> None:
    models, _ = fit(without_hidden_layer, prepared(known))
    right = [count_right(model, known) for model in models]
    missed = known.inputs[calls(models[0], known) != known.targets]
    book.value("straight", {"regions": regions(models[0]), "right": right[0], "missed": missed.T}, digits=4)
    book.claim("With no hidden layer, every seed gets the same score, below 70 of 80.", min(right) == max(right) < 70)


def record_one_neuron(book: LabBook) -> None:
    weights, biases = [-1, 0, 1, 2], [-1, 0, 1]
    book.settings(neuron_weights=weights, neuron_biases=biases)
    xs, ys, corners = map_grid(2)
    neurons = {}
    for by_height, by_mass, bias in itertools.product(weights, weights, biases):
        sums = scaled(corners) @ torch.tensor([by_height, by_mass], dtype=torch.float32) + bias
        neurons[f"{by_height}/{by_mass}/{bias}"] = {"on": outline(xs, ys, sums - 1e-6), "line": zero_line(sums)}
    book.value("neurons", neurons, digits=4)


def record_one_number(book: LabBook) -> None:
    """Ten customers of one build: five like a tight fit and buy S, five like a loose one and buy L."""
    build = scaled(torch.tensor([FIRST_CUSTOMER] * 10, dtype=torch.float32))
    bought = torch.tensor([S, L] * 5)
    one, _ = fit(with_one_output, Examples(build, bought[:, None].float()), loss=mse_loss, rate=0.1)
    three, _ = fit(network, Examples(build, bought), rate=0.1)
    numbers = torch.stack([model(build[0])[0] for model in one])
    chances = torch.stack([model(build[0]).softmax(0) for model in three])
    book.value("split_tastes", {"number": numbers[0], "probabilities": chances[0]}, digits=3)
    book.claim("Taught half S and half L, one number settles on M.", (numbers - M).abs().max() < 0.01)
    evenly = (chances - torch.tensor([0.5, 0, 0.5])).abs().max() < 0.01
    book.claim("Taught half S and half L, three scores give M under 1% and split the rest evenly.", evenly)


def record_softmax(book: LabBook) -> None:
    levels = range(-1, 4)
    grid = torch.cartesian_prod(*[torch.tensor(levels)] * 3)
    book.settings(score_levels=levels)
    book.value("softmax", {"/".join(map(str, row.tolist())): softmax_steps(row.float()) for row in grid}, digits=4)
    book.value("exercise", softmax_steps(torch.tensor([0.5, 2.0, 1.0])))
    unmoved = torch.allclose(grid.float().softmax(1), (grid + 1.0).softmax(1))
    book.claim("Adding 1 to all three scores changes no probability.", unmoved)


def record_taps(book: LabBook, models: dict[str, nn.Sequential]) -> None:
    people = torch.tensor(list(itertools.product(TAP_HEIGHTS, TAP_MASSES)))
    names, inputs = [f"{cm}/{kg}" for cm, kg in people.tolist()], scaled(people)
    rows = zip(names, inputs, shop_rule(people), strict=True)
    book.value("taps", {name: {"inputs": pair, "size": size} for name, pair, size in rows}, digits=4)
    for when, model in models.items():
        seen = {
            name: {"sums": model[0](pair)} | softmax_steps(model(pair))
            for name, pair in zip(names, inputs, strict=True)
        }
        layers = [{"weights": layer.weight, "biases": layer.bias} for layer in (model[0], model[2])]
        book.value(when, {"layers": layers, "taps": seen}, digits=4)


def record_misses(book: LabBook, models: list[nn.Sequential], known: Examples, new: Examples) -> None:
    missed = torch.stack([calls(model, new) != new.targets for model in models])
    in_strip = (new.targets == M) & (new.inputs[:, 1] > HEAVY)
    heaviest = known.inputs[known.targets == M, 1].max()
    book.value("final_regions", regions(models[0]), digits=4)
    book.value("missed", new.inputs[missed[0]].T, digits=4)
    book.value("misses", missed.sum(1))
    book.value("misses_in_strip", (missed & in_strip).sum(1))
    book.value("heaviest_known_medium", heaviest)
    book.claim("Every seed misses some new customers.", missed.any(1).all())
    called_large = (calls(models[0], new)[missed[0] & in_strip] == L).all()
    book.claim("The pictured run calls every heavy M that it misses an L.", called_large)
    book.claim(
        "Over all seeds, most misses are M customers of 80 to 85 kg.", missed[:, in_strip].sum() > missed.sum() / 2
    )
    book.claim("No M customer in the training set weighs over 82 kg.", heaviest < 82)

    more = customers(800, seed=0)
    better, _ = fit(network, prepared(more))
    fewer = torch.stack([calls(model, new) != new.targets for model in better]).sum(1)
    book.value("with_more", {"count": len(more.inputs), "misses": fewer}, chaotic=True)
    book.claim("Ten times the customers cuts the misses by over half.", fewer.sum() < missed.sum() / 2)


def record_unscaled(book: LabBook, known: Examples) -> None:
    models, histories = fit(network, known)
    shares = known.targets.bincount() / len(known.targets)
    base_loss = float(-(shares * shares.log()).sum())
    book.run("unscaled", loss=logged_loss(histories[0]))
    at_base = all(abs(last_loss(history) - base_loss) < 1e-3 for history in histories)
    book.claim("Unscaled, every seed ends at the loss of ignoring the inputs.", at_base)
    book.claim("Unscaled, all four neurons die, in every seed.", all(m[0](known.inputs).max() < 0 for m in models))
    book.claim("Unscaled, every seed calls everyone L.", all((m(known.inputs).argmax(1) == L).all() for m in models))
    (one_step, *_), _ = fit(network, known, steps=1)
    book.claim("In the pictured unscaled run, one step kills all four.", one_step[0](known.inputs).max() < 0)
    _, gentle = fit(network, known, rate=GENTLE_RATE)
    book.value("best_gentle_loss", min(map(last_loss, gentle)), chaotic=True)
    book.claim("Unscaled at the gentle rate, no seed gets below a loss of 0.5.", min(map(last_loss, gentle)) > 0.5)


def fit(
    build: Callable[[int], nn.Sequential],
    data: Examples,
    *,
    loss: Callable[[Tensor, Tensor], Tensor] = cross_entropy,
    rate: float = RATE,
    steps: int = STEPS,
    every: Iterable[int] = (),
    probes: dict[str, Probe] | None = None,
) -> tuple[list[nn.Sequential], list[History]]:
    """One trained model and its history for each seed."""
    setups = [Setup(build(seed), data, loss, rate=rate) for seed in SEEDS]
    histories = train(setups, steps, every=list(every) or steps, probes=probes or {})
    return [loaded(build(0), history.weights) for history in histories], histories


def loaded(model: nn.Sequential, weights: dict[str, Tensor]) -> nn.Sequential:
    model.load_state_dict(weights)
    return model.requires_grad_(False)


def prepared(people: Examples) -> Examples:
    return Examples(scaled(people.inputs), people.targets)


def calls(model: nn.Sequential, people: Examples) -> Tensor:
    scores: Tensor = model(scaled(people.inputs))
    return scores.argmax(1)


def count_right(model: nn.Sequential, people: Examples) -> int:
    return int((calls(model, people) == people.targets).sum())


def by_size(people: Examples) -> list[Tensor]:
    """For each size, its customers' heights and their masses."""
    return [people.inputs[people.targets == size].T for size in (S, M, L)]


def last_loss(history: History) -> float:
    return float(history["batch_loss"].values[-1])


def logged_loss(history: History) -> tuple[np.ndarray, np.ndarray]:
    """The loss that each step finds, at steps evenly spread along a log axis."""
    steps = np.union1d(np.geomspace(1, STEPS, 60).round().astype(int), FRAMES)
    return steps, history["batch_loss"].values[steps - 1]


def softmax_steps(scores: Tensor) -> dict[str, Tensor]:
    """From scores to probabilities, and the loss if each size in turn were the right one."""
    raised = scores.exp()
    chances = raised / raised.sum()
    return {
        "scores": scores,
        "raised": raised,
        "total": raised.sum(),
        "chances": chances,
        "losses": -scores.log_softmax(0),
    }


def map_grid(count: int) -> tuple[np.ndarray, np.ndarray, Tensor]:
    """Heights, masses, and the person at each [mass, height], from one corner of the map to the other."""
    xs, ys = np.linspace(LOWEST.numpy(), (LOWEST + RANGE).numpy(), count).T
    return xs, ys, torch.tensor(np.stack(np.meshgrid(xs, ys), axis=-1), dtype=torch.float32)


def regions(model: nn.Sequential) -> list[Any]:
    xs, ys, people = map_grid(150)
    return class_outlines(xs, ys, model(scaled(people)))


def zero_line(sums: Tensor) -> np.ndarray | None:
    """The heights and masses of a line's two ends, from a neuron's sums at the map's corners, if it crosses the map."""
    xs, ys, _ = map_grid(2)
    found = contourpy.contour_generator(xs, ys, sums.numpy(), line_type="Separate").lines(0)
    return np.asarray(found[0]).T if found else None


def neuron_lines(model: nn.Sequential) -> list[dict[str, np.ndarray] | None]:
    """Each hidden neuron's line, with a place for its number on the side where it is on."""
    sums = model[0](scaled(map_grid(2)[2]))
    lines: list[dict[str, np.ndarray] | None] = []
    for k, corners in enumerate(sums.unbind(-1)):
        if (ends := zero_line(corners)) is None:
            lines.append(None)
            continue
        uphill = np.array([corners[0, 1] - corners[0, 0], corners[1, 0] - corners[0, 0]])
        aside = 0.055 * RANGE.numpy() * uphill / np.hypot(*uphill)
        # Staggered, so that two lines that run together keep their numbers apart.
        along = 0.06 + 0.05 * k
        lines.append({"ends": ends, "label": ends @ [1 - along, along] + aside})
    return lines


def follows_an_edge(line: dict[str, np.ndarray] | None) -> bool:
    """Whether a line stays within a tenth of the map of one of the rule's four thresholds."""
    if line is None:
        return False
    gaps = (np.abs(line["ends"].T - edge.numpy()).max(0) for edge in (SMALL_BELOW, LARGE_ABOVE))
    return any((gap < RANGE.numpy() / 10).any() for gap in gaps)
